"""Circles, ellipses and rounded rectangles: four quarters of an ellipse, pulled apart or not.

A pixel at dx, dy from a quarter's centre is inside if dx² / (rx² + rx) + dy² / (ry² + ry) < 1.
The outline is the inside pixels that have an outside one above, below or beside them.
"""

import micropython
from micropython import const

from pillbox.screen import _any_box, _floor, _frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import ptr32, uint

# The canvas, as in _raster.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PATTERNED = const(6)
_PATTERN = const(7)
_PICTURE = const(25 * 4)
_PAPER = const(0)
_INK = const(1)
_INVERT = const(2)

_LARGEST = const(1 << 14)


@micropython.viper
def _quarters(
    column: ptr32,
    canvas: ptr32,
    x: int,
    y: int,
    apart_x: int,
    apart_y: int,
    rx: int,
    ry: int,
    color: int,
    hollow: int,
) -> bool:
    """Paint the columns of the quarters. The result is False if they are too large for 32 bits."""
    if rx < 0 or ry < 0:
        return True
    if rx | ry >= _LARGEST:
        return False
    room = (rx + 1) * rx or 1
    weight_x = weight_y = 1
    if rx != ry:
        if (rx + 1) * (ry + 1) > 2 * _LARGEST:
            return False
        weight_y = room
        weight_x = (ry + 1) * ry or 1
        room *= weight_x
    x -= canvas[_CAMERA_X]
    y -= canvas[_CAMERA_Y]
    left = canvas[_LEFT]
    right = canvas[_RIGHT]
    # Only the distances from the centre at which a column can show.
    dx = x - right + 1
    if dx < 0:
        dx = left - x - apart_x
        if dx < 0:
            dx = 0
    last = right - 1 - x - apart_x
    if last < x - left:
        last = x - left
    if last > rx:
        last = rx
    cover = uint(0 if color == _INVERT else -1)
    flip = uint(-1 if color == _INVERT or color == _PAPER else 0)
    patterned = 0 if hollow else canvas[_PATTERNED]
    fancy = patterned | int(flip)
    dy = ry
    while dx <= last:
        while (dy * dy * weight_y) + (dx * dx * weight_x) >= room:
            dy -= 1
        top = y - dy
        bottom = y + apart_y + dy + 1
        upper = lower = uint(0)
        # An outline is the filled column, less the part that its outer neighbour covers.
        spans = 2 if hollow and dx < rx else 1
        while True:
            if top < canvas[_TOP]:
                top = canvas[_TOP]
            if bottom > canvas[_BOTTOM]:
                bottom = canvas[_BOTTOM]
            if top < bottom:
                upper ^= (uint(1) << bottom) - (uint(1) << top)
                if bottom > 32:
                    lower ^= uint(-1) >> (64 - bottom) ^ uint(-1) >> (64 - top)
            spans -= 1
            if not spans:
                break
            inner = dy - 1
            while inner > 0 and inner * inner * weight_y + (dx + 1) * (dx + 1) * weight_x >= room:
                inner -= 1
            top = y - inner
            bottom = y + apart_y + inner + 1
        at = x - dx
        mirror = x + apart_x + dx
        while True:
            if at >= left and at < right:
                column = ptr32(int(canvas) + _PICTURE + (at << 3))
                if fancy:
                    shade = uint(canvas[(at & 7) + _PATTERN] if patterned else -1)
                    column[0] = (upper & shade & cover | column[0]) ^ upper & shade & flip
                    column[1] = (lower & shade & cover | column[1]) ^ lower & shade & flip
                else:
                    column[0] = column[0] | upper
                    column[1] = column[1] | lower
            if at == mirror:
                break
            at = mirror
        dx += 1
    return True


@micropython.native
def _rounded(
    x: float, y: float, apart_x: int, apart_y: int, rx: float, ry: float, color: int, hollow: int
) -> None:
    """Like `_quarters`, for floats and for integers of any size."""
    x = _floor(x)
    y = _floor(y)
    rx = _floor(rx)
    ry = _floor(ry)
    if (abs(x) | abs(y) | apart_x | apart_y | abs(rx) | abs(ry)) >> 28 or not _quarters(
        _frame, _frame, x, y, apart_x, apart_y, rx, ry, color, hollow
    ):
        _far_quarters(x, y, apart_x, apart_y, rx, ry, color, hollow)


def _far_quarters(
    x: int, y: int, apart_x: int, apart_y: int, rx: int, ry: int, color: int, hollow: int
) -> None:
    if rx < 0 or ry < 0:
        return
    camera = _frame[_CAMERA_X]
    camera -= camera >> 31 << 32
    for at in range(camera, camera + 128):
        dx = max(x - at, at - x - apart_x)
        if 0 <= dx <= rx:
            dy = _reach(dx, rx, ry)
            height = apart_y + 2 * dy + 1
            edge = max(1, dy - _reach(dx + 1, rx, ry)) if hollow and dx < rx else height
            _any_box(at, y - dy, 1, edge, color, hollow)
            if edge < height:
                _any_box(at, y - dy + height - edge, 1, edge, color, hollow)


def _reach(dx: int, rx: int, ry: int) -> int:
    """The largest dy inside the ellipse, by Newton's square root."""
    wide = rx * rx + rx or 1
    square = ((wide - dx * dx) * (ry * ry + ry or 1) - 1) // wide
    while ry * ry > square:
        ry = (ry + square // ry) // 2
    return ry


@micropython.native
def circle(x: float, y: float, r: float, color: int = _INK) -> None:
    """Draw the outline of a circle of radius `r` round `x`, `y`, in `color`.

    It is `2 * r + 1` pixels across, so a radius of 0 is one pixel. One with a radius of over 16,000
    is slow, and allocates memory.

    Example:
        for r in range(4, 32, 5):
            screen.circle(64, 32, r)
    """
    if not (
        x + 0 is x
        and y + 0 is y
        and r + 0 is r
        and _quarters(_frame, _frame, x, y, 0, 0, r, r, color, 1)
    ):
        _rounded(x, y, 0, 0, r, r, color, 1)


@micropython.native
def fill_circle(x: float, y: float, r: float, color: int = _INK) -> None:
    """Fill a circle of radius `r` round `x`, `y`, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_circle(64, 32, 20)
        screen.fill_circle(74, 26, 16, screen.PAPER)
    """
    if not (
        x + 0 is x
        and y + 0 is y
        and r + 0 is r
        and _quarters(_frame, _frame, x, y, 0, 0, r, r, color, 0)
    ):
        _rounded(x, y, 0, 0, r, r, color, 0)


@micropython.native
def ellipse(x: float, y: float, rx: float, ry: float, color: int = _INK) -> None:
    """Draw the outline of an ellipse round `x`, `y` in `color`, with radii `rx` across, `ry` down.

    One with `rx * ry` over about 32,000 is slow, and allocates memory.

    Example:
        screen.ellipse(64, 32, 50, 16)
    """
    _rounded(x, y, 0, 0, rx, ry, color, 1)


@micropython.native
def fill_ellipse(x: float, y: float, rx: float, ry: float, color: int = _INK) -> None:
    """Fill an ellipse round `x`, `y` in `color`, with radii `rx` across and `ry` down.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.pattern(8)
        screen.fill_ellipse(64, 48, 30, 6)
    """
    _rounded(x, y, 0, 0, rx, ry, color, 0)


@micropython.native
def _round_box(x: float, y: float, w: float, h: float, r: float, color: int, hollow: int) -> None:
    x = _floor(x)
    y = _floor(y)
    w = _floor(w)
    h = _floor(h)
    if w > 0 and h > 0:
        r = max(0, min(_floor(r), (w - 1) >> 1, (h - 1) >> 1))
        apart = w - 2 * r - 1
        _rounded(x + r, y + r, apart, h - 2 * r - 1, r, r, color, hollow)
        _any_box(x + r + 1, y, apart - 1, 1 if hollow else h, color, hollow)
        if hollow and h > 1:
            _any_box(x + r + 1, y + h - 1, apart - 1, 1, color, hollow)


@micropython.native
def round_rect(x: float, y: float, w: float, h: float, r: float, color: int = _INK) -> None:
    """Like `rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, align="center")
    """
    _round_box(x, y, w, h, r, color, 1)


@micropython.native
def fill_round_rect(x: float, y: float, w: float, h: float, r: float, color: int = _INK) -> None:
    """Like `fill_rect`, with corners of radius `r`. A radius that is too large is made to fit.

    Example:
        screen.fill_round_rect(24, 20, 80, 24, 6)
        screen.text("Start", 64, 28, screen.PAPER, align="center")
    """
    _round_box(x, y, w, h, r, color, 0)
