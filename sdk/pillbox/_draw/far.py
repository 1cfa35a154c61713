"""Lines and curves that are too large for machine integers. It loads at first use, and is slow."""

from pillbox._draw.boxes import paint_box
from pillbox._draw.canvas import HEIGHT, WIDTH, floored, screen_x, screen_y
from pillbox._draw.lines import stroke

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Integer


def line(x0: "Integer", y0: "Integer", x1: "Integer", y1: "Integer", color: int) -> None:
    """As `lines.stroke`, a pixel at a time."""
    is_steep = abs(y1 - y0) > abs(x1 - x0)
    (a0, b0), (a1, b1) = sorted(((y0, x0), (y1, x1)) if is_steep else ((x0, y0), (x1, y1)))
    length, rise, first = max(a1 - a0, 1), b1 - b0, -(screen_y(0) if is_steep else screen_x(0))
    at_zero = b0 * length + (length >> 1) - a0 * rise
    for a in range(first, first + (HEIGHT if is_steep else WIDTH)):
        if a0 <= a <= a1:
            b = (at_zero + a * rise) // length
            x, y = (b, a) if is_steep else (a, b)
            stroke(x, y, x, y, color)


def quarters(shape: "tuple[float, ...]", color: int, is_fill: bool) -> None:
    """As `rounds._quarters`, for the corners of a box and then the two radii."""
    x0, y0, x1, y1, rx, ry = map(floored, shape)
    if rx < 0 or ry < 0:
        return
    wide, tall = rx * rx + rx or 1, ry * ry + ry or 1

    def reach(dx: int, root: int) -> int:
        """By Newton's square root, from `root` down."""
        square = ((wide - dx * dx) * tall - 1) // wide
        while root * root > square >= 0:
            root = (root + square // root) >> 1
        return root

    camera = -screen_x(0)
    first = max(0, x0 - camera - WIDTH, camera - x1)
    last = min(rx, max(x0 - camera, camera + WIDTH - x1))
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
