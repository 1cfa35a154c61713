"""The card at /sd, which may be pulled out or swapped at any moment."""

from errno import EIO

import vfs
from micropython import const

from firmware.storage.errors import CARD_FAILING, FLAT_MILLIVOLTS, CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.drivers.battery import Battery
    from firmware.drivers.sdcard import SdCard

_BLOCK = const(512)
_BLOCK_SIZE_REQUEST = const(5)


class Card:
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
        from firmware.storage import mounting  # which a running game seldom needs

        resume, self._maybe_started = self._maybe_started, False
        identity = mounting.start(self.device, resume)
        volume = Volume(self.device)
        mounting.mount(volume)
        self.volume, self.identity = volume, identity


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
