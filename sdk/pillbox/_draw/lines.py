"""Lines and triangles.

A line has one pixel for each step along its longer axis: the one nearest to the true line, with
halves rounded up. So it is the same from either end, and clipping does not move it. A triangle's
outline is the pixels of three lines, and its filling is all between them.
"""

from array import array

from micropython import const

from pillbox._draw import huge
from pillbox._draw.canvas import INK, whole, words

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

# With this many bits of fraction, 128 steps along a line up to _LONGEST long stay exact.
_POINT = const(22)
_LONGEST = const(1 << 14)

_MIDDLE = const(1 << 13)
_edges = array("I", range(12))  # of each: its left end's x and y, its width, its right end's y


@micropython.native
def line(x0: float, y0: float, x1: float, y1: float, color: int = INK) -> None:
    """Draw a line in `color` from `x0`, `y0` to `x1`, `y1`, both ends included.

    One that is over 16,000 pixels long is slow, and allocates memory.

    Example:
        for x in range(0, 128, 12):
            screen.line(64, 63, x, 0)
    """
    if x0 + 0 is x0 and y0 + 0 is y0 and x1 + 0 is x1 and y1 + 0 is y1:
        done = _stroke(words, y0, x0, y1, x1, color)
    else:
        done = _stroke(words, whole(y0), whole(x0), whole(y1), whole(x1), color)
    if not done:
        huge.edges((x0, y0, x1, y1), color, False)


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


@micropython.native
def triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int = INK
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
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int = INK
) -> None:
    """Fill the triangle with these three corners, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_triangle(64, 4, 20, 58, 110, 44)
    """
    _triangle(x0, y0, x1, y1, x2, y2, color, True)


@micropython.native
def _triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int, filled: bool
) -> None:
    if (
        x0 + 0 is x0
        and y0 + 0 is y0
        and x1 + 0 is x1
        and y1 + 0 is y1
        and x2 + 0 is x2
        and y2 + 0 is y2
    ):
        done = _sweep(_edges, filled, words, x0, y0, x1, y1, x2, y2, color)
    else:
        w = whole
        done = _sweep(_edges, filled, words, w(x0), w(y0), w(x1), w(y1), w(x2), w(y2), color)
    if not done:
        huge.edges((x0, y0, x1, y1, x2, y2), color, filled)


@micropython.viper
def _sweep(
    edge: ptr32,
    first: int,
    canvas: ptr32,
    x0: int,
    y0: int,
    x1: int,
    y1: int,
    x2: int,
    y2: int,
    color: int,
) -> bool:
    """Paint a triangle. The result is False, with nothing painted, if it is too large.

    `first` says whether to fill it, and then lends its register to the first row of each run.
    """
    filled = first
    edges = edge
    # From here on, the first corner is in the middle of a square that holds the others.
    x1 += _MIDDLE - x0
    y1 += _MIDDLE - y0
    x2 += _MIDDLE - x0
    y2 += _MIDDLE - y0
    if uint(x1 | y1 | x2 | y2) >= uint(2 * _MIDDLE):
        return False
    origin_x = x0 - canvas[_CAMERA_X] - _MIDDLE
    origin_y = y0 - canvas[_CAMERA_Y] - _MIDDLE
    x = right = x0 = y0 = _MIDDLE
    count = 3
    while count:
        if x0 < x1:
            edge[0] = x0
            edge[1] = y0
            edge[2] = x1 - x0
            edge[3] = y1
        else:
            edge[0] = x1
            edge[1] = y1
            edge[2] = x0 - x1
            edge[3] = y0
        if x0 < x:
            x = x0
        if x0 > right:
            right = x0
        x0, x1, x2 = x1, x2, x0
        y0, y1, y2 = y1, y2, y0
        edge = ptr32(int(edge) + 16)
        count -= 1
    right += origin_x + 1
    if right > canvas[_RIGHT]:
        right = canvas[_RIGHT]
    x += origin_x
    if x < canvas[_LEFT]:
        x = canvas[_LEFT]
    while x < right:
        upper = lower = uint(0)
        top = 2 * _MIDDLE
        bottom = last = 0
        edge = edges
        count = 3
        while count:
            count -= 1
            step = x - origin_x - edge[0]
            across = edge[2]
            if uint(step) <= uint(across):
                # The rows of this edge in this column: those nearer to it than to the next.
                down = edge[3] - edge[1]
                rows = down if down > 0 else 0 - down
                if rows <= across:
                    last = ((step + step) * down + across) // (across + across or 1)
                    first = last
                else:
                    first = ((step + step - 1) * rows - 1) // (across + across) + 1 if step else 0
                    last = rows
                    if step ^ across:
                        last = ((step + step + 1) * rows - 1) // (across + across)
                    if down < 0:
                        first, last = 0 - last, 0 - first
                first += edge[1]
                last += edge[1]
                if first < top:
                    top = first
                if last > bottom:
                    bottom = last
            edge = ptr32(int(edge) + 16)
            if bottom < top or (filled and count):
                continue
            first = top + origin_y
            last = bottom + origin_y + 1
            top = 2 * _MIDDLE
            bottom = 0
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
        edge = ptr32(int(canvas) + ((x << 3) + _PICTURE))
        if color ^ _INVERT:
            edge[0] = edge[0] | upper
            edge[1] = edge[1] | lower
        if not color & ~_INVERT:
            edge[0] = edge[0] ^ upper
            edge[1] = edge[1] ^ lower
        x += 1
    return True
