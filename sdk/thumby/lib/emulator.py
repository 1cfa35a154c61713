"""The hooks of Thumby's own emulator, through which games show greys without a second core."""

import uctypes as _uctypes

from thumby import buzzer as _buzzer
from thumby import clock as _clock
from thumby import picture as _picture

_SHOW_US = 1000

_planes = memoryview(bytes(2 * _picture.PLANE_BYTES))
_is_grey = False


def screen_breakpoint(value: int) -> None:
    """Takes the address of the two planes, and later 1 or 0 to turn the greys on or off."""
    global _planes, _is_grey
    if value in (0, 1):
        _is_grey = bool(value)
    else:
        _planes = memoryview(_uctypes.bytearray_at(value, 2 * _picture.PLANE_BYTES))


def brightness_breakpoint(level: int) -> None:
    pass


def audio_breakpoint(hz: float) -> None:
    _buzzer.play(hz)


def _show() -> None:
    size = _picture.PLANE_BYTES
    _picture.present(_planes[:size], _planes[size:] if _is_grey else None)
    _clock.wait_us(_SHOW_US)
