"""Circles, and the four quarters of an ellipse of which all round shapes are made.

A pixel at dx, dy from a quarter's centre is inside if dx² / (rx² + rx) + dy² / (ry² + ry) < 1.
The outline is the inside pixels that have an outside one above, below or beside them.
"""

from pillbox import compiled
from pillbox._draw.boxes import paint_box
from pillbox._draw.canvas import (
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
    from pillbox.machine_types import int16, uint8, uint16

_OUT_OF_SIGHT = 20_000
_LARGEST = 16_000  # radius whose products fit in machine integers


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
    left, right, top, last = screen_x(x0), screen_x(x1), _near(screen_y(y0)), _near(screen_y(y1))
    _side(_near(left), -1, 0, top, last + 1, across, down, color, is_fill)
    _side(_near(right), 1, 1 if left == right else 0, top, last + 1, across, down, color, is_fill)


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


@compiled
def _side(
    centre: "int16",
    direction: "int16",
    first: "uint8",
    top: "int16",
    bottom: "int16",
    rx: "uint16",
    ry: "uint16",
    color: "uint8",
    is_fill: bool,
) -> None:
    """Paint the two quarters on the left or the right, from the column `first` outwards."""
    assert 0 <= rx <= _LARGEST and 0 <= ry <= _LARGEST
    picture, left, right = words, stencil[LEFT], stencil[RIGHT]
    upper_window = rows_between(stencil[TOP], stencil[BOTTOM])
    lower_window = rows_between(stencil[TOP] - 32, stencil[BOTTOM] - 32)
    is_shaded = is_fill and stencil[PATTERNED] != 0
    nearest = left - centre if direction > 0 else centre - right + 1
    start, end = max(nearest, first), min(nearest + right - left, rx + 1)
    if start >= end:
        return
    # A pixel is inside while dy² * wide < (wide - dx²) * tall.
    wide = rx * rx + rx or 1
    tall = ry * ry + ry or 1
    dy: uint16 = ry
    while dy * dy * wide >= (wide - start * start) * tall:
        dy -= 1
    for dx in range(start, end):
        upper = rows_between(top - dy, bottom + dy) & upper_window
        lower = rows_between(top - dy - 32, bottom + dy - 32) & lower_window
        x = centre + direction * dx & WIDTH - 1
        if is_shaded:
            upper &= shade_at(x)
            lower &= shade_at(x)
        if dx < rx:
            room = (wide - (dx + 1) * (dx + 1)) * tall
            next_dy: uint16 = dy
            while next_dy * next_dy * wide >= room:
                next_dy -= 1
            if not is_fill:
                # An outline is the column less what the next one covers, or else just its ends.
                inner = next_dy if next_dy < dy else dy - 1
                upper &= ~rows_between(top - inner, bottom + inner)
                lower &= ~rows_between(top - inner - 32, bottom + inner - 32)
            dy = next_dy
        if color != INVERT:
            picture[2 * x] |= upper
            picture[2 * x + 1] |= lower
        if color != INK:
            picture[2 * x] ^= upper
            picture[2 * x + 1] ^= lower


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
            for top, bottom in spans:
                paint_box(x, screen_y(top), x + 1, screen_y(bottom), color, is_fill)
        dx, dy = dx + 1, next_dy
