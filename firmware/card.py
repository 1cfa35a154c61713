"""The card at /sd. Starting it and keeping saves on it are loaded only when they are needed."""

import vfs
from micropython import const

from firmware.transient import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LOWEST_MV = const(2000)
_EIO = const(5)
_BLOCK_SIZE = const(5)  # the request

FAILING = "Card error. Put it in again"


class Volume:
    """The block device of one mount. It dies with the mount, and so do the files still open on
    it: FatFs would go on with the old card's layout, whatever card is in the slot.
    """

    def __init__(self, card: "Card") -> None:
        self.card = card
        self.muted = False  # while set, writes are dropped

    def readblocks(self, block: int, data: bytearray) -> int:
        return self.transfer(self.card.device.readblocks, block, data)

    def writeblocks(self, block: int, data: bytearray) -> int:
        return 0 if self.muted else self.transfer(self.card.device.writeblocks, block, data)

    def ioctl(self, cmd: int, value: int) -> int:
        return 512 if cmd == _BLOCK_SIZE else 0  # only formatting needs the count of blocks

    def transfer(self, function: "Any", block: int, data: bytearray) -> int:
        try:
            result = self is self.card.volume and function(block, data)
        except OSError:
            result = False
        # pyb.SDCard answers True or False up to MicroPython 1.28, and 0 or an errno after it.
        return 0 if result is True or (result == 0 and result is not False) else -_EIO


class Card:
    def __init__(self, device: "Any", battery: "Any") -> None:
        self.device = device
        self.battery = battery
        self.volume: Volume | None = None
        self.identity: int | None = None  # of the mounted card: it changes when that is swapped
        self.problem: str | None = None  # why the latest mount, read or write failed

    def mount(self) -> str | None:
        """See that /sd is the card now in the slot. Returns what is wrong, or None."""
        self.problem = None
        # A card that has been out of the slot does not answer until it is started again.
        if not self.volume or self.volume.readblocks(0, bytearray(512)):
            self.reset()
            self.problem = FAILING
            try:
                self.problem = load("card_start").start(self)
            except OSError:
                pass
            finally:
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

    def store(self, name: str) -> "Store":
        return Store(self, name)


class Store:
    """One save in /sd/saves. When a read or a write fails, `card.problem` says why."""

    def __init__(self, card: Card, name: str) -> None:
        self.card = card
        self.name = name
        self.identity: int | None = None  # of the card that the save is on
        self.known: tuple[int, ...] | None = None  # checksums of the data that it may replace

    def read(self) -> bytes | None:
        self.known = ()
        self.identity = None
        return self.run(None)

    def write(self, data: bytes) -> bool:
        self.run(data)
        return not self.card.problem

    def run(self, data: bytes | None) -> bytes | None:
        try:
            return load("card_saves").run(self, data)  # type: ignore[no-any-return]
        except MemoryError:
            self.card.problem = "Out of memory"
            return None
