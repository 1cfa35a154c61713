"""The clip rectangle."""

from struct import pack_into

from micropython import const

from pillbox.screen import _floor, _frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython

_CLIP = const(2 * 4)  # where the canvas has left, top, right and bottom, in bytes


@micropython.native
def clip(x: float = 0, y: float = 0, w: float = 128, h: float = 64) -> None:
    """Draw only inside this rectangle from now on. `clip()` gives the whole screen back.

    The rectangle is on the screen: the camera does not move it. `clear` ignores it.

    Example:
        screen.clip(34, 12, 60, 40)
        screen.fill_circle(64, 32, 26)
    """
    x = _floor(x)
    y = _floor(y)
    right = _between(x + _floor(w), 128)
    bottom = _between(y + _floor(h), 64)
    pack_into("<4i", _frame, _CLIP, _between(x, 128), _between(y, 64), right, bottom)


def _between(value: int, limit: int) -> int:
    return (value if value < limit else limit) if value > 0 else 0
