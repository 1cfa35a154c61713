"""Words of RAM that outlast a reset. They carry the choice of game across one, and let a PC steer.

pillbox_emulator/mailbox.py is the other end.
"""

from struct import pack, unpack_from

import machine
from machine import mem32
from micropython import const

from firmware import for_starting
from firmware.config import chip

LAUNCH = const(0)  # the code of the ROM to start after the next reset
SEED = const(1)
CONTROL = const(2)
STATUS = const(3)  # written as each frame starts
STARTING = const(4)  # written just before a ROM's code is loaded
PANEL = const(5)  # what the panel is set up for, or 0
GAME_FPS = const(6)  # written as a ROM starts
LATE = const(7)  # set when a frame has no time to draw; only a PC clears it
SETTINGS = const(8)
LAST_GAME = const(9)  # its code
LAST_NAME = const(10)  # the start of its file name, in this word and the next seven
_CHECK = const(18)

# The bits of CONTROL.
SEEDED = const(1)
DRAW_ALL = const(2)
DRAW_NONE = const(4)
MENU_REQUEST = const(8)
KEEP_REQUEST = const(16)  # in place of the next frame, save what quitting would

# The values of STATUS.
OFF = const(0)
LAUNCHER = const(1)
GAME = const(2)
SYSTEM = const(3)
CRASHED = const(4)
ASLEEP = const(5)

_CHECK_WORD = const(0x1B0C5EED)
_ADDRESS = chip.MAILBOX


@for_starting
def address(register: int) -> int:
    return _ADDRESS + 4 * register


def read(register: int) -> int:
    value: int = mem32[_ADDRESS + 4 * register]
    return value if value >= 0 else value & 0xFFFFFFFF


def write(register: int, value: int) -> None:
    mem32[_ADDRESS + 4 * register] = value


def take(register: int, bits: int = -1) -> int:
    """Read these bits, and clear them."""
    value = read(register)
    write(register, value & ~bits)
    return value & bits


def read_bytes(register: int, size: int) -> bytes:
    """From this word on. The size is a multiple of 4."""
    return b"".join([pack("<I", read(register + at)) for at in range(size // 4)])


def write_bytes(register: int, data: bytes) -> None:
    for at in range(len(data) // 4):
        write(register + at, unpack_from("<I", data, 4 * at)[0])


@for_starting
def check() -> None:
    """Clear what the latest reset may have spoiled."""
    cause = machine.reset_cause()
    # A short break in the supply can leave the check word standing among noise.
    if cause == machine.PWRON_RESET or read(_CHECK) != _CHECK_WORD:
        for register in range(_CHECK):
            write(register, 0)
        write(_CHECK, _CHECK_WORD)
    if cause != machine.SOFT_RESET:
        write(PANEL, 0)  # its pins have floated
