"""Where the blocks of a card or of /flash are kept."""

import hashlib
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_emulator.devices.card import BLOCK, Storage


class FileStorage:
    """An image file, written in place. Only one console at a time may have it."""

    def __init__(self, path: Path) -> None:
        self._lock = _lock_image(path)
        try:
            self._file = path.open("r+b", buffering=0)
        except OSError as error:
            self._lock.release()
            raise PillboxError(f"{path}: cannot be opened: {error.strerror}") from None
        self.blocks = path.stat().st_size // BLOCK

    def read(self, block: int) -> bytes:
        self._file.seek(block * BLOCK)
        return self._file.read(BLOCK)

    def write(self, block: int, data: bytes) -> None:
        self._file.seek(block * BLOCK)
        self._file.write(data)

    def close(self) -> None:
        self._file.close()
        self._lock.release()


def _lock_image(image: Path) -> FileLock:
    """Also removes the locks that nobody holds, which is safe while none can be taken."""
    folder = paths.cache_folder() / "locks"
    name = hashlib.sha256(bytes(image.resolve())).hexdigest()[:16]
    lock = FileLock(folder / name, blocking=False, thread_local=False)
    with FileLock(folder.with_suffix(".lock")):
        for file in folder.glob("*"):
            with suppress(OSError):  # Timeout is one
                with FileLock(file, blocking=False):
                    pass
                file.unlink()
        try:
            lock.acquire()
        except Timeout:
            raise PillboxError(f"{image}: another console is using this image") from None
    return lock


class Overlay:
    """Reads through to other storage, and keeps what is written to itself."""

    def __init__(self, below: Storage) -> None:
        self.blocks = below.blocks
        self.changed: set[int] = set()  # blocks; whoever acts on them clears it
        self._below = below
        self._written: dict[int, bytes] = {}

    def read(self, block: int) -> bytes:
        return self._written.get(block) or self._below.read(block)

    def write(self, block: int, data: bytes) -> None:
        self._written[block] = data
        self.changed.add(block)

    def keep(self, block: int) -> None:
        """Call before the storage below changes this block, so that the change does not show."""
        self._written[block] = self.read(block)


class Beneath:
    """Writes to the storage below an overlay without disturbing what the overlay shows."""

    def __init__(self, overlay: Overlay, below: Storage) -> None:
        self.blocks = below.blocks
        self.read = below.read
        self._overlay = overlay
        self._below = below

    def write(self, block: int, data: bytes) -> None:
        self._overlay.keep(block)
        self._below.write(block, data)
