"""Backups on the PC: the file that holds saves, and the copies made before anything is replaced."""

import base64
import itertools
import json
import time
import zlib
from collections.abc import Mapping
from pathlib import Path

from pillbox_emulator import files, paths
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.saves import MAX_DATA_BYTES, is_save_name

_KIND = "pillbox saves"
_VERSION = 1
_MAX_LENGTH = 32 * 2**20
_LONGEST_NAME = 64


def new_place(folder: Path, prefix: str, suffix: str = "") -> Path:
    """A name with the time in it, which is not yet taken."""
    stem = f"{prefix}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    places = (folder / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in itertools.count(1))
    return next(place for place in places if not place.exists())


def safety_folder() -> Path:
    return paths.data_folder() / "backups"


def write_backup(path: Path, saves: Mapping[str, bytes]) -> None:
    entries = {
        name: {"data": base64.b64encode(data).decode(), "crc32": zlib.crc32(name.encode() + data)}
        for name, data in saves.items()
    }
    document = {"format": _KIND, "version": _VERSION, "saves": entries}
    files.write_bytes(path, json.dumps(document, indent=2).encode() + b"\n")


def read_backup(path: Path) -> dict[str, bytes]:
    """Checks all of it first, so that a damaged file restores nothing."""
    try:
        document = json.loads(files.read_text(path, _MAX_LENGTH))
    except json.JSONDecodeError as error:
        raise PillboxError(
            f"{path}:{error.lineno}: this is not a backup of saves, or is damaged: {error.msg}"
        ) from None
    except (ValueError, RecursionError):
        document = None
    match document:
        case {"format": kind, "version": version} if kind == _KIND and version != _VERSION:
            raise PillboxError(
                f"{path}: this backup has version {version!r}, and this Pillbox reads {_VERSION}."
            )
        case {"format": kind, "version": _, "saves": dict(entries)} if kind == _KIND:
            return {name: _data(path, name, entry) for name, entry in entries.items()}
    raise PillboxError(f"{path}: this is not a backup made by `pillbox saves backup`.")


def _data(path: Path, name: str, entry: object) -> bytes:
    if not is_save_name(name) or len(name) > _LONGEST_NAME:
        raise PillboxError(f"{path}: {name[:80]!r} is not the name of a save.")
    match entry:
        case {"data": str(text), "crc32": checksum}:
            try:
                data = base64.b64decode(text)
            except ValueError:
                pass
            else:
                if len(data) <= MAX_DATA_BYTES and checksum == zlib.crc32(name.encode() + data):
                    return data
    raise PillboxError(f"{path}: the save {name} in it is damaged.")
