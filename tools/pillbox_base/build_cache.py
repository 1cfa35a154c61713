"""The files that save work between runs. Any may vanish at any moment, which only costs time."""

import atexit
import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_base.files import write_bytes

Kind = Literal["assets", "host", "mpy"]

MAX_BYTES = 100_000_000
_LEAST_ON_DISK = 4096  # bytes, which bounds the number of files too
_TRIM_EVERY = 3600  # seconds


def read(kind: Kind, name: str) -> bytes | None:
    try:
        return (paths.cache_folder() / kind / name).read_bytes()
    except OSError:
        return None


def write(kind: Kind, name: str, data: bytes) -> None:
    """A full or read-only disk is no error."""
    with suppress(OSError, PillboxError):
        write_bytes(paths.cache_folder() / kind / name, data)
        _trim_at_exit(paths.cache_folder())


@cache
def _trim_at_exit(folder: Path) -> None:
    """So that no start waits for it, and a run that wrote nothing never looks."""
    atexit.register(_trim, folder)


def _trim(folder: Path) -> None:
    """Keeps what was used last."""
    stamp = folder / "trimmed"
    with suppress(OSError):
        if stamp.exists() and 0 <= time.time() - stamp.stat().st_mtime < _TRIM_EVERY:
            return
        stamp.touch()
    found = []
    for kind in get_args(Kind):
        for file in (folder / kind).glob("*"):
            with suppress(OSError):
                status = file.stat()
                found.append((max(status.st_atime, status.st_mtime), status.st_size, str(file)))
    total = 0
    for _, size, name in sorted(found, reverse=True):
        total += max(size, _LEAST_ON_DISK)
        if total > MAX_BYTES:
            with suppress(OSError):
                os.unlink(name)
