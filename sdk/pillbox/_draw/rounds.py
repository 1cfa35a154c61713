"""Circles, ellipses and rounded rectangles, which are all made of the quarters of an ellipse.

A pixel at dx, dy from a quarter's centre is inside if dx² / (rx² + rx) + dy² / (ry² + ry) < 1.
The outline is the inside pixels that have an outside one above, below or beside them.
"""

from pillbox import compiled
from pillbox._draw import canvas
from pillbox._draw.boxes import paint_box
from pillbox._draw.canvas import INK, WIDTH, floored, rows_between, screen_x, screen_y, whole
from pillbox._draw.lines import far

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color
    from pillbox.machine_types import Number, int16, uint8, uint16, uint32

_OUT_OF_SIGHT = 20_000  # a centre that is further off the screen makes no difference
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
    _oval(x, y, r, r, color, False)


@compiled
def fill_circle(x: int | float, y: int | float, r: int | float, color: "Color" = INK) -> None:
    """Fill a circle of radius `r` round `x`, `y`, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_circle(64, 32, 20)
        screen.fill_circle(74, 26, 16, screen.PAPER)
    """
    _oval(x, y, r, r, color, True)


@compiled
def ellipse(
    x: int | float, y: int | float, rx: int | float, ry: int | float, color: "Color" = INK
) -> None:
    """Draw the outline of an ellipse round `x`, `y` in `color`, with radii `rx` across, `ry` down.

    One with a radius of over 16,000 is slow, and allocates memory.

    Example:
        screen.ellipse(64, 32, 50, 16)
    """
    _oval(x, y, rx, ry, color, False)


@compiled
def fill_ellipse(
    x: int | float, y: int | float, rx: int | float, ry: int | float, color: "Color" = INK
) -> None:
    """Fill an ellipse round `x`, `y` in `color`, with radii `rx` across and `ry` down.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.pattern(8)
        screen.fill_ellipse(64, 48, 30, 6)
    """
    _oval(x, y, rx, ry, color, True)


@compiled
def round_rect(
    x: int | float,
    y: int | float,
    w: int | float,
    h: int | float,
    r: int | float,
    color: "Color" = INK,
) -> None:
    """Like `rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, align="center")
    """
    _round_rect(x, y, w, h, r, color, False)


@compiled
def fill_round_rect(
    x: int | float,
    y: int | float,
    w: int | float,
    h: int | float,
    r: int | float,
    color: "Color" = INK,
) -> None:
    """Like `fill_rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.fill_round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, screen.PAPER, align="center")
    """
    _round_rect(x, y, w, h, r, color, True)


@compiled
def _oval(
    x: "Number", y: "Number", rx: "Number", ry: "Number", color: "Color", is_fill: bool
) -> None:
    across, down, color = whole(rx), whole(ry), canvas.valid_color(color)
    if across > _LARGEST or down > _LARGEST:
        far().quarters((x, y, x, y, rx, ry), color, is_fill)
    elif across >= 0 and down >= 0:
        column, row = _near(screen_x(x)), _near(screen_y(y))
        _quarters(column, row, column, row, across, down, color, is_fill)


@compiled
def _round_rect(
    from_x: "Number",
    from_y: "Number",
    width: "Number",
    height: "Number",
    radius: "Number",
    color: "Color",
    fill: bool,
) -> None:
    x, y = floored(from_x), floored(from_y)
    w, h, r = floored(width), floored(height), floored(radius)
    largest, color = min(w, h) - 1 >> 1, canvas.valid_color(color)
    if largest < 0:
        return
    r = min(max(r, 0), largest)
    x0, y0, x1, y1 = x + r, y + r, x + w - 1 - r, y + h - 1 - r
    left, right = _near(screen_x(x0)), _near(screen_x(x1))
    if r > _LARGEST:
        far().quarters((x0, y0, x1, y1, r, r), color, fill)
    else:
        upper, lower = _near(screen_y(y0)), _near(screen_y(y1))
        _quarters(left, upper, right, lower, r, r, color, fill)
    top, bottom = _near(screen_y(y)), _near(screen_y(y + h))
    if fill or h == 1:
        paint_box(left + 1, top, right, bottom, color, fill)
    else:
        paint_box(left + 1, top, right, top + 1, color, False)
        paint_box(left + 1, bottom - 1, right, bottom, color, False)


@compiled
def _near(place: int) -> "int16":
    return min(max(place, -_OUT_OF_SIGHT), _OUT_OF_SIGHT)


@compiled
def _quarters(
    left: "int16",
    top: "int16",
    right: "int16",
    bottom: "int16",
    rx: "uint16",
    ry: "uint16",
    color: "uint8",
    is_fill: bool,
) -> None:
    """Paint the quarters round the corners of a box, and nothing between the left and the right."""
    assert rx <= _LARGEST and ry <= _LARGEST
    clip_left, clip_top, clip_right, clip_bottom = canvas.clipped(0, 0, WIDTH, canvas.HEIGHT)
    # Only the distances from the centres at which a column can show.
    first, last = max(0, left - WIDTH, -right), min(rx, max(left, WIDTH - right))
    wide, tall = rx * rx + rx or 1, ry * ry + ry or 1
    is_shaded = is_fill and canvas.shading[canvas.IS_SHADED] != 0
    dy: uint16 = ry
    upper = lower = 0
    for dx in range(first, last + 1):
        room, was = (wide - dx * dx) * tall, dy
        while dy > 0 and dy * dy * wide >= room:
            dy -= 1
        if dy != was or dx == first or not is_fill:
            high, low = max(top - dy, clip_top), min(bottom + 1 + dy, clip_bottom)
            upper, lower = rows_between(high, low), rows_between(high - 32, low - 32)
        if not is_fill and dx < rx:
            # An outline is the column less what the next one covers, or else just its ends.
            inner: int16 = dy - 1
            while inner > 0 and inner * inner * wide >= (wide - (dx + 1) * (dx + 1)) * tall:
                inner -= 1
            upper &= ~rows_between(top - inner, bottom + 1 + inner)
            lower &= ~rows_between(top - inner - 32, bottom + inner - 31)
        if clip_left <= left - dx < clip_right:
            _paint_column(left - dx, upper, lower, color, is_shaded)
        if clip_left <= right + dx < clip_right and right + dx != left:
            _paint_column(right + dx, upper, lower, color, is_shaded)


@compiled
def _paint_column(x: int, upper: "uint32", lower: "uint32", color: "uint8", shaded: bool) -> None:
    shade = canvas.shade_at(x) if shaded else canvas.ALL_ROWS
    canvas.paint(2 * x, upper & shade, color)
    canvas.paint(2 * x + 1, lower & shade, color)
