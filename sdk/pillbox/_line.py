"""Straight lines.

A line has one pixel for each step along its longer axis: the one nearest to the true line, with
halves rounded up. So it is the same from either end, and clipping does not move it.
"""

import micropython
from micropython import const

from pillbox.screen import _box, _floor, _frame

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
_PICTURE = const(25 * 4)
_PAPER = const(0)
_INK = const(1)
_INVERT = const(2)

# With this many bits of fraction, 128 steps along a line up to _LONGEST long stay exact.
_POINT = const(22)
_LONGEST = const(1 << 14)


@micropython.viper
def _stroke(column: ptr32, x0: int, y0: int, x1: int, y1: int, color: int) -> bool:
    """Paint a line. The result is False, with nothing painted, if it is too long for 32 bits."""
    canvas = column
    # From here on, x is the longer axis, and x1, y1 are measured from x0, y0.
    x1 -= x0
    y1 -= y0
    if uint(x1 + _LONGEST | y1 + _LONGEST) >= uint(2 * _LONGEST):
        return False
    x0 -= column[_CAMERA_X]
    y0 -= column[_CAMERA_Y]
    steep = y1 * y1 > x1 * x1
    if steep:
        x0, y0 = y0, x0
        x1, y1 = y1, x1
    if x1 < 0:
        x0 += x1
        y0 += y1
        x1 = 0 - x1
        y1 = 0 - y1
    run = x1 + x1 or 1
    slope = ((y1 << 12) // run << 11) - (0 - ((y1 << 12) % run << 11)) // run
    half = 0
    while half < 64:
        # The part of the clip rectangle that lies in one word of each column.
        first = canvas[_LEFT]
        end = canvas[_RIGHT]
        low = canvas[_TOP] if canvas[_TOP] > half else half
        base = _PICTURE + (half >> 3)
        half += 32
        high = canvas[_BOTTOM] if canvas[_BOTTOM] < half else half
        if steep:
            first, low = low, first
            end, high = high, end
        if x0 > first:
            first = x0
        if x0 + x1 < end:
            end = x0 + x1 + 1
        count = end - first
        if count <= 0:
            continue
        rise = (first - x0 << 1) * y1 + x1
        y = rise // run + y0
        if y < -128 or y > 255:
            continue
        rise = rise % run << 11
        y = ((y << 11) + rise // run << 11) - (0 - (rise % run << 11)) // run

        # Keep the steps at which y is from `low` to below `high`.
        low = (low << _POINT) - y
        high = (high << _POINT) - y
        step = slope
        if step < 0:
            step = 0 - step
            low, high = 1 - high, 1 - low
        if high <= 0 or (low > 0 and not step):
            continue
        if high <= (count - 1) * step:
            count = (high - 1) // step + 1
        if low > 0:
            low = (low - 1) // step + 1
            if low >= count:
                continue
            count -= low
            first += low
            y += low * slope

        if not steep:
            y &= (32 << _POINT) - 1
            column = ptr32(int(canvas) + base + (first << 3))
            if color == _INK:
                while count > 3:
                    column[0] = uint(1) << (y >> _POINT) | column[0]
                    y += slope
                    column[2] = uint(1) << (y >> _POINT) | column[2]
                    y += slope
                    column[4] = uint(1) << (y >> _POINT) | column[4]
                    y += slope
                    column[6] = uint(1) << (y >> _POINT) | column[6]
                    y += slope
                    column = ptr32(int(column) + 32)
                    count -= 4
        cover = uint(0 if color == _INVERT else -1)
        flip = uint(-1 if color == _INVERT or color == _PAPER else 0)
        while count:
            if steep:
                column = ptr32(int(canvas) + base + (y >> _POINT << 3))
                bit = uint(1) << (first & 31)
                first += 1
            else:
                bit = uint(1) << (y >> _POINT)
            column[0] = (bit & cover | column[0]) ^ bit & flip
            column = ptr32(int(column) + 8)
            y += slope
            count -= 1
    return True


def _far_edges(corners: "tuple[int, ...]", color: int, filled: bool) -> None:
    """Paint a line or a triangle of any size, a column at a time, in long integers."""
    camera_x = _signed(_frame[_CAMERA_X])
    camera_y = _signed(_frame[_CAMERA_Y])
    for x in range(camera_x, camera_x + 128):
        runs = []
        for at in range(0, len(corners), 2):
            (x0, y0), (x1, y1) = sorted(
                ((corners[at - 2], corners[at - 1]), (corners[at], corners[at + 1]))
            )
            if x0 <= x <= x1:
                runs.append(_run(x - x0, x1 - x0, y0, y1))
        runs.sort()
        done = camera_y
        for top, bottom in runs:
            top = max(done, runs[0][0] if filled else top)
            bottom = min(bottom + 1, camera_y + 64)
            if top < bottom:
                _box(_frame, x, top, 1, bottom - top, color, not filled)
                done = bottom


def _run(step: int, across: int, y0: int, y1: int) -> "tuple[int, int]":
    """The first and last row of a line, `step` columns from its left end."""
    down = abs(y1 - y0)
    if down <= across:
        y = y0 + (2 * step * (y1 - y0) + across) // (2 * across or 1)
        return y, y
    first = 0 if step == 0 else ((2 * step - 1) * down - 1) // (2 * across) + 1
    last = down if step == across else ((2 * step + 1) * down - 1) // (2 * across)
    return (y0 + first, y0 + last) if y1 > y0 else (y0 - last, y0 - first)


def _signed(word: int) -> int:
    return word - (word >> 31 << 32)


@micropython.native
def line(x0: float, y0: float, x1: float, y1: float, color: int = _INK) -> None:
    """Draw a line in `color` from `x0`, `y0` to `x1`, `y1`, both ends included.

    One that is over 16,000 pixels long is slow, and allocates memory.

    Example:
        for x in range(0, 128, 12):
            screen.line(64, 63, x, 0)
    """
    if not (x0 + 0 is x0 and y0 + 0 is y0 and x1 + 0 is x1 and y1 + 0 is y1):
        x0 = _floor(x0)
        y0 = _floor(y0)
        x1 = _floor(x1)
        y1 = _floor(y1)
        if max(abs(x0), abs(y0), abs(x1), abs(y1)) >> 29:
            _far_edges((x0, y0, x1, y1), color, False)
            return
    if not _stroke(_frame, x0, y0, x1, y1, color):
        _far_edges((x0, y0, x1, y1), color, False)
