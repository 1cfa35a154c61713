"""Rectangles, and the pattern that makes filled shapes look grey."""

from micropython import const

from pillbox._draw.canvas import INK, floored, whole, words
from pillbox._draw.sprites import Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, ptr8, ptr32, uint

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
_INVERT = const(2)
_EXACT = const(1 << 24)

# From sprites.py.
_WIDTH = const(2)
_HEIGHT = const(3)
_STRIP = const(7 * 4)

_SOLID = const(16)
_BAYER = b"\x00\x0c\x03\x0f\x08\x04\x0b\x07\x02\x0e\x01\x0d\x0a\x06\x09\x05"  # by columns


def rect(x: float, y: float, w: float, h: float, color: int = INK) -> None:
    """Draw an outline of `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    The outline lies inside that size, on the outermost pixels of the same `fill_rect`.

    Example:
        screen.rect(10, 10, 108, 44)
    """
    any_box(x, y, w, h, color)


@micropython.native
def fill_rect(x: float, y: float, w: float, h: float, color: int = INK) -> None:
    """Fill `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_rect(10, 10, 60, 30)
        screen.fill_rect(40, 25, 60, 30, screen.INVERT)
    """
    if x + 0 is x and y + 0 is y and w + 0 is w and h + 0 is h:
        _box(words, w, h, x, y, color, 0)
    else:
        any_box(x, y, w, h, color, 0)


@micropython.native
def any_box(x: float, y: float, w: float, h: float, color: int, hollow: int = 1) -> None:
    if not (x + 0 is x and y + 0 is y and w + 0 is w and h + 0 is h):
        w = _extent(x, w)
        h = _extent(y, h)
        x = whole(x)
        y = whole(y)
    _box(words, w, h, x, y, color, hollow)


def _extent(start: float, size: float) -> int:
    """A size as measured from `whole(start)`."""
    if -_EXACT < start < _EXACT:
        return whole(size)
    return whole(floored(start) + floored(size)) - whole(start)


@micropython.viper
def _box(column: ptr32, w: int, h: int, x: int, y: int, color: int, hollow: int) -> object:
    """Paint a rectangle's outline, or fill it with the pattern."""
    canvas = column
    x -= column[_CAMERA_X]
    y -= column[_CAMERA_Y]
    left = column[_LEFT]
    top = column[_TOP]
    right = column[_RIGHT]
    bottom = column[_BOTTOM]
    if x >= right or y >= bottom or w < 0 or h < 0:
        return None
    beyond = w + x
    h += y
    if x > left:
        left = x
    if y > top:
        top = y
    if beyond < right:
        right = beyond
    if h < bottom:
        bottom = h
    if top >= bottom:
        return None
    upper = (uint(1) << bottom) - (uint(1) << top)
    lower = uint(-1) >> (64 - bottom) ^ uint(-1) >> (64 - top)
    # Each turn paints `w` columns that are alike, `step` bytes apart.
    end = right
    while left < end:
        column = ptr32(int(canvas) + ((left << 3) + _PICTURE))
        high = upper
        low = lower
        step = 8
        w = right - left
        if hollow:
            if left == x or (w == 1 and right == beyond):
                w = 1
            else:
                w -= int(right == beyond)
                # The top and bottom edge. A shift by -1, or by 32 and more, gives 0.
                y = top if y == top else -1
                last = bottom - 1 if h == bottom else -1
                high = uint(1) << y | uint(1) << last
                low = uint(1) << (y - 32) | uint(1) << (last - 32)
            left += w
        elif canvas[_PATTERNED]:
            high &= canvas[(left & 7) + _PATTERN]
            low &= canvas[(left & 7) + _PATTERN]
            step = 64
            if end == right and w > 8:
                end = left + 8
            w = w + 7 >> 3
            left += 1
        else:
            left = end
        if color & ~_INVERT:
            while w:
                column[0] = column[0] | high
                column[1] = column[1] | low
                column = ptr32(int(column) + step)
                w -= 1
        while w:
            column[0] = (high if color else column[0] & high) ^ column[0]
            column[1] = (low if color else column[1] & low) ^ column[1]
            column = ptr32(int(column) + step)
            w -= 1
    return None


def pattern(shade: "float | Sprite" = _SOLID) -> None:
    """Make the `fill_` calls touch only some pixels, which from afar looks grey.

    `shade` is how many of every 16 they touch, from 0 to 16, or an 8x8 sprite whose ink is
    repeated. The other pixels stay as they are. `pattern()` makes fills solid again. The pattern
    stands still on the screen, and outlines, lines, sprites and text ignore it.

    Example:
        for shade in range(1, 17):
            screen.pattern(shade)
            screen.fill_rect(8 * shade - 8, 0, 8, 64)
    """
    if isinstance(shade, Sprite):
        _repeat(words, shade._strip)
    else:
        _dither(words, _BAYER, whole(shade))


@micropython.viper
def _dither(canvas: ptr32, order: ptr8, shade: int) -> object:
    canvas[_PATTERNED] = shade < _SOLID
    for x in range(4):
        bits = 0
        for y in range(4):
            if order[x * 4 + y] < shade:
                bits |= 0x11111111 << y
        canvas[x + _PATTERN] = bits
        canvas[x + (_PATTERN + 4)] = bits
    return None


@micropython.viper
def _repeat(canvas: ptr32, strip: ptr32) -> object:
    if strip[_WIDTH] != 8 or strip[_HEIGHT] != 8:
        raise ValueError("a pattern must be 8x8")
    canvas[_PATTERNED] = 1
    for x in range(8):
        canvas[x + _PATTERN] = (strip[x + _STRIP // 4] & 255) * 0x01010101
    return None
