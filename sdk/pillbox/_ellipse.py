"""Ellipses."""

from micropython import const

from pillbox._round import _rounded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython

_INK = const(1)


@micropython.native
def ellipse(x: float, y: float, rx: float, ry: float, color: int = _INK) -> None:
    """Draw the outline of an ellipse round `x`, `y` in `color`, with radii `rx` across, `ry` down.

    One with a radius of over 1,000 is slow, and allocates memory.

    Example:
        screen.ellipse(64, 32, 50, 16)
    """
    _rounded(x, y, x, y, rx, ry, color, 1)


@micropython.native
def fill_ellipse(x: float, y: float, rx: float, ry: float, color: int = _INK) -> None:
    """Fill an ellipse round `x`, `y` in `color`, with radii `rx` across and `ry` down.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.pattern(8)
        screen.fill_ellipse(64, 48, 30, 6)
    """
    _rounded(x, y, x, y, rx, ry, color, 0)
