"""Triangles. The outline is the pixels of three lines; the filling is all between them."""

from array import array

import micropython
from micropython import const

from pillbox._line import _far_edges
from pillbox.screen import _floor, _frame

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

_LONGEST = const(1 << 14)

_corners = array("I", range(8))  # the first comes again at the end


@micropython.viper
def _sweep(
    column: ptr32,
    corner: ptr32,
    x0: int,
    y0: int,
    x1: int,
    y1: int,
    x2: int,
    y2: int,
    color: int,
    filled: bool,
) -> bool:
    """Paint a triangle. The result is False, with nothing painted, if it is too large."""
    canvas = column
    corners = corner
    # Corners are kept relative to the first, and above zero.
    x1 += _LONGEST // 2 - x0
    y1 += _LONGEST // 2 - y0
    x2 += _LONGEST // 2 - x0
    y2 += _LONGEST // 2 - y0
    if uint(x1 | y1 | x2 | y2) >= uint(_LONGEST):
        return False
    corner[0] = corner[1] = corner[6] = corner[7] = _LONGEST // 2
    corner[2] = x1
    corner[3] = y1
    corner[4] = x2
    corner[5] = y2
    origin_x = x0 - column[_CAMERA_X] - _LONGEST // 2
    origin_y = y0 - column[_CAMERA_Y] - _LONGEST // 2
    if x1 > x2:
        x1, x2 = x2, x1
    x = (x1 if x1 < _LONGEST // 2 else _LONGEST // 2) + origin_x
    right = (x2 if x2 > _LONGEST // 2 else _LONGEST // 2) + origin_x + 1
    if x < column[_LEFT]:
        x = column[_LEFT]
    if right > column[_RIGHT]:
        right = column[_RIGHT]
    cover = uint(0 if color == _INVERT else -1)
    flip = uint(-1 if color == _INVERT or color == _PAPER else 0)
    while x < right:
        upper = lower = uint(0)
        top = _LONGEST
        bottom = 0
        corner = corners
        edges = 3
        while edges:
            edges -= 1
            x0 = corner[0]
            y0 = corner[1]
            across = corner[2] - x0
            down = corner[3] - y0
            corner = ptr32(int(corner) + 8)
            if across < 0:
                x0 += across
                y0 += down
                across = 0 - across
                down = 0 - down
            step = x - origin_x - x0
            if uint(step) > uint(across):
                continue
            # The rows of this edge in this column, as in _line._run.
            if down * down <= across * across:
                first = last = ((step + step) * down + across) // (across + across or 1) + y0
            else:
                rows = down if down > 0 else 0 - down
                first = ((step + step - 1) * rows - 1) // (across + across) + 1 if step else 0
                last = rows
                if step < across:
                    last = ((step + step + 1) * rows - 1) // (across + across)
                if down < 0:
                    first, last = 0 - last, 0 - first
                first += y0
                last += y0
            if filled:
                if first < top:
                    top = first
                if last > bottom:
                    bottom = last
                first = top
                last = bottom
            first += origin_y
            last += origin_y + 1
            if first < canvas[_TOP]:
                first = canvas[_TOP]
            if last > canvas[_BOTTOM]:
                last = canvas[_BOTTOM]
            if first < last:
                upper |= (uint(1) << last) - (uint(1) << first)
                lower |= uint(-1) >> (64 - last) ^ uint(-1) >> (64 - first)
        if filled and canvas[_PATTERNED]:
            upper &= canvas[(x & 7) + _PATTERN]
            lower &= canvas[(x & 7) + _PATTERN]
        column = ptr32(int(canvas) + _PICTURE + (x << 3))
        column[0] = (upper & cover | column[0]) ^ upper & flip
        column[1] = (lower & cover | column[1]) ^ lower & flip
        x += 1
    return True


@micropython.native
def _triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int, filled: bool
) -> None:
    x0 = _floor(x0)
    y0 = _floor(y0)
    x1 = _floor(x1)
    y1 = _floor(y1)
    x2 = _floor(x2)
    y2 = _floor(y2)
    if (abs(x0) | abs(y0) | abs(x1) | abs(y1) | abs(x2) | abs(y2)) >> 29 or not _sweep(
        _frame, _corners, x0, y0, x1, y1, x2, y2, color, filled
    ):
        _far_edges((x0, y0, x1, y1, x2, y2), color, filled)


@micropython.native
def triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int = _INK
) -> None:
    """Draw the outline of the triangle with these three corners, in `color`.

    Unlike three lines, it inverts no pixel twice. One that is over 8,000 pixels across is slow,
    and allocates memory.

    Example:
        screen.triangle(64, 4, 20, 58, 110, 44)
    """
    _triangle(x0, y0, x1, y1, x2, y2, color, False)


@micropython.native
def fill_triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int = _INK
) -> None:
    """Fill the triangle with these three corners, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_triangle(64, 4, 20, 58, 110, 44)
    """
    _triangle(x0, y0, x1, y1, x2, y2, color, True)
