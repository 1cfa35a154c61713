"""The game's time. It passes only as the game waits or looks, so equal input gives an equal run.

Each sixtieth of a second of it, the firmware gets a frame.
"""

from random import getrandbits

from micropython import const

from pillbox import compiled
from thumby import frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FRAME_US = const(16_667)

_TICKS_MASK = const(0x3FFFFFFF)
_READING_US = const(20)
# A game that makes more readings than this between two waits is using them to wait.
_BUSY_READINGS = const(100)
_WAITING_READING_US = const(200)

each_frame: "tuple[Callable[[], None], ...]" = ()

# Games seed `random` from the ticks, so those start at random.
_ms = 2000 + getrandbits(12)  # as this frame began
_spare_us = getrandbits(9)
_us = _ms * 1000 + _spare_us
_into_frame_us = _readings = 0


@compiled
def now_ms() -> int:
    return _ms + (_spare_us + _into_frame_us) // 1000 & _TICKS_MASK


@compiled
def now_us() -> int:
    return _us + _into_frame_us & _TICKS_MASK


@compiled
def note_reading() -> None:
    """The game has read a button or the time, and may be doing so in a loop."""
    global _readings, _into_frame_us
    _readings += 1
    _into_frame_us += _READING_US if _readings < _BUSY_READINGS else _WAITING_READING_US
    if _into_frame_us >= FRAME_US:
        _end_frame()


def wait_us(duration: int, after_frame: "Callable[[], None] | None" = None) -> None:
    global _readings, _into_frame_us
    _readings = 0
    while _into_frame_us + duration >= FRAME_US:
        duration -= FRAME_US - _into_frame_us
        _into_frame_us = FRAME_US
        _end_frame()
        if after_frame:
            after_frame()
    if duration > 0:
        _into_frame_us += duration


def catch_up() -> None:
    """Take the frames that a busy game has made late. The firmware does not wait in those."""
    for _ in range(frames.LATE_FRAMES):
        _begin_frame()


def _end_frame() -> None:
    global _into_frame_us
    _into_frame_us -= FRAME_US
    _begin_frame()


def _begin_frame() -> None:
    global _ms, _us, _spare_us
    _us = _us + FRAME_US & _TICKS_MASK
    _spare_us += FRAME_US
    _ms = _ms + _spare_us // 1000 & _TICKS_MASK
    _spare_us %= 1000
    frames.take()
    for action in each_frame:
        action()
