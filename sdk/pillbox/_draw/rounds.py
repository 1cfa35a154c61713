"""Circles, ellipses and rounded rectangles: four quarters of an ellipse, pulled apart or not.

A pixel at dx, dy from a quarter's centre is inside if dx² / (rx² + rx) + dy² / (ry² + ry) < 1.
The outline is the inside pixels that have an outside one above, below or beside them.
"""

from micropython import const

from pillbox._draw import huge
from pillbox._draw.boxes import any_box
from pillbox._draw.canvas import INK, floored, whole, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, ptr32, uint

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PATTERNED = const(6)
_PATTERN = const(7)
_PICTURE = const(25 * 4)
_INK = const(1)
_INVERT = const(2)

_LARGEST_CIRCLE = const(16_000)
_LARGEST_ELLIPSE = const(1000)


@micropython.native
def circle(x: float, y: float, r: float, color: int = INK) -> None:
    """Draw the outline of a circle of radius `r` round `x`, `y`, in `color`.

    It is `2 * r + 1` pixels across, so a radius of 0 is one pixel. One with a radius of over 16,000
    is slow, and allocates memory.

    Example:
        for r in range(4, 32, 5):
            screen.circle(64, 32, r)
    """
    if not (
        x + 0 is x and y + 0 is y and r + 0 is r and _quarters(words, r, r, x, y, x, y, color, 1)
    ):
        _rounded(x, y, x, y, r, r, color, 1)


@micropython.native
def fill_circle(x: float, y: float, r: float, color: int = INK) -> None:
    """Fill a circle of radius `r` round `x`, `y`, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_circle(64, 32, 20)
        screen.fill_circle(74, 26, 16, screen.PAPER)
    """
    if not (
        x + 0 is x and y + 0 is y and r + 0 is r and _quarters(words, r, r, x, y, x, y, color, 0)
    ):
        _rounded(x, y, x, y, r, r, color, 0)


@micropython.native
def ellipse(x: float, y: float, rx: float, ry: float, color: int = INK) -> None:
    """Draw the outline of an ellipse round `x`, `y` in `color`, with radii `rx` across, `ry` down.

    One with a radius of over 1,000 is slow, and allocates memory.

    Example:
        screen.ellipse(64, 32, 50, 16)
    """
    _rounded(x, y, x, y, rx, ry, color, 1)


@micropython.native
def fill_ellipse(x: float, y: float, rx: float, ry: float, color: int = INK) -> None:
    """Fill an ellipse round `x`, `y` in `color`, with radii `rx` across and `ry` down.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.pattern(8)
        screen.fill_ellipse(64, 48, 30, 6)
    """
    _rounded(x, y, x, y, rx, ry, color, 0)


@micropython.native
def round_rect(x: float, y: float, w: float, h: float, r: float, color: int = INK) -> None:
    """Like `rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, align="center")
    """
    _round_box(x, y, w, h, r, color, 1)


@micropython.native
def fill_round_rect(x: float, y: float, w: float, h: float, r: float, color: int = INK) -> None:
    """Like `fill_rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.fill_round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, screen.PAPER, align="center")
    """
    _round_box(x, y, w, h, r, color, 0)


@micropython.native
def _round_box(x: float, y: float, w: float, h: float, r: float, color: int, hollow: int) -> None:
    x = floored(x)
    y = floored(y)
    w = floored(w)
    h = floored(h)
    if w > 0 and h > 0:
        r = _fitted(floored(r), w if w < h else h)
        left = x + r
        right = x + w - 1 - r
        last = y + h - 1
        _rounded(left, y + r, right, last - r, r, r, color, hollow)
        any_box(left + 1, y, right - left - 1, 1 if hollow else h, color, hollow)
        if hollow and h > 1:
            any_box(left + 1, last, right - left - 1, 1, color, hollow)


def _fitted(radius: int, size: int) -> int:
    return 0 if radius < 0 else radius if 2 * radius < size else (size - 1) >> 1


@micropython.native
def _rounded(
    x0: float, y0: float, x1: float, y1: float, rx: float, ry: float, color: int, hollow: int
) -> None:
    """Like `_quarters`, for floats and for integers of any size."""
    w = whole
    if not _quarters(words, w(ry), w(rx), w(x0), w(y0), w(x1), w(y1), color, hollow):
        huge.quarters((x0, y0, x1, y1, rx, ry), color, hollow)


@micropython.viper
def _quarters(
    column: ptr32, dy: int, rx: int, x0: int, y0: int, x1: int, y1: int, color: int, hollow: int
) -> bool:
    """Paint the quarters with radii `rx`, `dy` round the corners of a box, and none between them.

    The result is False, with nothing painted, if they are too large for 32 bits.
    """
    if dy | rx < 0:
        return True
    weight_x = weight_y = 1
    if dy ^ rx:
        weight_y = (rx + 1) * rx or 1
        weight_x = (dy + 1) * dy or 1
    if (dy if dy > rx else rx) > (_LARGEST_ELLIPSE if dy ^ rx else _LARGEST_CIRCLE):
        return False
    canvas = column
    x0 -= column[_CAMERA_X]
    x1 -= column[_CAMERA_X]
    y0 -= column[_CAMERA_Y]
    y1 = y1 + 1 - column[_CAMERA_Y]
    left = column[_LEFT]
    right = column[_RIGHT]
    clip_top = column[_TOP]
    clip_bottom = column[_BOTTOM]
    patterned = 0 if hollow else column[_PATTERNED]
    easy = False
    if color == _INK and not patterned and x0 >= left + rx and x1 < right - rx:
        easy = True
    dx = 0
    count = rx + 1
    if not easy:
        # Only the distances from the centres at which a column can show.
        if x0 >= right:
            dx = x0 - right + 1
        if x1 < left:
            dx = left - x1
        end = right - x1 if right - x1 > x0 - left else x0 - left + 1
        if end < count:
            count = end
        if count <= dx:
            return True
        if dy ^ rx:
            dx = 0  # jumping ahead would overflow
        count -= dx
    # The pixel at dx, dy is inside while there is room: see the top of this file.
    room = (dy or 1) * weight_y - dx * dx
    stale = 1
    upper = lower = uint(0)
    while count:
        while room <= 0:
            room = (dy + dy - 1) * weight_y + room
            dy -= 1
            stale = 1
        room = (-1 - dx - dx) * weight_x + room
        if stale:
            stale = hollow
            upper = lower = uint(0)
            # An outline is the filled column, less the part that its outer neighbour covers.
            again = hollow and dx ^ rx
            reach = dy
            while True:
                top = y0 - reach
                bottom = y1 + reach
                if top < clip_top:
                    top = clip_top
                if bottom > clip_bottom:
                    bottom = clip_bottom
                if top < bottom:
                    upper ^= (uint(1) << bottom) - (uint(1) << top)
                    if bottom >> 5:
                        lower ^= uint(-1) >> (64 - bottom) ^ uint(-1) >> (64 - top)
                if not again:
                    break
                again = 0
                spare = room
                while True:
                    spare = (reach + reach - 1) * weight_y + spare
                    reach -= 1
                    if spare > 0 or reach <= 0:
                        break
        if easy:
            column = ptr32(int(canvas) + ((x0 - dx << 3) + _PICTURE))
            column[0] = column[0] | upper
            column[1] = column[1] | lower
            column = ptr32(int(canvas) + ((x1 + dx << 3) + _PICTURE))
            column[0] = column[0] | upper
            column[1] = column[1] | lower
        else:
            x = x0 - dx
            while True:
                if x >= left and x < right:
                    shade = uint(canvas[(x & 7) + _PATTERN] if patterned else -1)
                    column = ptr32(int(canvas) + ((x << 3) + _PICTURE))
                    if color ^ _INVERT:
                        column[0] = upper & shade | column[0]
                        column[1] = lower & shade | column[1]
                    if not color & ~_INVERT:
                        column[0] = upper & shade ^ column[0]
                        column[1] = lower & shade ^ column[1]
                if not x1 + dx - x:
                    break
                x = x1 + dx
        dx += 1
        count -= 1
    return True
