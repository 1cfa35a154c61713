"""The card at /sd. Starting it and keeping saves on it are loaded only when they are needed."""

import vfs
from micropython import const

from firmware.drivers import battery
from firmware.transient import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LOWEST_MV = const(2000)
_EIO = const(5)
_BLOCK_SIZE = const(5)  # the request

FAILING = "Card error. Put it in again"

device: "Any" = None  # the board's card driver
volume: "Volume | None" = None
identity: int | None = None  # of the mounted card: it changes when that is swapped
problem: str | None = None  # why the latest mount, read or write failed


def mount() -> str | None:
    """See that /sd is the card now in the slot. Returns what is wrong, or None."""
    global problem
    problem = None
    # A card that has been out of the slot does not answer until it is started again.
    if not volume or volume.readblocks(0, bytearray(512)):
        load("card_start").start()
    return problem


def writable() -> bool:
    """Mount, and see that the battery can finish a write. If not, `problem` says why."""
    global problem
    if not mount() and 0 < battery.millivolts() < _LOWEST_MV:
        problem = "Battery too low to save"
    return not problem


def reset() -> None:
    """Forget the card after an error. The next `mount` starts it again."""
    global volume, identity
    volume = identity = None
    try:
        vfs.umount("/sd")
    except OSError:
        pass


class Volume:
    """The block device of one mount. It dies with the mount, and so do the files still open on
    it: FatFs would go on with the old card's layout, whatever card is in the slot.
    """

    muted = False  # while set, writes are dropped
    failed = False  # whether a transfer has
    room: object  # the latest filesystem, kept so that a full heap has its place for the next

    def readblocks(self, index: int, data: bytearray) -> int:
        return self.transfer(device.readblocks, index, data)

    def writeblocks(self, index: int, data: bytearray) -> int:
        return 0 if self.muted else self.transfer(device.writeblocks, index, data)

    def ioctl(self, command: int, value: int) -> int:
        return 512 if command == _BLOCK_SIZE else 0  # only formatting needs the count of blocks

    def transfer(self, function: "Any", index: int, data: bytearray) -> int:
        global volume
        if self is volume:
            # After an exception, FatFs would take what is in its buffer for the block before, and
            # write it there. So one ends the mount. Ctrl-C strikes only at a branch, and none
            # follows `volume = self`.
            volume = None
            result = function(index, data)
            # pyb.SDCard answers True or False up to MicroPython 1.28, and 0 or an errno after it.
            if result is True or (result == 0 and result is not False):
                volume = self
                return 0
            volume = self
        self.failed = True
        return -_EIO


class Store:
    """One save in /sd/saves. When a read or a write fails, `problem` says why."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.identity: int | None = None  # of the card that the save is on
        self.known: tuple[int, ...] | None = None  # checksums of the data that it may replace

    def read(self) -> bytes | None:
        self.known = ()
        self.identity = None
        return self.run(False, b"")

    def write(self, data: bytes | None) -> bool:
        """None stands for a value that there was no memory to encode."""
        self.run(True, data)
        return not problem

    def run(self, write: bool, data: bytes | None) -> bytes | None:
        global problem
        try:
            if data is not None:
                return load("card_saves").run(self, write, data)  # type: ignore[no-any-return]
        except MemoryError:
            pass
        problem = "Out of memory"
        return None


store = Store
