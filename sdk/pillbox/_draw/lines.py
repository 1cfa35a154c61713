"""Lines and triangles.

A line has one pixel for each step along its longer axis: the one nearest to the true line, with
halves rounded up. So it is the same from either end, and clipping does not move it. A triangle's
outline is the pixels of three lines, and its filling is all between them.
"""

from array import array
from math import floor

from micropython import const

from pillbox._draw.canvas import CANVAS, INK, pinned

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
_PICTURE_WORDS = const(256)
_INK = const(1)
_INVERT = const(2)
_RAW = const(1)

# With this many bits of fraction, 128 steps along a line up to _LONGEST long stay exact.
_POINT = const(22)
_LONGEST = const(1 << 14)

_MIDDLE = const(1 << 13)  # how far a triangle's corners may lie from its first

# Two words for each column of the screen. All are 0 between calls.
_spare = pinned(array("I", bytes(4 * _PICTURE_WORDS)))


def _slowly(color: int, filled: bool, *corners: float) -> None:
    from pillbox._draw import huge

    huge.edges(corners, color, filled)


@micropython.native
def line(x0: float, y0: float, x1: float, y1: float, color: int = INK) -> None:
    """Draw a line in `color` from `x0`, `y0` to `x1`, `y1`, both ends included.

    One that is over 16,000 pixels long is slow, and allocates memory.

    Example:
        for x in range(0, 128, 12):
            screen.line(64, 63, x, 0)
    """
    try:
        stroke(CANVAS, color, x0, y0, x1, y1)
    except Exception:
        _slowly(color, False, x0, y0, x1, y1)


@micropython.viper
def stroke(
    column: ptr32, y: int, given_x0: object, given_y0: object, given_x1: object, given_y1: object
) -> object:
    """Paint a line. `y` comes as the colour."""
    color = y
    if uint(y) > uint(_INVERT):
        raise ValueError
    x0 = given_x0 if _RAW else 0
    y0 = given_y0 if _RAW else 0
    x1 = given_x1 if _RAW else 0
    y1 = given_y1 if _RAW else 0
    if not x0 & y0 & x1 & y1 & 1:
        round_down = floor
        x0 = x0 if x0 & 1 else round_down(given_x0) if _RAW else 0
        y0 = y0 if y0 & 1 else round_down(given_y0) if _RAW else 0
        x1 = x1 if x1 & 1 else round_down(given_x1) if _RAW else 0
        y1 = y1 if y1 & 1 else round_down(given_y1) if _RAW else 0
        if not x0 & y0 & x1 & y1 & 1:
            raise ValueError
    canvas = column
    across = (x1 >> 1) - (x0 >> 1)
    down = (y1 >> 1) - (y0 >> 1)
    if uint(across + _LONGEST | down + _LONGEST) >= uint(2 * _LONGEST):
        raise ValueError
    # From here on, x is the longer axis, and it rises. The clip rectangle is turned to match.
    steep = down * down > across * across
    if steep:
        across, down = down, across
        x = (y0 >> 1) - column[_CAMERA_Y]
        y = (x0 >> 1) - column[_CAMERA_X]
        first = column[_TOP]
        end = column[_BOTTOM]
        low = column[_LEFT]
        high = column[_RIGHT]
    else:
        x = (x0 >> 1) - column[_CAMERA_X]
        y = (y0 >> 1) - column[_CAMERA_Y]
        first = column[_LEFT]
        end = column[_RIGHT]
        low = column[_TOP]
        high = column[_BOTTOM]
    if across < 0:
        x += across
        y += down
        across = 0 - across
        down = 0 - down

    # Find the `count` steps that show. At the first of them, y is a number with a fraction.
    if (x - first | end - 1 - x - across | y - low | y + down - low) >= 0 and (
        y < high and y + down < high
    ):
        count = across + 1
        slope = ((down << _POINT) + across - 1) // across if down else 0
        y = (y + y + 1) << _POINT - 1
    else:
        if x > first:
            first = x
        count = (x + across + 1 if x + across < end else end) - first
        if count <= 0:
            return None
        run = across + across or 1
        slope = ((down << 12) // run << 11) - (0 - ((down << 12) % run << 11)) // run
        rise = (first - x << 1) * down + across
        y += rise // run
        if uint(y + 128) > uint(383):
            return None
        rise = rise % run << 11
        y = (y << _POINT) + (rise // run << 11) - (0 - (rise % run << 11)) // run
        x = first
        # Keep the steps at which y is from `low` to below `high`.
        low = (low << _POINT) - y
        high = (high << _POINT) - y
        step = slope
        if step < 0:
            step = 0 - step
            low, high = 1 - high, 1 - low
        if high <= 0 or (low > 0 and not step):
            return None
        if high <= (count - 1) * step:
            count = (high - 1) // step + 1
        if low > 0:
            low = (low - 1) // step + 1
            if low >= count:
                return None
            count -= low
            x += low
            y += low * slope

    # Each turn paints the `steps` that lie in the upper words of the picture, or in the lower.
    while count:
        steps = count
        if steep:
            if steps > 32 - (x & 31):
                steps = 32 - (x & 31)
            count -= steps
            column = ptr32(int(canvas) + ((x >> 5 << 2) + _PICTURE))
            bit = uint(1) << (x & 31)
            x += steps
            if not slope:  # upright: one word holds all the pixels
                bit = (bit << steps) - bit
                steps = 1
            if color == _INK:
                while steps >> 2:
                    at = y >> _POINT << 1
                    column[at] = bit | column[at]
                    y += slope
                    at = y >> _POINT << 1
                    column[at] = bit << 1 | column[at]
                    y += slope
                    at = y >> _POINT << 1
                    column[at] = bit << 2 | column[at]
                    y += slope
                    at = y >> _POINT << 1
                    column[at] = bit << 3 | column[at]
                    y += slope
                    bit <<= 4
                    steps -= 4
            elif not color:
                while steps >> 2:
                    at = y >> _POINT << 1
                    column[at] = ~bit & column[at]
                    y += slope
                    at = y >> _POINT << 1
                    column[at] = ~(bit << 1) & column[at]
                    y += slope
                    at = y >> _POINT << 1
                    column[at] = ~(bit << 2) & column[at]
                    y += slope
                    at = y >> _POINT << 1
                    column[at] = ~(bit << 3) & column[at]
                    y += slope
                    bit <<= 4
                    steps -= 4
            while steps:
                at = y >> _POINT << 1
                if color ^ _INVERT:
                    column[at] = bit | column[at]
                if color ^ _INK:
                    column[at] = bit ^ column[at]
                bit <<= 1
                y += slope
                steps -= 1
            continue
        half = y & 32 << _POINT
        if (count - 1) * slope + y & 32 << _POINT ^ half:
            gap = (32 << _POINT) - y
            steps = (gap + slope - 1) // slope if slope > 0 else gap // slope + 1
        count -= steps
        column = ptr32(int(canvas) + ((x << 3) + (half >> _POINT + 3) + _PICTURE))
        x += steps
        y -= half
        if color == _INK:
            while steps >> 3:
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
                steps -= 8
            while steps:
                column[0] = uint(1) << (y >> _POINT) | column[0]
                column = ptr32(int(column) + 8)
                y += slope
                steps -= 1
        while steps:
            bit = uint(1) << (y >> _POINT)
            column[0] = (bit if color else column[0] & bit) ^ column[0]
            column = ptr32(int(column) + 8)
            y += slope
            steps -= 1
        y += half
    return None


@micropython.native
def triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int = INK
) -> None:
    """Draw the outline of the triangle with these three corners, in `color`.

    Unlike three lines, it inverts no pixel twice. Its sides may be as long as for `line`.

    Example:
        screen.triangle(64, 4, 20, 58, 110, 44)
    """
    try:
        if color == _INVERT:
            _lift(CANVAS, _spare)
            try:
                triangle(x0, y0, x1, y1, x2, y2)
            finally:
                _lay(CANVAS, _spare)
        else:
            stroke(CANVAS, color, x0, y0, x1, y1)
            stroke(CANVAS, color, x1, y1, x2, y2)
            stroke(CANVAS, color, x2, y2, x0, y0)
    except Exception:
        _slowly(color, False, x0, y0, x1, y1, x2, y2)


@micropython.viper
def _lift(column: ptr32, spare: ptr32) -> object:
    """Move the picture to `spare`, which leaves paper."""
    column = ptr32(int(column) + _PICTURE)
    for _ in range(_PICTURE_WORDS // 4):
        spare[0] = column[0]
        spare[1] = column[1]
        spare[2] = column[2]
        spare[3] = column[3]
        column[0] = column[1] = column[2] = column[3] = 0
        column = ptr32(int(column) + 16)
        spare = ptr32(int(spare) + 16)
    return None


@micropython.viper
def _lay(column: ptr32, spare: ptr32) -> object:
    """Move the picture back, inverted wherever there is ink now."""
    column = ptr32(int(column) + _PICTURE)
    for _ in range(_PICTURE_WORDS // 4):
        column[0] = spare[0] ^ column[0]
        column[1] = spare[1] ^ column[1]
        column[2] = spare[2] ^ column[2]
        column[3] = spare[3] ^ column[3]
        spare[0] = spare[1] = spare[2] = spare[3] = 0
        column = ptr32(int(column) + 16)
        spare = ptr32(int(spare) + 16)
    return None


@micropython.native
def fill_triangle(
    x0: float, y0: float, x1: float, y1: float, x2: float, y2: float, color: int = INK
) -> None:
    """Fill the triangle with these three corners, its outline included, in `color`.

    Only the pixels of the current `pattern` are touched. One that is over 8,000 pixels across is
    slow, and allocates memory.

    Example:
        screen.fill_triangle(64, 4, 20, 58, 110, 44)
    """
    try:
        _sweep(_spare, color, CANVAS, x0, y0, x1, y1, x2, y2)
    except Exception:
        _slowly(color, True, x0, y0, x1, y1, x2, y2)


@micropython.viper
def _sweep(
    span: ptr32,
    row: int,
    canvas: ptr32,
    given_x0: object,
    given_y0: object,
    given_x1: object,
    given_y1: object,
    given_x2: object,
    given_y2: object,
) -> object:
    """Fill a triangle. `row` comes as the colour."""
    color = row
    x0 = given_x0 if _RAW else 0
    y0 = given_y0 if _RAW else 0
    x1 = given_x1 if _RAW else 0
    y1 = given_y1 if _RAW else 0
    x2 = given_x2 if _RAW else 0
    y2 = given_y2 if _RAW else 0
    if not x0 & y0 & x1 & y1 & x2 & y2 & 1:
        round_down = floor
        x0 = x0 if x0 & 1 else round_down(given_x0) if _RAW else 0
        y0 = y0 if y0 & 1 else round_down(given_y0) if _RAW else 0
        x1 = x1 if x1 & 1 else round_down(given_x1) if _RAW else 0
        y1 = y1 if y1 & 1 else round_down(given_y1) if _RAW else 0
        x2 = x2 if x2 & 1 else round_down(given_x2) if _RAW else 0
        y2 = y2 if y2 & 1 else round_down(given_y2) if _RAW else 0
        if not x0 & y0 & x1 & y1 & x2 & y2 & 1:
            raise ValueError
    # From here on, the first corner is in the middle of a square that holds the others.
    origin_x = (x0 >> 1) - _MIDDLE
    origin_y = (y0 >> 1) - _MIDDLE
    x0 = y0 = _MIDDLE
    x1 = (x1 >> 1) - origin_x
    y1 = (y1 >> 1) - origin_y
    x2 = (x2 >> 1) - origin_x
    y2 = (y2 >> 1) - origin_y
    if uint(x1 | y1 | x2 | y2) >= uint(2 * _MIDDLE) or uint(color) > uint(_INVERT):
        raise ValueError
    origin_x -= canvas[_CAMERA_X]
    origin_y -= canvas[_CAMERA_Y]
    spans = span
    leftmost = 128
    rightmost = -1

    # Note in `spans` how far the edges reach in each column: up from the square's bottom, and down
    # from its top.
    for _ in range(3):
        x0, x1, x2 = x1, x2, x0
        y0, y1, y2 = y1, y2, y0
        start = (x0 if x0 < x1 else x1) + origin_x
        near = y0 if x0 < x1 else y1
        far = y0 + y1 - near
        across = x1 - x0 if x0 < x1 else x0 - x1
        first = start if start > canvas[_LEFT] else canvas[_LEFT]
        last = start + across if start + across < canvas[_RIGHT] else canvas[_RIGHT] - 1
        if first > last:
            continue
        if first < leftmost:
            leftmost = first
        if last > rightmost:
            rightmost = last
        # An edge leaves each column at `row` and `part` / `run`. A steep one fills the rows since
        # the column before, and its `turn` is the way to the next row.
        down = far - near
        turn = 1 if down > across else -1 if down < 0 - across else 0
        run = across + across or 1
        part = (first - start - 1 << 1) * down
        part += down - 1 if turn > 0 else down + run if turn else across
        row = part // run + near
        part %= run
        rows = (down + down) // run
        parts = (down + down) % run
        entry = near if first == start else row + turn
        span = ptr32(int(spans) + (first << 3))
        to_far = start + across - first
        for _ in range(last + 1 - first):
            row += rows
            part += parts
            if part >= run:
                part -= run
                row += 1
            if not to_far:
                row = far
            to_far -= 1
            top = bottom = row
            if turn:
                if turn > 0:
                    top = entry
                else:
                    bottom = entry
                entry = row + turn
            if 2 * _MIDDLE - top > span[0]:
                span[0] = 2 * _MIDDLE - top
            if bottom > span[1]:
                span[1] = bottom
            span = ptr32(int(span) + 8)

    sets = (color >> 1) - 1
    flips = (color & 1) - 1
    for x in range(leftmost, rightmost + 1):
        span = ptr32(int(spans) + (x << 3))
        top = 2 * _MIDDLE + origin_y - span[0]
        row = span[1] + origin_y + 1
        span[0] = span[1] = 0
        if top < canvas[_TOP]:
            top = canvas[_TOP]
        if row > canvas[_BOTTOM]:
            row = canvas[_BOTTOM]
        if row > top:
            shade = canvas[(x & 7) + _PATTERN] if canvas[_PATTERNED] else -1
            upper = (uint(1) << row) - (uint(1) << top) & shade
            lower = (uint(-1) >> 64 - row ^ uint(-1) >> 64 - top) & shade
            span = ptr32(int(canvas) + ((x << 3) + _PICTURE))
            span[0] = (upper & sets | span[0]) ^ upper & flips
            span[1] = (lower & sets | span[1]) ^ lower & flips
    return None
