"""Reading and writing the user's files, so that a failure is explained and loses nothing."""

import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pillbox_base.errors import PillboxError

_NEVER_AN_OUTPUT = (".py", ".rom", ".toml", ".img")
_WAITS = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)  # seconds


def read_text(path: Path, max_length: int) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(max_length + 1)
    except UnicodeDecodeError:
        raise PillboxError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise PillboxError(f"{path}: cannot be read: {error.strerror}") from None
    if len(text) > max_length:
        raise PillboxError(f"{path}: it is longer than the limit of {max_length:,} characters")
    return text


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends well."""
    partial = _create_beside(path)
    try:
        with partial.open("wb") as file:
            yield file
        replace(partial, path.resolve())
    finally:
        partial.unlink(missing_ok=True)


def replace(source: Path, target: Path) -> None:
    """Windows refuses while either is open. Scanners and indexers soon let go, so this waits."""
    for wait in (*_WAITS, None):
        try:
            source.replace(target)
            return
        except PermissionError:
            if sys.platform != "win32":
                raise
        if wait:
            time.sleep(wait)
    raise PillboxError(
        f"{target}: cannot be written: another program has it open, or it is read-only"
    )


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def check_writable(path: Path) -> None:
    """Fail before a long run, and not after it. A slip such as `--record game.rom` fails too."""
    if path.suffix.lower() in _NEVER_AN_OUTPUT and path.is_file():
        raise PillboxError(f"{path} is a game's file or a card image, so it was left alone")
    _create_beside(path).unlink()
    if sys.platform == "win32" and path.exists():
        replace(path, path)  # changes nothing, but is refused if the file is open


def _create_beside(path: Path) -> Path:
    if path.exists() and not path.is_file():
        raise PillboxError(f"{path}: cannot be written: it is a folder or a device, not a file")
    partial = path.resolve().with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        partial.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(exist_ok=False)
    except OSError as error:
        raise PillboxError(f"{path}: cannot be written: {error.strerror}") from None
    return partial
