"""Triangles and polygons: their corners are placed on whole pixels, and joined by lines.

The filling is the outline, and each pixel that has an odd number of edges above it.
"""

from pillbox import compiled
from pillbox._draw import canvas
from pillbox._draw.canvas import HEIGHT, INK, INVERT, WIDTH, floored, screen_x
from pillbox._draw.lines import ON_SHEET, sheet, stroke

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color, Integer
    from pillbox.machine_types import uint24

xs = [0] * 16  # the corners in hand, of any size
ys = [0] * 16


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
    xs[0], xs[1], xs[2] = floored(x0), floored(x1), floored(x2)
    ys[0], ys[1], ys[2] = floored(y0), floored(y1), floored(y2)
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
    xs[0], xs[1], xs[2] = floored(x0), floored(x1), floored(x2)
    ys[0], ys[1], ys[2] = floored(y0), floored(y1), floored(y2)
    paint(3, color, True)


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
