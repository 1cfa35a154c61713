"""Circles, ellipses and rounded rectangles: four quarters of an ellipse, pulled apart or not.

A pixel at dx, dy from a quarter's centre is inside if dx² / (rx² + rx) + dy² / (ry² + ry) < 1.
The outline is the inside pixels that have an outside one above, below or beside them.
"""

from array import array
from math import floor

from micropython import const

from pillbox._arguments import NUMBER, check
from pillbox._draw.boxes import fill_rect, rect
from pillbox._draw.canvas import CANVAS, INK, floored, pinned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, object, ptr32, uint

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
_RAW = const(1)

_LARGEST_CIRCLE = const(16_000)
_LARGEST_ELLIPSE = const(1000)

# Small circles are kept ready. Word `r * (r + 1) / 2 + dx` is a column, with its top row in bit 0.
_SMALL = const(16)
_DISCS = pinned(array("I", bytes(2 * _SMALL * (_SMALL + 1))))
_RINGS = pinned(array("I", bytes(2 * _SMALL * (_SMALL + 1))))


@micropython.native
def circle(x: float, y: float, r: float, color: int = INK) -> None:
    """Draw the outline of a circle of radius `r` round `x`, `y`, in `color`.

    It is `2 * r + 1` pixels across, so a radius of 0 is one pixel. One with a radius of over 16,000
    is slow, and allocates memory.

    Example:
        for r in range(4, 32, 5):
            screen.circle(64, 32, r)
    """
    try:
        if not _stamp(CANVAS, color, x, y, r, _RINGS):
            _quarters(CANVAS, color, x, y, r, r, 0, 0, 1)
    except Exception:
        _slowly(color, 1, "x y r", x, y, r, r, 0, 0)


@micropython.native
def fill_circle(x: float, y: float, r: float, color: int = INK) -> None:
    """Fill a circle of radius `r` round `x`, `y`, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_circle(64, 32, 20)
        screen.fill_circle(74, 26, 16, screen.PAPER)
    """
    try:
        if not _stamp(CANVAS, color, x, y, r, _DISCS):
            _quarters(CANVAS, color, x, y, r, r, 0, 0, 0)
    except Exception:
        _slowly(color, 0, "x y r", x, y, r, r, 0, 0)


@micropython.native
def ellipse(x: float, y: float, rx: float, ry: float, color: int = INK) -> None:
    """Draw the outline of an ellipse round `x`, `y` in `color`, with radii `rx` across, `ry` down.

    One with a radius of over 1,000 is slow, and allocates memory.

    Example:
        screen.ellipse(64, 32, 50, 16)
    """
    try:
        _quarters(CANVAS, color, x, y, rx, ry, 0, 0, 1)
    except Exception:
        _slowly(color, 1, "x y rx ry", x, y, rx, ry, 0, 0)


@micropython.native
def fill_ellipse(x: float, y: float, rx: float, ry: float, color: int = INK) -> None:
    """Fill an ellipse round `x`, `y` in `color`, with radii `rx` across and `ry` down.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.pattern(8)
        screen.fill_ellipse(64, 48, 30, 6)
    """
    try:
        _quarters(CANVAS, color, x, y, rx, ry, 0, 0, 0)
    except Exception:
        _slowly(color, 0, "x y rx ry", x, y, rx, ry, 0, 0)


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
    try:
        x = floored(x)
        y = floored(y)
        w = floored(w)
        h = floored(h)
        r = floored(r)
    except Exception as error:
        check(NUMBER, "x y w h r", x, y, w, h, r)
        raise error
    if w <= 0 or h <= 0:
        return
    size = w if w < h else h
    r = 0 if r < 0 else r if r + r < size else size - 1 >> 1
    wide = w - 1 - r - r
    tall = h - 1 - r - r
    x += r
    try:
        _quarters(CANVAS, color, x, y + r, r, r, wide, tall, hollow)
    except Exception:
        _slowly(color, hollow, "x y r", x, y + r, r, r, wide, tall)
    if not hollow:
        fill_rect(x + 1, y, wide - 1, h, color)
        return
    rect(x + 1, y, wide - 1, 1, color)
    if h > 1:
        rect(x + 1, y + h - 1, wide - 1, 1, color)


def _slowly(color: int, hollow: int, names: str, *shape: float) -> None:
    from pillbox._draw import huge

    huge.quarters(shape, names, color, hollow)


@micropython.viper
def _prepare(discs: ptr32, rings: ptr32) -> object:
    for r in range(_SMALL):
        outer = dy = 0
        for dx in range(r, -1, -1):
            while dx * dx + (dy + 1) * (dy + 1) < r * r + r:
                dy += 1
            bits = (2 << dy + dy) - 1 << r - dy
            discs[(r * r + r >> 1) + dx] = bits
            rings[(r * r + r >> 1) + dx] = outer & bits << 1 & bits >> 1 ^ bits
            outer = bits
    return None


_prepare(_DISCS, _RINGS)


@micropython.viper
def _stamp(
    column: ptr32, bits: int, given_x: object, given_y: object, given_r: object, ready: ptr32
) -> bool:
    """Paint a small, plain circle, or else return False. `bits` comes as the colour."""
    x = given_x if _RAW else 0
    y = given_y if _RAW else 0
    r = given_r if _RAW else 0
    if not x & y & r & 1:
        round_down = floor
        x = x if x & 1 else round_down(given_x) if _RAW else 0
        y = y if y & 1 else round_down(given_y) if _RAW else 0
        r = r if r & 1 else round_down(given_r) if _RAW else 0
        if not x & y & r & 1:
            raise ValueError
    r >>= 1
    x = (x >> 1) - column[_CAMERA_X] - r
    y = (y >> 1) - column[_CAMERA_Y] - r
    beside = x - column[_LEFT] | column[_RIGHT] - 1 - x - r - r
    if beside >> 31 | r >> 4 | bits >> 1 | column[_PATTERNED]:
        return False
    canvas = column
    flips = bits - _INK
    row = y if y > column[_TOP] else column[_TOP]
    bottom = y + r + r + 1 if y + r + r < column[_BOTTOM] else column[_BOTTOM]
    # Each turn takes the rows that lie in one word of the picture.
    while row < bottom:
        half = row & 32
        up = row - y
        down = row & 31
        window = (1 << bottom - half) - 1
        row = half + 32
        column = ptr32(int(canvas) + ((x << 3) + (half >> 3) + _PICTURE))
        mirror = ptr32(int(column) + (r << 4))
        source = ptr32(int(ready) + ((r * r + r << 1) - 4))
        count = r + 1
        while count:
            bits = source[count] >> up << down & window
            if flips:
                bits = ~bits
                column[0] = bits & column[0]
                mirror[0] = mirror[0] & bits
            else:
                column[0] = bits | column[0]
                mirror[0] = mirror[0] | bits
            column = ptr32(int(column) + 8)
            mirror = ptr32(int(mirror) - 8)
            count -= 1
    return True


@micropython.viper
def _quarters(
    column: ptr32,
    room: int,
    given_x: object,
    given_y: object,
    given_rx: object,
    given_ry: object,
    given_wide: object,
    given_tall: object,
    hollow: int,
) -> object:
    """Paint the quarters round the corners of a box, and nothing between the left and the right.

    The box is `wide` and `tall` from corner to corner, and at `x`, `y`. `room` comes as the colour.
    """
    color = room
    x = given_x if _RAW else 0
    y = given_y if _RAW else 0
    rx = given_rx if _RAW else 0
    ry = given_ry if _RAW else 0
    if not x & y & rx & ry & 1:
        round_down = floor
        x = x if x & 1 else round_down(given_x) if _RAW else 0
        y = y if y & 1 else round_down(given_y) if _RAW else 0
        rx = rx if rx & 1 else round_down(given_rx) if _RAW else 0
        ry = ry if ry & 1 else round_down(given_ry) if _RAW else 0
        if not x & y & rx & ry & 1:
            raise ValueError
    wide = given_wide if _RAW else 0
    tall = given_tall if _RAW else 0
    if not wide & tall & 1 or uint(room) > uint(_INVERT):
        raise ValueError
    rx >>= 1
    dy = ry >> 1
    if (rx | dy) < 0:
        return None
    weight_x = weight_y = 1
    if rx ^ dy:
        if rx > _LARGEST_ELLIPSE or dy > _LARGEST_ELLIPSE:
            raise ValueError
        weight_y = (rx + 1) * rx or 1
        weight_x = (dy + 1) * dy or 1
    elif rx > _LARGEST_CIRCLE:
        raise ValueError
    canvas = column
    x0 = (x >> 1) - column[_CAMERA_X]
    y0 = (y >> 1) - column[_CAMERA_Y]
    if x0 - rx >= 128 or y0 - dy >= 64:
        return None
    x1 = (wide >> 1) + x0
    y1 = (tall >> 1) + y0 + 1
    left = column[_LEFT]
    right = column[_RIGHT]
    clip_top = column[_TOP]
    clip_bottom = column[_BOTTOM]
    patterned = 0 if hollow else column[_PATTERNED]
    dx = 0
    count = rx + 1
    awkward = (x0 - rx - left | right - count - x1) >> 31 | color - _INK | patterned
    if awkward:
        # Only the distances from the centres at which a column can show.
        if x0 >= right:
            dx = x0 - right + 1
        if x1 < left:
            dx = left - x1
        end = right - x1 if right - x1 > x0 - left else x0 - left + 1
        if end < count:
            count = end
        if count <= dx:
            return None
        if dy ^ rx:
            dx = 0  # jumping ahead would overflow
        count -= dx

    # The pixel at dx, dy is inside while there is room: see the top of this file.
    room = (dy or 1) * weight_y - dx * dx
    while room <= 0:
        room = (dy + dy - 1) * weight_y + room
        dy -= 1
    top = y0 - dy if y0 - dy > clip_top else clip_top
    bottom = y1 + dy if y1 + dy < clip_bottom else clip_bottom
    if top >= bottom:
        return None
    next_upper = (uint(1) << bottom) - (uint(1) << top)
    next_lower = uint(-1) >> 64 - bottom ^ uint(-1) >> 64 - top

    # Each turn paints the columns at dx, having first measured the next ones out. An outline is
    # the filled column less what that neighbour covers, or else just its two ends.
    while count:
        upper = next_upper
        lower = next_lower
        room = (-1 - dx - dx) * weight_x + room
        if room > 0:
            if hollow and dx ^ rx:
                first = top if top == y0 - dy else -1
                last = bottom - 1 if bottom == y1 + dy else -1
                upper = uint(1) << first | uint(1) << last
                lower = uint(1) << first - 32 | uint(1) << last - 32
        elif dx ^ rx:
            while room <= 0:
                room = (dy + dy - 1) * weight_y + room
                dy -= 1
            if y0 - dy > top:
                top = y0 - dy
            if y1 + dy < bottom:
                bottom = y1 + dy
            if top < bottom:
                next_upper = (uint(1) << bottom) - (uint(1) << top)
                next_lower = uint(-1) >> 64 - bottom ^ uint(-1) >> 64 - top
            else:  # the rest is above or below the clip rectangle
                next_upper = next_lower = uint(0)
                count = 1
            if hollow:
                upper ^= next_upper
                lower ^= next_lower
        if awkward:
            x = x0 - dx
            while True:
                if x >= left and x < right:
                    shade = uint(canvas[(x & 7) + _PATTERN] if patterned else -1)
                    column = ptr32(int(canvas) + ((x << 3) + _PICTURE))
                    if color ^ _INVERT:
                        column[0] = upper & shade | column[0]
                        column[1] = lower & shade | column[1]
                    if color ^ _INK:
                        column[0] = upper & shade ^ column[0]
                        column[1] = lower & shade ^ column[1]
                if not x1 + dx - x:
                    break
                x = x1 + dx
        else:
            column = ptr32(int(canvas) + ((x0 - dx << 3) + _PICTURE))
            column[0] = column[0] | upper
            column[1] = column[1] | lower
            column = ptr32(int(canvas) + ((x1 + dx << 3) + _PICTURE))
            column[0] = column[0] | upper
            column[1] = column[1] | lower
        dx += 1
        count -= 1
    return None
