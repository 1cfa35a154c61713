"""Rectangles."""

from pillbox import compiled
from pillbox._draw.canvas import (
    BOTTOM,
    INK,
    INVERT,
    LEFT,
    PATTERNED,
    RIGHT,
    TOP,
    floored,
    rows_between,
    screen_x,
    screen_y,
    shade_at,
    stencil,
    valid_color,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color, Integer, Number
    from pillbox.machine_types import uint8


@compiled
def rect(
    x: int | float, y: int | float, w: int | float, h: int | float, color: "Color" = INK
) -> None:
    """Draw an outline of `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    The outline lies inside that size, on the outermost pixels of the same `fill_rect`.

    Example:
        screen.rect(10, 10, 108, 44)
    """
    _rect(floored(x), floored(y), w, h, color, False)


@compiled
def fill_rect(
    x: int | float, y: int | float, w: int | float, h: int | float, color: "Color" = INK
) -> None:
    """Fill `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_rect(10, 10, 60, 30)
        screen.fill_rect(40, 25, 60, 30, screen.INVERT)
    """
    _rect(floored(x), floored(y), w, h, color, True)


@compiled
def _rect(
    x: "Integer", y: "Integer", w: "Number", h: "Number", color: "Color", is_fill: bool
) -> None:
    left, right = screen_x(x), screen_x(x + floored(w))
    top, bottom = screen_y(y), screen_y(y + floored(h))
    color = valid_color(color)
    if is_fill or right - left <= 2 or bottom - top <= 2:
        paint_box(left, top, right, bottom, color, is_fill)
    else:
        paint_box(left, top, left + 1, bottom, color, False)
        paint_box(right - 1, top, right, bottom, color, False)
        paint_box(left + 1, top, right - 1, top + 1, color, False)
        paint_box(left + 1, bottom - 1, right - 1, bottom, color, False)


@compiled
def paint_box(left: int, top: int, right: int, bottom: int, color: "uint8", is_fill: bool) -> None:
    """Paint the screen up to before `right` and `bottom`. A fill has the pattern."""
    left, right = max(left, stencil[LEFT]), min(right, stencil[RIGHT])
    top, bottom = max(top, stencil[TOP]), min(bottom, stencil[BOTTOM])
    if left >= right or top >= bottom:
        return
    picture = words
    for half in range(top >> 5, bottom + 31 >> 5):
        rows = rows_between(top - 32 * half, bottom - 32 * half)
        start, end = 2 * left + half, 2 * right
        if is_fill and stencil[PATTERNED]:
            for x in range(left, right):
                at, shaded = 2 * x + half, rows & shade_at(x)
                if color != INVERT:
                    picture[at] |= shaded
                if color != INK:
                    picture[at] ^= shaded
        elif color == INVERT:
            for at in range(start, end, 2):
                picture[at] ^= rows
        elif color == INK:
            for at in range(start, end, 2):
                picture[at] |= rows
        else:
            for at in range(start, end, 2):
                picture[at] &= ~rows
