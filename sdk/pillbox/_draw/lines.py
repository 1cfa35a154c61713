"""Lines.

A line has one pixel for each step along its longer axis: the one nearest to the true line, with
halves rounded up. So it is the same from either end, and clipping does not move it.
"""

from array import array

from pillbox import compiled
from pillbox._draw import canvas
from pillbox._draw.boxes import paint_box
from pillbox._draw.canvas import HEIGHT, INK, INVERT, WIDTH, floored, screen_x, screen_y

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pillbox._draw.types import Color
    from pillbox.machine_types import Number, int16, uint8

ON_SHEET = 3  # in place of a colour
# A second picture, on which a shape is gathered so that no pixel is inverted twice. It is blank
# between calls.
sheet = memoryview(array("I", bytes(4 * 2 * WIDTH)))

_PLACES = 0xFFFFFFFF  # a mask that changes none, and says that they are not negative
_NEAR = 1 << 14  # within this of the screen, a line's products fit in 32 bits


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
    stroke(x0, y0, x1, y1, canvas.valid_color(color))


@compiled
def stroke(x0: "Number", y0: "Number", x1: "Number", y1: "Number", color: "uint8") -> None:
    a0, b0, a1, b1 = screen_x(x0), screen_y(y0), screen_x(x1), screen_y(y1)
    if -_NEAR < a0 < _NEAR and -_NEAR < b0 < _NEAR and -_NEAR < a1 < _NEAR and -_NEAR < b1 < _NEAR:
        _stroke_near(a0, b0, a1, b1, color)
    elif max(a0, a1) >= 0 and min(a0, a1) < WIDTH and max(b0, b1) >= 0 and min(b0, b1) < HEIGHT:
        far().line(floored(x0), floored(y0), floored(x1), floored(y1), color)


@compiled
def _stroke_near(a0: "int16", b0: "int16", a1: "int16", b1: "int16", color: "uint8") -> None:
    if (a0 == a1 or b0 == b1) and color != ON_SHEET:
        paint_box(min(a0, a1), min(b0, b1), max(a0, a1) + 1, max(b0, b1) + 1, color, False)
        return
    # From here on, `a` is the longer axis, and it rises. The clip rectangle is turned to match.
    first, low, end, high = canvas.clipped(0, 0, WIDTH, HEIGHT)
    is_steep = abs(b1 - b0) > abs(a1 - a0)
    if is_steep:
        a0, b0, a1, b1, first, low, end, high = b0, a0, b1, a1, low, first, high, end
    if a0 > a1:
        a0, b0, a1, b1 = a1, b1, a0, b0
    length, rise = max(a1 - a0, 1), b1 - b0
    # A place is `b` times the length, and half a pixel more, so that dividing rounds it.
    at_zero: int = b0 * length + (length >> 1) - a0 * rise
    first, end = max(a0, first), min(a1 + 1, end)
    if min(b0, b1) < low or max(b0, b1) >= high:
        inside, room = at_zero - low * length, (high - low) * length
        first = max(first, steps_to_enter(inside, rise, room))
        end = min(end, steps_to_leave(inside, rise, room))
    picture = sheet if color == ON_SHEET else canvas.words
    inked, inverted = int(color != INVERT), int(color not in (INK, ON_SHEET))
    if is_steep:
        for y in range(first, end):
            at = 2 * ((at_zero + y * rise & _PLACES) // length & 127) + (y >> 5 & 1)
            picture[at] = (picture[at] | inked << (y & 31)) ^ inverted << (y & 31)
    else:
        for x in range(first, end):
            y = (at_zero + x * rise & _PLACES) // length
            at = 2 * x + (y >> 5 & 1)
            picture[at] = (picture[at] | inked << (y & 31)) ^ inverted << (y & 31)


def far() -> "Any":
    from pillbox._draw import far

    return far


@compiled
def steps_to_enter(place: int, step: int, room: int) -> int:
    """How many steps bring a place between 0 and before `room`."""
    if step == 0:
        return 0 if 0 <= place < room else canvas.FAR
    return -((place if step > 0 else room - 1 - place) // abs(step))


@compiled
def steps_to_leave(place: int, step: int, room: int) -> int:
    """How many take it out again."""
    return (room - 1 - place if step > 0 else place) // abs(step) + 1 if step else canvas.FAR
