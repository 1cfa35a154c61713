"""Circles, and the four quarters of an ellipse of which all round shapes are made.

A pixel at dx, dy from a quarter's centre is inside if dx² / (rx² + rx) + dy² / (ry² + ry) < 1.
The outline is the inside pixels that have an outside one above, below or beside them.
"""

from micropython import const

from pillbox import compiled
from pillbox._draw.boxes import paint_box
from pillbox._draw.canvas import (
    ALL_ROWS,
    BOTTOM,
    INK,
    INVERT,
    LEFT,
    PATTERNED,
    RIGHT,
    TOP,
    WIDTH,
    X,
    floored,
    origin,
    rows_between,
    screen_x,
    screen_y,
    shade_at,
    stencil,
    valid_color,
    whole,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color, Number
    from pillbox.machine_types import int16

_OUT_OF_SIGHT = const(20_000)
_LARGEST = const(16_000)  # radius whose products fit in machine integers


@compiled
def circle(x: int | float, y: int | float, r: int | float, color: "Color" = INK) -> None:
    """Draw the outline of a circle of radius `r` round `x`, `y`, in `color`.

    It is `2 * r + 1` pixels across, so a radius of 0 is one pixel. One with a radius of over 16,000
    is slow, and allocates memory.

    Example:
        for r in range(4, 32, 5):
            screen.circle(64, 32, r)
    """
    quarters(x, y, x, y, r, r, color, False)


@compiled
def fill_circle(x: int | float, y: int | float, r: int | float, color: "Color" = INK) -> None:
    """Fill a circle of radius `r` round `x`, `y`, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_circle(64, 32, 20)
        screen.fill_circle(74, 26, 16, screen.PAPER)
    """
    quarters(x, y, x, y, r, r, color, True)


@compiled
def quarters(
    x0: "Number",
    y0: "Number",
    x1: "Number",
    y1: "Number",
    rx: "Number",
    ry: "Number",
    color: "Color",
    is_fill: bool,
) -> None:
    """Paint the quarters round the corners of a box, and nothing between the left and the right."""
    color, across, down = valid_color(color), whole(rx), whole(ry)
    if across < 0 or down < 0:
        return
    if across > _LARGEST or down > _LARGEST:
        _quarters_far((x0, y0, x1, y1, rx, ry), color, is_fill)
        return
    left, top = _near(screen_x(x0)), _near(screen_y(y0))
    right = left if x1 == x0 else _near(screen_x(x1))
    bottom = 1 + (top if y1 == y0 else _near(screen_y(y1)))
    picture, clip_left, clip_right = words, stencil[LEFT], stencil[RIGHT]
    upper_window = rows_between(stencil[TOP], stencil[BOTTOM])
    lower_window = rows_between(stencil[TOP] - 32, stencil[BOTTOM] - 32)
    is_shaded = is_fill and stencil[PATTERNED] != 0
    # Only the distances from the centres at which a column can show.
    first, last = max(0, left - WIDTH, -right), min(across, max(left, WIDTH - right))
    wide, tall = across * across + across or 1, down * down + down or 1
    dy = _reach(first, down, wide, tall)
    filled_upper = rows_between(top - dy, bottom + dy) & upper_window
    filled_lower = rows_between(top - dy - 32, bottom + dy - 32) & lower_window
    for dx in range(first, last + 1):
        upper, lower = filled_upper, filled_lower
        next_dy = _reach(dx + 1, dy, wide, tall) if dx < across else dy
        if dx < across and (next_dy < dy or not is_fill):
            # An outline is the column less what the next one covers, or else just its ends.
            inner = next_dy if next_dy < dy else dy - 1
            inner_upper = rows_between(top - inner, bottom + inner) & upper_window
            inner_lower = rows_between(top - inner - 32, bottom + inner - 32) & lower_window
            if not is_fill:
                upper, lower = upper ^ inner_upper, lower ^ inner_lower
            if next_dy < dy:
                dy, filled_upper, filled_lower = next_dy, inner_upper, inner_lower
        for side in range(2 if dx or left != right else 1):
            x = right + dx if side else left - dx
            if clip_left <= x < clip_right:
                shade = shade_at(x) if is_shaded else ALL_ROWS
                if color != INVERT:
                    picture[2 * x] |= upper & shade
                    picture[2 * x + 1] |= lower & shade
                if color != INK:
                    picture[2 * x] ^= upper & shade
                    picture[2 * x + 1] ^= lower & shade


@compiled
def _reach(dx: "int16", dy: "int16", wide: int, tall: int) -> "int16":
    """The largest `dy` that is inside at `dx`, counting down."""
    room: int = wide - dx * dx
    while dy > 0 and dy * dy * wide >= room * tall:
        dy -= 1
    return dy


@compiled
def _near(place: int) -> "int16":
    """One that is further off the screen makes no difference."""
    return (
        -_OUT_OF_SIGHT
        if place < -_OUT_OF_SIGHT
        else place
        if place < _OUT_OF_SIGHT
        else _OUT_OF_SIGHT
    )


def _quarters_far(shape: "tuple[float, ...]", color: int, is_fill: bool) -> None:
    """The same in long integers."""
    x0, y0, x1, y1, rx, ry = map(floored, shape)
    wide, tall = rx * rx + rx or 1, ry * ry + ry or 1

    def reach(dx: int, root: int) -> int:
        """By Newton's square root, from `root` down."""
        square = ((wide - dx * dx) * tall - 1) // wide
        while root * root > square >= 0:
            root = (root + square // root) >> 1
        return root

    first = max(0, x0 - origin[X] - WIDTH, origin[X] - x1)
    last = min(rx, max(x0 - origin[X], origin[X] + WIDTH - x1))
    dx, dy = first, reach(first, ry)
    while dx <= last:
        next_dy = reach(dx + 1, dy)
        inner = min(next_dy, dy - 1)
        spans = [(y0 - dy, y1 + dy + 1)]
        if not is_fill and dx < rx and y0 - inner <= y1 + inner:
            spans = [(y0 - dy, y0 - inner), (y1 + inner + 1, y1 + dy + 1)]
        for x in {screen_x(x0 - dx), screen_x(x1 + dx)}:
            for top, bottom in spans if 0 <= x < WIDTH else ():
                paint_box(x, screen_y(top), x + 1, screen_y(bottom), color, is_fill)
        dx, dy = dx + 1, next_dy
