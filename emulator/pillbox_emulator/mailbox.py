"""The words of RAM through which a PC steers the firmware and follows it.

They are at the board's CHIP["mailbox"], survive any reset, and are noise at power-on. The firmware
clears them unless CHECK holds VALID and the reset was not a power-on. It holds the other end.
"""

import zlib
from enum import IntEnum, IntFlag

REGISTERS = 32

LAUNCH = 0
SEED = 1
CONTROL = 2
STATUS = 3  # written at the start of every frame, which a core waits for. A 0 is none
STARTING = 4  # written just before a ROM's code is loaded
GAME_FPS = 6  # written as a ROM starts
LATE = 7  # set when a frame has no time to draw; only a PC clears it
CHECK = 18
COUNT = 19  # not the firmware's: on the chip core, a write appends to `Core.marks`

VALID = 0x1B0C5EED
MAX_SEED = 2**32 - 1


class Control(IntFlag):
    SEEDED = 1  # seed each ROM from SEED, not from entropy
    DRAW_ALL = 2  # never drop a draw
    DRAW_NONE = 4
    MENU = 8  # open or close the system menu; the firmware clears it
    KEEP = 16  # in place of the next frame, save what quitting would; likewise


class Status(IntEnum):
    OFF = 0
    LAUNCHER = 1
    GAME = 2
    SYSTEM = 3
    CRASHED = 4
    ASLEEP = 5


def launch_code(file_name: str | bytes) -> int:
    """What LAUNCH holds to start this file in the card's roms/ folder."""
    name = file_name.encode() if isinstance(file_name, str) else file_name
    return zlib.crc32(name) & 0x3FFFFFFF | 1
