"""Rectangles, and the pattern that makes filled shapes look grey."""

from math import floor

from micropython import const

from pillbox._arguments import Kind, check
from pillbox._draw.canvas import CANVAS, INK, check_paint, extent, whole
from pillbox._draw.sprites import Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, object, ptr8, ptr32, uint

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

# From sprites.py.
_WIDTH = const(2)
_HEIGHT = const(3)
_STRIP = const(7 * 4)

_SOLID = const(16)
BAYER = b"\x00\x0c\x03\x0f\x08\x04\x0b\x07\x02\x0e\x01\x0d\x0a\x06\x09\x05"  # by columns
_SHADE = Kind("a number from 0 to 16, or an 8x8 sprite", (int, float, bool, Sprite))


@micropython.native
def rect(x: float, y: float, w: float, h: float, color: int = INK) -> None:
    """Draw an outline of `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    The outline lies inside that size, on the outermost pixels of the same `fill_rect`.

    Example:
        screen.rect(10, 10, 108, 44)
    """
    try:
        _box(CANVAS, color, x, y, w, h, 1)
    except Exception:
        any_box(x, y, w, h, color, 1)


@micropython.native
def fill_rect(x: float, y: float, w: float, h: float, color: int = INK) -> None:
    """Fill `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_rect(10, 10, 60, 30)
        screen.fill_rect(40, 25, 60, 30, screen.INVERT)
    """
    try:
        _box(CANVAS, color, x, y, w, h, 0)
    except Exception:
        any_box(x, y, w, h, color, 0)


def any_box(x: float, y: float, w: float, h: float, color: int, hollow: int) -> None:
    """`rect` or `fill_rect`, for numbers of any size."""
    try:
        left = whole(x)
        top = whole(y)
        _box(CANVAS, color, left, top, extent(x, left, w), extent(y, top, h), hollow)
    except Exception:
        check_paint(color, "x y w h", x, y, w, h)
        raise


@micropython.viper
def _box(
    column: ptr32,
    rows: int,
    given_x: object,
    given_y: object,
    given_w: object,
    given_h: object,
    hollow: int,
) -> object:
    """Paint a rectangle's outline, or fill it with the pattern. `rows` comes as the colour."""
    color = rows
    if uint(rows) > uint(_INVERT):
        raise ValueError
    x = given_x if _RAW else 0
    y = given_y if _RAW else 0
    w = given_w if _RAW else 0
    h = given_h if _RAW else 0
    if not x & y & w & h & 1:
        round_down = floor
        x = x if x & 1 else round_down(given_x) if _RAW else 0
        y = y if y & 1 else round_down(given_y) if _RAW else 0
        w = w if w & 1 else round_down(given_w) if _RAW else 0
        h = h if h & 1 else round_down(given_h) if _RAW else 0
        if not x & y & w & h & 1:
            raise ValueError
    canvas = column
    left = x = (x >> 1) - column[_CAMERA_X]
    top = y = (y >> 1) - column[_CAMERA_Y]
    if (w | h) < 0 or x >= 128 or y >= 64:
        return None
    right = end_x = (w >> 1) + x
    bottom = end_y = (h >> 1) + y
    if left < column[_LEFT]:
        left = column[_LEFT]
    if top < column[_TOP]:
        top = column[_TOP]
    if right > column[_RIGHT]:
        right = column[_RIGHT]
    if bottom > column[_BOTTOM]:
        bottom = column[_BOTTOM]
    if left >= right:
        return None
    # Any colour is painted by setting some bits, and then flipping some.
    sets = (rows >> 1) - 1
    flips = (rows & 1) - 1

    # Each turn takes the rows that lie in one word of the picture.
    while top < bottom:
        half = top & 32
        column = ptr32(int(canvas) + ((left << 3) + (half >> 3) + _PICTURE))
        rows = (1 << bottom - half) - (1 << (top & 31))
        top = half + 32
        count = right - left
        if hollow:
            if left == x:
                column[0] = (rows & sets | column[0]) ^ rows & flips
                column = ptr32(int(column) + 8)
                count -= 1
            if count and right == end_x:
                count -= 1
                column[count << 1] = (rows & sets | column[count << 1]) ^ rows & flips
            edges = 1 << y - half if y >= half else 0
            rows &= 1 << end_y - 1 - half | edges if end_y <= top else edges
            if not rows:
                continue
        elif canvas[_PATTERNED]:
            # Every eighth column is alike.
            for at in range(count if count < 8 else 8):
                shade = canvas[(left + at & 7) + _PATTERN] & rows
                on = shade & sets
                shade &= flips
                each = ptr32(int(column) + (at << 3))
                for _ in range(count - at + 7 >> 3):
                    each[0] = (each[0] | on) ^ shade
                    each = ptr32(int(each) + 64)
            continue
        if color == _INK:
            while count >> 3:
                column[0] = rows | column[0]
                column[2] = rows | column[2]
                column[4] = rows | column[4]
                column[6] = rows | column[6]
                column[8] = rows | column[8]
                column[10] = rows | column[10]
                column[12] = rows | column[12]
                column[14] = rows | column[14]
                column = ptr32(int(column) + 64)
                count -= 8
        flipped = rows & flips
        rows &= sets
        while count >> 2:
            column[0] = (rows | column[0]) ^ flipped
            column[2] = (rows | column[2]) ^ flipped
            column[4] = (rows | column[4]) ^ flipped
            column[6] = (rows | column[6]) ^ flipped
            column = ptr32(int(column) + 32)
            count -= 4
        while count:
            column[0] = (rows | column[0]) ^ flipped
            column = ptr32(int(column) + 8)
            count -= 1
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
    try:
        if shade.__class__ is Sprite:
            _repeat(CANVAS, shade._strip)
        else:
            _dither(CANVAS, BAYER, whole(shade))
    except Exception:
        check(_SHADE, "shade", shade)
        raise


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
