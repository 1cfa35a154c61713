"""The card at /sd: mounting it, saying what is wrong with it, and keeping saves on it."""

from binascii import crc32

import vfs
from micropython import const

from firmware import slots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SAVES = const("/sd/saves")
_LOWEST_MV = const(2000)
_EIO = const(5)
_EACCES = const(13)
_ENOSPC = const(28)
_GPT = const(0xEE)

_FAILING = const("Card error. Put it in again")


class _Volume:
    """The block device of one mount. It dies with the mount, and so do the files still open on
    it: FatFs would go on with the old card's layout, whatever card is in the slot.
    """

    def __init__(self, card: "Card") -> None:
        self.card = card

    def readblocks(self, block: int, data: bytearray) -> int:
        if self is not self.card.volume:
            return -_EIO
        return _errno(self.card.device.readblocks, block, data)

    def writeblocks(self, block: int, data: bytearray) -> int:
        if self is not self.card.volume:
            return -_EIO
        return 0 if self.card.muted else _errno(self.card.device.writeblocks, block, data)

    def ioctl(self, request: int, argument: int) -> int:
        return 512 if request == 5 else 0  # the block size. Only formatting needs the count


def _errno(transfer: "Any", block: int, data: bytearray) -> int:
    try:
        result = transfer(block, data)
    except OSError:
        return -_EIO
    # pyb.SDCard answers True or False up to MicroPython 1.28, and 0 or an errno after it.
    return 0 if result is True or (not result and result is not False) else -_EIO


class Card:
    def __init__(self, device: "Any", battery: "Any") -> None:
        self.device = device
        self.battery = battery
        self.volume: _Volume | None = None
        self.identity: int | None = None  # of the mounted card: it changes when that is swapped
        self.muted = False  # while set, writes are dropped
        self.problem: str | None = None  # why the latest mount, read or write failed

    def mount(self) -> str | None:
        """See that /sd is the card now in the slot. Returns what is wrong, or None."""
        block = bytearray(512)
        self.problem = None
        # A card that has been out of the slot does not answer until it is started again.
        if not self.volume or self.volume.readblocks(0, block):
            self.reset()
            try:
                self.problem = self._start(block)
            except OSError:
                self.problem = _FAILING
            if self.problem:
                self.reset()
        return self.problem

    def writable(self) -> bool:
        """Mount, and see that the battery can finish a write. If not, `problem` says why."""
        if not self.mount() and 0 < self.battery.millivolts() < _LOWEST_MV:
            self.problem = "Battery too low to save"
        return not self.problem

    def reset(self) -> None:
        """Forget the card after an error. The next `mount` starts it again."""
        self.volume = self.identity = None
        try:
            vfs.umount("/sd")
        except OSError:
            pass

    def store(self, name: str) -> "_Store":
        return _Store(self, name)

    def _start(self, block: bytearray) -> str | None:
        self.device.power(False)
        if not self.device.power(True):
            return "No card"
        if _errno(self.device.readblocks, 0, block):
            return _FAILING
        if block[0] != 0xEB and block[0] != 0xE9:  # not a boot sector, so a partition table
            if block[450] == _GPT:
                return "Card is GPT. Format it as FAT32 (MBR) on a PC"
            _errno(self.device.readblocks, int.from_bytes(block[454:458], "little"), block)
        if block[3:8] == b"EXFAT":
            return "Card is exFAT. Format it as FAT32 on a PC"
        self.identity = crc32(block)  # the boot sector holds the volume's serial number
        self.volume = _Volume(self)
        filesystem = vfs.VfsFat(self.volume)
        try:
            vfs.mount(filesystem, "/sd")
        except OSError:
            return "Card is not formatted. Format it as FAT32 on a PC"
        return None


class _Store:
    """One save. It replaces only what it has read or written, so that the defaults of a game that
    could not load, or a game from another card, never land on a good save.
    """

    def __init__(self, card: Card, name: str) -> None:
        self.card = card
        self.name = name
        self.identity: int | None = None
        self.known: tuple[int, ...] | None = None  # checksums of the data that it may replace

    def read(self) -> bytes | None:
        """None if there is no save, or if it cannot be read: `card.problem` says which."""
        self.known = ()
        self.identity = None
        if not self.card.mount():
            try:
                newest = slots.read(_SAVES, self.name)
                self.identity = self.card.identity
                if newest:
                    self.known = (crc32(newest[1]),)
                    return newest[1] or None
            except OSError as error:
                self._fail(error)
        return None

    def write(self, data: bytes) -> bool:
        card = self.card
        if not card.writable():
            return False
        try:
            newest = slots.read(_SAVES, self.name)
            old = newest[1] if newest else b""
            if self.identity not in (None, card.identity):
                card.problem = "Card was swapped. Put the first one back"
            elif old and self.known is not None and crc32(old) not in self.known:
                card.problem = "Card has a save that was not loaded. Restart"
            elif data != old:
                self.identity = card.identity
                self.known = crc32(old), crc32(data)  # a write that fails may still have landed
                slots.write(_SAVES, self.name, newest, data, self._mute)
        except OSError as error:
            self._fail(error)
        finally:
            card.muted = False
        return not card.problem

    def _mute(self) -> None:
        self.card.muted = True

    def _fail(self, error: OSError) -> None:
        # FatFs says "denied" when a folder cannot grow, and for a read-only file.
        full = error.errno == _ENOSPC or error.errno == _EACCES
        self.card.problem = "Card is full or locked" if full else _FAILING
        self.card.reset()
