"""Triangles and polygons: their corners are placed on whole pixels, and joined by lines.

The filling is the outline, and each pixel that has an odd number of edges above it. The calls that
turn and scale are here too, but their code is in `turned`, which loads at first use.
"""

from pillbox import compiled
from pillbox._draw import canvas
from pillbox._draw.canvas import HEIGHT, INK, INVERT, WIDTH, floored, screen_x
from pillbox._draw.lines import ON_SHEET, sheet, stroke

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pillbox._draw.sprites import Sprite
    from pillbox._draw.types import Color, Corners, Flag, Integer
    from pillbox.machine_types import Number, uint24

xs = [0] * 16  # the corners in hand, of any size
ys = [0] * 16
_turned: "Any" = None


def _load() -> "Any":
    global _turned
    from pillbox._draw import turned as _turned

    return _turned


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

    Unlike three lines, it inverts no pixel twice. Its sides may be as long as for `line`.

    Example:
        screen.triangle(64, 4, 20, 58, 110, 44)
    """
    _set_corner(0, x0, y0)
    _set_corner(1, x1, y1)
    _set_corner(2, x2, y2)
    paint(3, color, False)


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
    _set_corner(0, x0, y0)
    _set_corner(1, x1, y1)
    _set_corner(2, x2, y2)
    paint(3, color, True)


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
    A game's first polygon or turned sprite takes about a frame, to load the code.

    Example:
        ship = [(6, 0), (-4, 4), (-2, 0), (-4, -4)]
        for step in range(4):
            screen.polygon(ship, 14 + 30 * step, 32, angle=-30 * step, scale=1 + step / 2)
    """
    (_turned or _load()).polygon(corners, x, y, angle, scale, color, False)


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
    (_turned or _load()).polygon(corners, x, y, angle, scale, color, True)


@compiled
def turned_sprite(
    sprite: "Sprite",
    x: int | float,
    y: int | float,
    angle: int | float = 0,
    scale: int | float = 1,
    frame: int | float = 0,
    flip_x: "Flag" = False,
    color: "Color | None" = None,
) -> None:
    """Draw a `sprite` with its middle at `x`, `y`, turned clockwise by `angle` degrees.

    `scale` enlarges it, at most 256 times; at 0 or less nothing is drawn. `frame`, `flip_x` and
    `color` are as for `sprite`, which is over ten times as quick. For many of one picture, make the
    frames once with `paint.transformed`. The sprite may have up to 4,096 pixels along a side.

    Example:
        hero = assets.sprite("hero")
        for step in range(4):
            screen.turned_sprite(hero, 10 + 32 * step, 32, angle=20 * step, scale=1 + step)
    """
    (_turned or _load()).sprite(sprite, x, y, angle, scale, frame, flip_x, color)


@compiled
def _set_corner(at: "uint24", x: "Number", y: "Number") -> None:
    xs[at], ys[at] = floored(x), floored(y)


@compiled
def paint(count: "uint24", color: "Color", is_fill: bool) -> None:
    """The shape whose corners are the first of `xs` and `ys`."""
    color = canvas.valid_color(color)
    needs_sheet = is_fill or color == INVERT
    for at in range(count if is_fill else 0):
        last = (at or count) - 1
        _invert_below(xs[last], ys[last], xs[at], ys[at])
    for at in range(count):
        last = (at or count) - 1
        stroke(xs[last], ys[last], xs[at], ys[at], ON_SHEET if needs_sheet else color)
    for half in range(2 if needs_sheet else 0):
        window = canvas.shown_rows(half, 0, HEIGHT)
        for x in range(WIDTH):
            if rows := sheet[2 * x + half]:
                sheet[2 * x + half] = 0
                rows &= window & canvas.shade_at(x) if is_fill else window
                canvas.paint(2 * x + half, rows, color)


@compiled
def _invert_below(x0: "Integer", y0: "Integer", x1: "Integer", y1: "Integer") -> None:
    """Invert the sheet below an edge, in all its columns but the rightmost."""
    if x0 > x1:
        x0, y0, x1, y1 = x1, y1, x0, y0
    left, _, right, _ = canvas.clipped(screen_x(x0), 0, screen_x(x1), 0)
    across, down, camera = x1 - x0, y1 - y0, -screen_x(0)
    for x in range(left, right):
        row = canvas.screen_y(y0 + (x + camera - x0) * down // across) + 1
        sheet[2 * x] ^= canvas.rows_between(row, 32)
        sheet[2 * x + 1] ^= canvas.rows_between(row - 32, 32)
