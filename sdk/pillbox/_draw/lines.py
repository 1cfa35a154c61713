"""Lines.

A line has one pixel for each step along its longer axis: the one nearest to the true line, with
halves rounded up. So it is the same from either end, and clipping does not move it.
"""

from micropython import const

from pillbox import compiled
from pillbox._draw.boxes import rect
from pillbox._draw.canvas import (
    BOTTOM,
    HEIGHT,
    INK,
    INVERT,
    LEFT,
    RIGHT,
    TOP,
    WIDTH,
    X,
    Y,
    floored,
    origin,
    screen_x,
    screen_y,
    stencil,
    valid_color,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color, Number
    from pillbox.machine_types import Uint32Array, uint8

_SHORT = const(24)  # a longer line that is level or upright is quicker as a rectangle
_NEAR = const(1 << 14)  # within this of the screen, a line's products fit in 32 bits


@compiled
def line(
    x0: int | float, y0: int | float, x1: int | float, y1: int | float, color: "Color" = INK
) -> None:
    """Draw a line in `color` from `x0`, `y0` to `x1`, `y1`, both ends included.

    One that ends over 16,000 pixels from the screen is slow, and allocates memory.

    Example:
        for x in range(0, 128, 12):
            screen.line(64, 63, x, 0)
    """
    stroke(words, x0, y0, x1, y1, valid_color(color))


@compiled
def stroke(
    picture: "Uint32Array", x0: "Number", y0: "Number", x1: "Number", y1: "Number", color: "uint8"
) -> None:
    """Paint a line on the canvas's `words`, or on an array like them."""
    a0, b0, a1, b1 = screen_x(x0), screen_y(y0), screen_x(x1), screen_y(y1)
    if not (
        -_NEAR < a0 < _NEAR and -_NEAR < b0 < _NEAR and -_NEAR < a1 < _NEAR and -_NEAR < b1 < _NEAR
    ):
        if max(a0, a1) >= 0 and min(a0, a1) < WIDTH and max(b0, b1) >= 0 and min(b0, b1) < HEIGHT:
            _stroke_far(picture, floored(x0), floored(y0), floored(x1), floored(y1), color)
        return
    if (a0 == a1 or b0 == b1) and abs(a1 - a0) + abs(b1 - b0) > _SHORT and picture is words:
        x, y = min(a0, a1) + origin[X], min(b0, b1) + origin[Y]
        rect(x, y, abs(a1 - a0) + 1, abs(b1 - b0) + 1, color)
        return
    # From here on, `a` is the longer axis, and it rises. The clip rectangle is turned to match.
    first, end, low, high = stencil[LEFT], stencil[RIGHT], stencil[TOP], stencil[BOTTOM]
    is_steep = abs(b1 - b0) > abs(a1 - a0)
    if is_steep:
        a0, b0, a1, b1 = b0, a0, b1, a1
        first, end, low, high = low, high, first, end
    if a0 > a1:
        a0, b0, a1, b1 = a1, b1, a0, b0
    length, rise = max(a1 - a0, 1), b1 - b0
    # A place is `b` times the length, and half a pixel more, so that dividing rounds it.
    at_zero, lowest, past = b0 * length + (length >> 1) - a0 * rise, low * length, high * length
    for a in range(max(a0, first), min(a1 + 1, end)):
        place = at_zero + a * rise
        if lowest <= place < past:
            b = place // length
            if is_steep:
                at, bit = 2 * b + (a >> 5), 1 << (a & 31)
            else:
                at, bit = 2 * a + (b >> 5), 1 << (b & 31)
            if color == INK:
                picture[at] |= bit
            else:
                picture[at] = picture[at] ^ bit if color == INVERT else picture[at] & ~bit


def _stroke_far(picture: "Uint32Array", x0: int, y0: int, x1: int, y1: int, color: int) -> None:
    """The same in long integers, a pixel at a time."""
    is_steep = abs(y1 - y0) > abs(x1 - x0)
    (a0, b0), (a1, b1) = sorted(((y0, x0), (y1, x1)) if is_steep else ((x0, y0), (x1, y1)))
    length, rise, first = max(a1 - a0, 1), b1 - b0, origin[Y if is_steep else X]
    at_zero = b0 * length + (length >> 1) - a0 * rise
    for a in range(first, first + (HEIGHT if is_steep else WIDTH)):
        if a0 <= a <= a1:
            b = (at_zero + a * rise) // length
            x, y = (b, a) if is_steep else (a, b)
            if 0 <= screen_x(x) < WIDTH and 0 <= screen_y(y) < HEIGHT:
                stroke(picture, x, y, x, y, color)
