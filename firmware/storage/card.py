"""The card at /sd: starts and mounts it, or says why not. It never formats one."""

from binascii import crc32
from errno import EIO

import vfs
from micropython import const

from firmware import for_starting
from firmware.storage.errors import CARD_FAILING, FLAT_MILLIVOLTS, NO_CARD, CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.drivers.battery import Battery
    from firmware.drivers.sdcard import SdCard

_BLOCK = const(512)
_BLOCK_SIZE_REQUEST = const(5)

# In the first block.
_BOOT_SECTOR_JUMPS = const((0xE9, 0xEB))
_PARTITION_TYPE = const(450)
_PARTITION_START = const(454)
_GPT = const(0xEE)


class Card:
    @for_starting
    def __init__(self, device: "SdCard", battery: "Battery", maybe_started: bool) -> None:
        self.device = device
        self.volume: Volume | None = None
        self.identity: int | None = None  # of the mounted card: it changes when that is swapped
        self._battery = battery
        self._maybe_started = maybe_started

    @property
    def failed(self) -> bool:
        return bool(self.volume and self.volume.failed)

    def mount(self, writing: bool = False) -> None:
        """See that /sd is the card now in the slot, or raise CardError."""
        # A card that has been out of the slot does not answer until it is started again.
        if not self.volume or self.volume.readblocks(0, bytearray(_BLOCK)):
            self.unmount()
            try:
                self._start()
            except OSError:
                raise CardError(CARD_FAILING)
        if writing and 0 < self._battery.millivolts() < FLAT_MILLIVOLTS:
            raise CardError("Battery too low to save")

    def unmount(self) -> None:
        """Forget the card after an error. The next `mount` starts it again."""
        if self.volume:
            self.volume.alive = False
        self.volume = self.identity = None
        try:
            vfs.umount("/sd")
        except OSError:
            pass

    def _start(self) -> None:
        resume, self._maybe_started = self._maybe_started, False
        if not self.device.start(resume):
            raise CardError(NO_CARD)
        identity = crc32(self._boot_sector())  # which holds the volume's serial number
        volume = Volume(self.device)
        try:
            vfs.mount(volume.filesystem, "/sd")
        except OSError:
            if volume.failed:
                raise
            raise CardError("Card is not formatted. Format it as FAT32 on a PC")
        self.volume, self.identity = volume, identity

    def _boot_sector(self) -> bytearray:
        block = bytearray(_BLOCK)
        self.device.readblocks(0, block)
        if block[0] not in _BOOT_SECTOR_JUMPS:  # then it is a partition table
            if block[_PARTITION_TYPE] == _GPT:
                raise CardError("Card is GPT. Format it as FAT32 (MBR) on a PC")
            start = int.from_bytes(block[_PARTITION_START : _PARTITION_START + 4], "little")
            try:
                self.device.readblocks(start, block)
            except OSError:
                pass  # a table of noise points anywhere
        if block[3:8] == b"EXFAT":
            raise CardError("Card is exFAT. Format it as FAT32 on a PC")
        return block


class Volume:
    """The block device of one mount.

    It dies with the mount, and so do the files still open on it: FatFs would go on with the old
    card's layout, whatever card is in the slot.
    """

    def __init__(self, device: "SdCard") -> None:
        self.alive = True
        self.failed = False  # whether a transfer has
        self.muted = False  # while set, writes are dropped
        self._device = device
        self.filesystem = vfs.VfsFat(self)  # type: ignore[arg-type]

    def readblocks(self, index: int, data: bytearray) -> int:
        return self._transfer(self._device.readblocks, index, data)

    def writeblocks(self, index: int, data: bytearray) -> int:
        return 0 if self.muted else self._transfer(self._device.writeblocks, index, data)

    def ioctl(self, request: int, argument: int) -> int:
        return _BLOCK if request == _BLOCK_SIZE_REQUEST else 0  # only formatting needs the rest

    def _transfer(
        self, move: "Callable[[int, bytearray], object]", at: int, data: bytearray
    ) -> int:
        if not self.alive:
            self.failed = True
            return -EIO
        # After a Ctrl-C, FatFs would take the half-read block in its buffer for the one before,
        # and write it there. So one leaves the volume dead.
        self.alive = False
        result = 0
        try:
            move(at, data)
        except OSError:
            self.failed = True
            result = -EIO
        self.alive = True
        return result
