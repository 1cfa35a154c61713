"""Straight lines.

A line has one pixel for each step along its longer axis: the one nearest to the true line, with
halves rounded up. So it is the same from either end, and clipping does not move it.
"""

from micropython import const

from pillbox.screen import _frame, _whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, ptr32, uint

# The canvas, as in _raster.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PICTURE = const(25 * 4)
_INK = const(1)
_INVERT = const(2)

# With this many bits of fraction, 128 steps along a line up to _LONGEST long stay exact.
_POINT = const(22)
_LONGEST = const(1 << 14)


@micropython.viper
def _stroke(column: ptr32, y: int, x0: int, y1: int, x1: int, color: int) -> bool:
    """Paint a line. The result is False, with nothing painted, if it is too long for 32 bits."""
    canvas = column
    # From here on, x is the longer axis, and x1, y1 are measured from x0, y0.
    x1 -= x0
    y1 -= y
    if uint(x1 + _LONGEST | y1 + _LONGEST) >= uint(2 * _LONGEST):
        return False
    x0 -= column[_CAMERA_X]
    y0 = y - column[_CAMERA_Y]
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
    highest = y0 + y1 if y1 < 0 else y0
    lowest = y0 + y0 + y1 - highest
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
        if count <= 0 or low >= high or highest >= high or lowest < low:
            continue
        # Where the first step is, as a whole number and a fraction.
        y = y0
        fraction = 1 << _POINT - 1
        if first ^ x0:
            rise = (first - x0 << 1) * y1 + x1
            y += rise // run
            rise = rise % run << 11
            fraction = (rise // run << 11) - (0 - (rise % run << 11)) // run
        if uint(y + 128) > uint(383):
            continue
        y = (y << _POINT) + fraction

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

        if steep:
            bit = uint(1) << (first & 31)
            if not slope:  # upright: one word holds all the pixels
                bit = (bit << count) - bit
                count = 1
            if color == _INK:
                while count:
                    column = ptr32(int(canvas) + ((y >> _POINT << 3) + base))
                    column[0] = column[0] | bit
                    bit += bit
                    y += slope
                    count -= 1
            while count:
                column = ptr32(int(canvas) + ((y >> _POINT << 3) + base))
                if color ^ _INVERT:
                    column[0] = column[0] | bit
                if not color & ~_INVERT:
                    column[0] = column[0] ^ bit
                bit <<= 1
                y += slope
                count -= 1
            continue
        y &= (32 << _POINT) - 1
        column = ptr32(int(canvas) + ((first << 3) + base))
        if color == _INK:
            while count >> 3:
                column[0] = uint(1) << (y >> _POINT) | column[0]
                y += slope
                column[2] = uint(1) << (y >> _POINT) | column[2]
                y += slope
                column[4] = uint(1) << (y >> _POINT) | column[4]
                y += slope
                column[6] = uint(1) << (y >> _POINT) | column[6]
                y += slope
                column[8] = uint(1) << (y >> _POINT) | column[8]
                y += slope
                column[10] = uint(1) << (y >> _POINT) | column[10]
                y += slope
                column[12] = uint(1) << (y >> _POINT) | column[12]
                y += slope
                column[14] = uint(1) << (y >> _POINT) | column[14]
                y += slope
                column = ptr32(int(column) + 64)
                count -= 8
        while count:
            if color ^ _INVERT:
                column[0] = uint(1) << (y >> _POINT) | column[0]
            if not color & ~_INVERT:
                column[0] = uint(1) << (y >> _POINT) ^ column[0]
            column = ptr32(int(column) + 8)
            y += slope
            count -= 1
    return True


def _huge_line(x0: float, y0: float, x1: float, y1: float, color: int) -> None:
    from pillbox._huge import edges

    edges((x0, y0, x1, y1), color, False)


@micropython.native
def line(x0: float, y0: float, x1: float, y1: float, color: int = _INK) -> None:
    """Draw a line in `color` from `x0`, `y0` to `x1`, `y1`, both ends included.

    One that is over 16,000 pixels long is slow, and allocates memory.

    Example:
        for x in range(0, 128, 12):
            screen.line(64, 63, x, 0)
    """
    if x0 + 0 is x0 and y0 + 0 is y0 and x1 + 0 is x1 and y1 + 0 is y1:
        done = _stroke(_frame, y0, x0, y1, x1, color)
    else:
        done = _stroke(_frame, _whole(y0), _whole(x0), _whole(y1), _whole(x1), color)
    if not done:
        _huge_line(x0, y0, x1, y1, color)
