"""Triangles and polygons: their corners are placed on whole pixels, and joined by lines.

The filling is the outline, and each pixel that has an odd number of edges above it.
"""

from array import array

from micropython import const

from pillbox import compiled
from pillbox._arguments import FINITE, NUMBER, Kind, check
from pillbox._draw.canvas import (
    BOTTOM,
    HEIGHT,
    INK,
    INVERT,
    LEFT,
    RIGHT,
    TOP,
    X,
    Y,
    floored,
    origin,
    rows_between,
    screen_x,
    shade_at,
    stencil,
    valid_color,
    whole,
    words,
)
from pillbox._draw.fixed import fixed, sine, turn
from pillbox._draw.lines import stroke

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pillbox._draw.types import Color, Integer, Number
    from pillbox.machine_types import uint8, uint32

    Corners = Sequence[Sequence[float]]

# What machine integers can place. Corners are in 1,024ths of a pixel, and scales in 16,384ths.
_FARTHEST = const(1 << 26)
_LARGEST_SCALE = const(64 << 14)

_CORNERS = Kind("a list of (x, y) pairs", (list, tuple))
_CORNER = Kind("an (x, y) pair", (list, tuple), lambda corner: len(corner) == 2)

_xs = [0] * 16  # the corners in hand, of any size
_ys = [0] * 16
# A shape is gathered on a second picture, so that no pixel is inverted twice. It is blank between
# calls.
_sheet = array("I", bytes(4 * len(words)))


@compiled
def triangle(
    x0: int | float,
    y0: int | float,
    x1: int | float,
    y1: int | float,
    x2: int | float,
    y2: int | float,
    color: "Color" = INK,
) -> None:
    """Draw the outline of the triangle with these three corners, in `color`.

    Unlike three lines, it inverts no pixel twice. Its sides may be as long as for `line`. A game's
    first triangle or polygon takes a few frames, to load the code.

    Example:
        screen.triangle(64, 4, 20, 58, 110, 44)
    """
    _triangle(x0, y0, x1, y1, x2, y2, color, False)


@compiled
def fill_triangle(
    x0: int | float,
    y0: int | float,
    x1: int | float,
    y1: int | float,
    x2: int | float,
    y2: int | float,
    color: "Color" = INK,
) -> None:
    """Fill the triangle with these three corners, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched. One that is over 8,000 pixels across is
    slow, and allocates memory.

    Example:
        screen.fill_triangle(64, 4, 20, 58, 110, 44)
    """
    _triangle(x0, y0, x1, y1, x2, y2, color, True)


@compiled
def polygon(
    corners: "Corners",
    x: int | float = 0,
    y: int | float = 0,
    angle: int | float = 0,
    scale: int | float = 1,
    color: "Color" = INK,
) -> None:
    """Draw the closed outline through `corners`, a list of (x, y) pairs, in `color`.

    The shape is enlarged by `scale` and turned clockwise by `angle` degrees, both about its (0, 0),
    which is put at `x`, `y`. Each corner then goes to the nearest pixel. No pixel is inverted
    twice. One that is over 16,000 pixels across, or has a `scale` over 64, is slow and allocates.
    A game's first polygon or triangle takes a few frames, to load the code.

    Example:
        ship = [(6, 0), (-4, 4), (-2, 0), (-4, -4)]
        for step in range(4):
            screen.polygon(ship, 14 + 30 * step, 32, angle=-30 * step, scale=1 + step / 2)
    """
    _polygon(corners, x, y, angle, scale, color, False)


@compiled
def fill_polygon(
    corners: "Corners",
    x: int | float = 0,
    y: int | float = 0,
    angle: int | float = 0,
    scale: int | float = 1,
    color: "Color" = INK,
) -> None:
    """Fill what `polygon` outlines, the outline included, in `color`.

    It may have dents. Where its edges cross, an area that is enclosed twice is left out. Only the
    pixels of the current `pattern` are touched.

    Example:
        rock = [(9, 0), (5, 8), (-4, 7), (-3, 1), (-9, -3), (3, -9)]
        screen.fill_polygon(rock, 34, 32, scale=2)
        screen.pattern(6)
        screen.fill_polygon(rock, 90, 32, angle=100, scale=3)
    """
    _polygon(corners, x, y, angle, scale, color, True)


@compiled
def _triangle(
    x0: "Number",
    y0: "Number",
    x1: "Number",
    y1: "Number",
    x2: "Number",
    y2: "Number",
    color: "Color",
    is_fill: bool,
) -> None:
    _xs[0], _xs[1], _xs[2] = floored(x0), floored(x1), floored(x2)
    _ys[0], _ys[1], _ys[2] = floored(y0), floored(y1), floored(y2)
    _paint(3, valid_color(color), is_fill)


@compiled
def _polygon(
    corners: "Corners",
    x: "Number",
    y: "Number",
    angle: "Number",
    scale: "Number",
    color: "Color",
    is_fill: bool,
) -> None:
    if type(corners) is not list and type(corners) is not tuple:
        check(_CORNERS, "corners", corners)
    count, heading, zoom = len(corners), turn(angle), fixed(scale, 14)
    while len(_xs) < count:
        _xs.append(0)
        _ys.append(0)
    x, y = floored(x), floored(y)
    cos: int = zoom * sine(heading, 1) + 8192 >> 14
    sin: int = zoom * sine(heading, 0) + 8192 >> 14
    for at in range(count):
        corner = corners[at]
        if not _is_pair(corner):
            check(_CORNER, "corner", corner)
            check(NUMBER, "corner[0] corner[1]", *corner)
        across, down = fixed(corner[0], 10), fixed(corner[1], 10)
        is_near = abs(zoom) <= _LARGEST_SCALE
        if is_near and -_FARTHEST < across < _FARTHEST and -_FARTHEST < down < _FARTHEST:
            right: int = across * cos - down * sin + (1 << 23) >> 24
            below: int = across * sin + down * cos + (1 << 23) >> 24
            _xs[at], _ys[at] = x + right, y + below
        else:
            _xs[at], _ys[at] = _placed_far(corner, x, y, heading, scale)
    _paint(count, valid_color(color), is_fill)


@compiled
def _is_pair(corner: "Any") -> bool:
    """Of the usual types."""
    if (type(corner) is not tuple and type(corner) is not list) or len(corner) != 2:
        return False
    across, down = type(corner[0]), type(corner[1])
    return (across is int or across is float) and (down is int or down is float)


def _placed_far(
    corner: "Sequence[float]", x: int, y: int, heading: int, scale: float
) -> "tuple[int, int]":
    """The same in long integers."""
    check(FINITE, "scale", scale)
    across, down = (floored(each * 16384) * floored(scale * 16384) for each in corner)
    cos, sin, half = sine(heading, 1), sine(heading, 0), 1 << 41
    return x + (across * cos - down * sin + half >> 42), y + (
        across * sin + down * cos + half >> 42
    )


@compiled
def _paint(count: "uint32", color: "uint8", is_fill: bool) -> None:
    xs, ys, sheet = _xs, _ys, _sheet
    if is_fill:
        for at in range(count):
            last = at - 1 if at else count - 1
            _invert_below(xs[last], ys[last], xs[at], ys[at])
    needs_sheet = is_fill or color == INVERT
    for at in range(count):
        last = at - 1 if at else count - 1
        stroke(
            sheet if needs_sheet else words,
            xs[last],
            ys[last],
            xs[at],
            ys[at],
            INK if needs_sheet else color,
        )
    if needs_sheet:
        _transfer(color, is_fill)


@compiled
def _transfer(color: "uint8", is_fill: bool) -> None:
    """Paint the sheet's ink, and wipe it from there."""
    picture, sheet = words, _sheet
    upper_window = rows_between(stencil[TOP], stencil[BOTTOM])
    lower_window = rows_between(stencil[TOP] - 32, stencil[BOTTOM] - 32)
    for at in range(2 * stencil[LEFT], 2 * stencil[RIGHT]):
        if bits := sheet[at]:
            sheet[at] = 0
            bits &= lower_window if at & 1 else upper_window
            if is_fill:
                bits &= shade_at(at >> 1)
            if color != INVERT:
                picture[at] |= bits
            if color != INK:
                picture[at] ^= bits


@compiled
def _invert_below(x0: "Integer", y0: "Integer", x1: "Integer", y1: "Integer") -> None:
    """Invert the sheet below an edge, in all its columns but the rightmost."""
    if x0 > x1:
        x0, y0, x1, y1 = x1, y1, x0, y0
    sheet, across, down = _sheet, x1 - x0, y1 - y0
    first, end = max(screen_x(x0), stencil[LEFT]), min(screen_x(x1), stencil[RIGHT])
    if first >= end:
        return
    height = (y0 + 1 - origin[Y]) * across + (first + origin[X] - x0) * down  # times `across`
    for x in range(first, end):
        row = whole(height // across)
        if row < HEIGHT:
            sheet[2 * x] ^= rows_between(row, 32)
            sheet[2 * x + 1] ^= rows_between(max(row, 0) - 32, 32)
        height += down
