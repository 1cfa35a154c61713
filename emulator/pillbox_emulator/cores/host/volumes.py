"""/flash and the card as MicroPython's VfsFat shows them, each kept in a folder."""

import errno
import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pillbox_base.errors import PillboxError
from pillbox_base.files import replace, write_bytes
from pillbox_emulator.cores.host.folder import Folder, Place
from pillbox_emulator.cores.host.modules.io import Stream
from pillbox_emulator.cores.host.mounts import FILE, FOLDER, Entry, stat_of
from pillbox_emulator.cores.host.oserror import ENOSPC, EROFS, ConsoleOSError, Errno, os_error
from pillbox_emulator.devices.card import BLOCK, MemoryStorage
from pillbox_emulator.devices.stm32 import Stm32
from pillbox_emulator.hardware import Hardware

_CARD_BLOCKS = 1 << 21
_LARGEST_FILE = 256 << 20  # an open file is held in memory
_BOOT_SECTOR = b"\xeb\x3c\x90PILLBOX ".ljust(BLOCK - 2, b"\0") + b"\x55\xaa"
_PROBED_BLOCK = 1
_INIT = 1
_PC_ERRORS = {
    errno.ENOENT: Errno.ENOENT,
    errno.ENOTDIR: Errno.ENOENT,
    errno.EEXIST: Errno.EEXIST,
    errno.EACCES: Errno.EACCES,
    errno.ENOTEMPTY: Errno.EACCES,
    errno.ENOSPC: ENOSPC,
}


class Volume:
    def __init__(self, folder: Folder, mcu: Stm32) -> None:
        self._folder = folder
        self._mcu = mcu
        self._readonly = False

    def mount(self, readonly: bool, mkfs: bool) -> None:
        """As on the port, a volume that was once mounted read-only stays so."""
        self._readonly |= readonly

    def umount(self) -> None:
        pass

    def open(self, path: str, mode: str) -> Stream:
        creates = not set("wxa").isdisjoint(mode)
        writes = creates or "+" in mode
        with self._at(path, must_exist=not creates, writes=writes) as place:
            if place.is_folder():
                raise os_error(Errno.EACCES if creates else Errno.ENOENT)
            if "x" in mode and place.exists():
                raise os_error(Errno.EEXIST)
            if writes and place.laid is not None:
                raise os_error(Errno.EACCES)
            if "w" in mode or not place.exists():
                self._store(place, b"")
            if place.size() > _LARGEST_FILE:
                raise os_error(Errno.ENOMEM)
            data = place.laid if isinstance(place.laid, bytes) else place.file.read_bytes()
        return _File(self, place, data, mode, writes)

    def stat(self, path: str) -> Entry:
        with self._at(path) as place:
            return stat_of(FOLDER if place.is_folder() else FILE, place.size())

    def statvfs(self, path: str) -> Entry:
        with self._at("/") as place:
            free = min(shutil.disk_usage(place.file).free // BLOCK, _CARD_BLOCKS)
        return (BLOCK, BLOCK, _CARD_BLOCKS, free, free, 0, 0, 0, 0, 255)

    def ilistdir(self, path: str | bytes = "") -> Iterator[Entry]:
        with self._at(path) as place:
            entries = [
                (name, FOLDER if child.is_folder() else FILE, 0, child.size())
                for name, child in self._folder.children(place).items()
                if child.exists()
            ]
        return ((n if isinstance(path, bytes) else n.decode(), *rest) for n, *rest in entries)

    def chdir(self, path: str) -> None:
        with self._at(path) as place:
            if not place.is_folder():
                raise os_error(Errno.ENOENT)

    def mkdir(self, path: str) -> None:
        with self._at(path, must_exist=False, writes=True) as place:
            if place.exists():
                raise os_error(Errno.EEXIST)
            self._before_change(place)
            place.file.mkdir(parents=True)

    def rmdir(self, path: str) -> None:
        with self._at(path) as place:
            self._before_change(place)
            place.file.rmdir()

    def remove(self, path: str) -> None:
        with self._at(path) as place:
            if place.is_folder():
                raise os_error(Errno.EISDIR)
            self._before_change(place)
            place.file.unlink()

    def rename(self, old: str, new: str) -> None:
        with self._at(old, writes=True) as source, self._at(new, must_exist=False) as target:
            self._before_change(source)
            self._before_change(target)
            target.file.parent.mkdir(parents=True, exist_ok=True)
            replace(source.file, target.file)

    def _probe(self, write: bool = False) -> None:
        """Raises if the medium would not answer."""

    def _before_read(self, place: Place) -> None:
        """Called for every read of an open file."""

    def _before_change(self, place: Place) -> None:
        self._require_writable()
        if place.laid is not None:
            raise os_error(Errno.EACCES)
        self._mcu.rtc.start()  # for the date of the change
        self._probe(write=True)

    def _require_writable(self) -> None:
        if self._readonly:
            raise os_error(EROFS)

    def _store(self, place: Place, data: bytes) -> None:
        self._before_change(place)
        with _console_errors():
            write_bytes(place.file, data)

    @contextmanager
    def _at(
        self, path: str | bytes, must_exist: bool = True, writes: bool = False
    ) -> Iterator[Place]:
        self._probe()
        if writes:
            self._require_writable()
        with _console_errors():
            place = self._folder.find(path)
            if must_exist and not place.exists():
                raise os_error(Errno.ENOENT)
            yield place


class FolderCard(MemoryStorage):
    """What the card model holds when the card is a folder: blocks that only prove it is there."""

    def __init__(self, folder: Folder) -> None:
        super().__init__(_CARD_BLOCKS, {0: _BOOT_SECTOR})
        self.folder = folder
        self.last_read: Place | None = None


class CardVolume(Volume):
    """`vfs.VfsFat(device)`. Each operation moves a block through the real driver first."""

    def __init__(self, hardware: Hardware, device: Any) -> None:
        self._slot = slot = hardware.card
        self._device = device
        self._block = bytearray(BLOCK)
        self._insertion = slot.insertions
        self._card: FolderCard | None = None
        if not device.ioctl(_INIT, 0):
            self._transfer(device.readblocks, 0)
            if self._block == _BOOT_SECTOR and isinstance(slot.storage, FolderCard):
                self._card = slot.storage
                super().__init__(self._card.folder, hardware.mcu)

    def mount(self, readonly: bool, mkfs: bool) -> None:
        """Any other card, or block device, looks unformatted."""
        if self._card is None:
            raise os_error(Errno.ENODEV)
        super().mount(readonly, mkfs)

    def _probe(self, write: bool = False) -> None:
        self._transfer(
            self._device.writeblocks if write else self._device.readblocks, _PROBED_BLOCK
        )
        if self._slot.storage is not self._card:
            raise os_error(Errno.EIO)

    def _before_read(self, place: Place) -> None:
        slot = self._slot
        if slot.storage is None or slot.insertions != self._insertion or slot.fail_reads:
            self._probe()
        assert self._card is not None
        self._card.last_read = place

    def _transfer(self, move: Any, block: int) -> None:
        result = move(block, self._block)
        if result and result is not True:
            raise os_error(Errno.EIO)


class _File(Stream):
    """As on a FAT volume, what is written is safe only after flush() or close()."""

    def __init__(self, volume: Volume, place: Place, data: bytes, mode: str, writes: bool) -> None:
        self._memory = io.BytesIO(data)
        super().__init__(self._memory, text="b" not in mode)
        self._volume = volume
        self._place = place
        self._reads = "r" in mode or "+" in mode
        self._writes = writes
        self._changed = False
        if "a" in mode:
            self.seek(0, io.SEEK_END)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        position = super().seek(offset, whence)
        return position if self._writes else super().seek(min(position, super().seek(0, 2)))

    def flush(self) -> None:
        if self._changed:
            self._changed = False
            self._volume._store(self._place, self._memory.getvalue())

    def close(self) -> None:
        try:
            self.flush()
        finally:
            super().close()

    def _readable(self) -> io.BufferedIOBase:
        self._require(self._reads)
        self._volume._before_read(self._place)
        return self._memory

    def _writable(self) -> io.BufferedIOBase:
        self._require(self._writes)
        self._changed = True
        return self._memory

    def _require(self, allowed: bool) -> None:
        if self._memory.closed:
            raise os_error(Errno.EINVAL)
        if not allowed:
            raise os_error(Errno.EACCES)


@contextmanager
def _console_errors() -> Iterator[None]:
    try:
        yield
    except ConsoleOSError:
        raise
    except PillboxError:
        raise os_error(Errno.EACCES) from None
    except OSError as error:
        raise os_error(_PC_ERRORS.get(error.errno or 0, Errno.EIO)) from None
