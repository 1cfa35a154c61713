"""Backups on the PC: the file that holds saves, and the copies made before anything is replaced."""

import itertools
import json
import time
from collections.abc import Mapping
from pathlib import Path

from pillbox_base import files, paths
from pillbox_base.console_modules import console_module
from pillbox_base.errors import PillboxError
from pillbox_emulator.saves import MAX_DATA_BYTES

_MAX_LENGTH = 32 * 2**20

_backup_file = console_module(paths.FIRMWARE / "web" / "backup_file.py")  # a page runs it too


def new_place(folder: Path, prefix: str, suffix: str = "") -> Path:
    """A name with the time in it, which is not yet taken."""
    stem = f"{prefix}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    names = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
    places = (folder / (name + suffix) for name in names)
    return next(place for place in places if not place.exists())


def safety_folder() -> Path:
    return paths.data_folder() / "backups"


def write_backup(path: Path, saves: Mapping[str, bytes]) -> None:
    document = _backup_file.document_of(saves)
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
    try:
        return dict(_backup_file.saves_in(document, MAX_DATA_BYTES))
    except ValueError as error:
        raise PillboxError(f"{path}: {error}") from None
