"""The canvas: the picture, and the camera, clip rectangle and pattern that drawing goes through."""

from array import array
from math import floor

from micropython import const

from pillbox._arguments import NUMBER, Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pillbox._viper import micropython, object, ptr8, ptr32, uint

WIDTH = 128
HEIGHT = 64

_PAPER = const(0)
_INK = const(1)
_INVERT = const(2)
PAPER = _PAPER
INK = _INK
INVERT = _INVERT
COLOR = Kind("screen.INK, PAPER or INVERT", (int, bool), lambda color: 0 <= color <= _INVERT)

# The layout of `words`.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)  # the clip rectangle, which lies on the screen
_TOP = const(3)
_RIGHT = const(4)  # the first column past it
_BOTTOM = const(5)  # the first row past it
_PATTERNED = const(6)  # whether fills use the pattern
_PATTERN = const(7)  # its 8 columns of 32 rows
_SCRATCH = const(15)  # 8 words that any call may use
# In bytes. It is 128 columns of two words, with the top row in bit 0 of the first. Two unused
# words stand on each side of it, where tests look for stray stores.
_PICTURE = const(25 * 4)
_PICTURE_WORDS = const(256)

words = array("I", bytes(_PICTURE + 4 * (_PICTURE_WORDS + 2)))
picture = memoryview(words)[_PICTURE // 4 : _PICTURE // 4 + _PICTURE_WORDS]

_RAW = const(1)  # see __init__.py
_FAR = const(1 << 28)
_int = int  # finding a built-in name takes 600 instructions
_kept: "list[Any]" = []


def pinned(buffer: "Any") -> "Any":
    """Keep a buffer for good, and give a pointer to it, which viper takes in half the time."""
    _kept.append(buffer)
    return _address(buffer)


@micropython.viper
def _address(buffer: ptr32) -> ptr32:
    return buffer


CANVAS = pinned(words)


def check_paint(color: int, names: str, *numbers: float) -> None:
    check(NUMBER, names, *numbers)
    check(COLOR, "color", color)


@micropython.viper
def floored(value: object) -> object:
    """Floor a coordinate of any size. An infinite one, or nan, is very far away."""
    if (value if _RAW else 0) & 1:
        return value
    if value.__class__ is _int:  # floor() would round it to a float first
        return value
    try:
        return floor(value)
    except (OverflowError, ValueError):
        return _far_off(value)


def _far_off(value: float) -> int:
    return 2 * _FAR if value > 0 else -2 * _FAR


@micropython.viper
def whole(value: object) -> int:
    """Floor a coordinate, and bring it near enough for 32-bit arithmetic."""
    word = value if _RAW else 0
    if not word & 1:
        try:
            word = floor(value) if _RAW else 0
        except (OverflowError, ValueError):  # inf or nan
            word = 0
        if not word & 1:
            return int(_far_off(value)) >> 1
    word >>= 1
    return word if uint(word + _FAR) < uint(2 * _FAR) else _FAR if word > 0 else 0 - _FAR


def extent(start: float, near: int, size: float) -> int:
    """A size that begins at `start`, as measured from `near`, which is `whole(start)`."""
    length = whole(size)
    if length < _FAR and -_FAR < near < _FAR:
        return length
    return whole(floored(start) + floored(size)) - near


@micropython.viper
def reset() -> object:
    """Put the camera, the clip rectangle and the pattern back to their defaults."""
    canvas = ptr32(CANVAS)
    canvas[_CAMERA_X] = canvas[_CAMERA_Y] = canvas[_LEFT] = canvas[_TOP] = canvas[_PATTERNED] = 0
    canvas[_RIGHT] = 128
    canvas[_BOTTOM] = 64
    return None


def copy() -> "array[int]":
    """All that the canvas holds, for `restore`."""
    return words[:]


def restore(saved: "array[int]") -> None:
    words[:] = saved


_backdrop: "array[int]"


def keep_backdrop() -> None:
    """Set the picture aside, for a scene that is drawn over it again and again."""
    global _backdrop
    _backdrop = copy()


def draw_backdrop() -> None:
    restore(_backdrop)


def to_pages(out: bytearray) -> int:
    """Turn the picture into the panel's 8 pages of 128 bytes. Gives a bit for each that changed."""
    return _transpose(words, out)


@micropython.viper
def _transpose(column: ptr8, out: ptr32) -> int:
    picture = ptr8(int(column) + _PICTURE)
    start = out
    changed = 0
    half = 0
    while half < 8:
        column = ptr8(int(picture) + half)
        out = ptr32(int(start) + (half << 7))
        first = second = third = fourth = 0
        count = 32
        while count:
            # Four columns of four bytes each become four pages of four bytes each.
            word = ((uint(column[24]) << 8 | column[16]) << 8 | column[8]) << 8 | column[0]
            if word ^ uint(out[0]):
                out[0] = word
                first = 1
            word = ((uint(column[25]) << 8 | column[17]) << 8 | column[9]) << 8 | column[1]
            if word ^ uint(out[32]):
                out[32] = word
                second = 2
            word = ((uint(column[26]) << 8 | column[18]) << 8 | column[10]) << 8 | column[2]
            if word ^ uint(out[64]):
                out[64] = word
                third = 4
            word = ((uint(column[27]) << 8 | column[19]) << 8 | column[11]) << 8 | column[3]
            if word ^ uint(out[96]):
                out[96] = word
                fourth = 8
            column = ptr8(int(column) + 32)
            out = ptr32(int(out) + 4)
            count -= 1
        changed |= (first | second | third | fourth) << half
        half += 4
    return changed


@micropython.native
def clear(color: int = PAPER) -> None:
    """Paint the whole screen in `color`, whatever the camera, clip rectangle and pattern.

    Example:
        screen.clear(screen.INK)
        screen.text("Night", 4, 4, screen.PAPER)
    """
    try:
        _wipe(CANVAS, color)
    except Exception:
        check(COLOR, "color", color)


@micropython.viper
def _wipe(column: ptr32, word: uint) -> object:
    """Paint the whole picture in the colour `word`."""
    column = ptr32(int(column) + _PICTURE)
    if word >> 1:
        if word != uint(_INVERT):
            raise ValueError
        for _ in range(128):
            column[0] = ~column[0]
            column[1] = ~column[1]
            column = ptr32(int(column) + 8)
        return None
    word = uint(0) - word
    turns = _PICTURE_WORDS // 32
    while turns:
        column[0] = word
        column[1] = word
        column[2] = word
        column[3] = word
        column[4] = word
        column[5] = word
        column[6] = word
        column[7] = word
        column[8] = word
        column[9] = word
        column[10] = word
        column[11] = word
        column[12] = word
        column[13] = word
        column[14] = word
        column[15] = word
        column[16] = word
        column[17] = word
        column[18] = word
        column[19] = word
        column[20] = word
        column[21] = word
        column[22] = word
        column[23] = word
        column[24] = word
        column[25] = word
        column[26] = word
        column[27] = word
        column[28] = word
        column[29] = word
        column[30] = word
        column[31] = word
        column = ptr32(int(column) + 128)
        turns -= 1
    return None


@micropython.native
def camera(x: float = 0, y: float = 0) -> None:
    """Subtract `x`, `y` from the coordinates of all that is drawn from now on.

    Call `camera()` before drawing what must stay in place, such as the score. The camera goes at
    most 268 million pixels from the origin.

    Example:
        screen.camera(1000, 0)
        screen.fill_rect(1050, 30, 20, 20)
        screen.camera()
        screen.text("Score", 2, 2)
    """
    try:
        _aim(CANVAS, whole(x), whole(y))
    except Exception:
        check(NUMBER, "x y", x, y)


@micropython.viper
def _aim(canvas: ptr32, x: int, y: int) -> object:
    canvas[_CAMERA_X] = x
    canvas[_CAMERA_Y] = y
    return None


@micropython.native
def clip(x: float = 0, y: float = 0, w: float = 128, h: float = 64) -> None:
    """Draw only inside this rectangle from now on. `clip()` gives the whole screen back.

    The rectangle is on the screen: the camera does not move it. `clear` ignores it.

    Example:
        screen.clip(34, 12, 60, 40)
        screen.fill_circle(64, 32, 26)
    """
    try:
        left = whole(x)
        top = whole(y)
        _confine(CANVAS, left, top, extent(x, left, w), extent(y, top, h))
    except Exception:
        check(NUMBER, "x y w h", x, y, w, h)


@micropython.viper
def _confine(canvas: ptr32, x: int, y: int, w: int, h: int) -> object:
    w += x
    h += y
    canvas[_LEFT] = 0 if x < 0 else x if x < 128 else 128
    canvas[_TOP] = 0 if y < 0 else y if y < 64 else 64
    canvas[_RIGHT] = 0 if w < 0 else w if w < 128 else 128
    canvas[_BOTTOM] = 0 if h < 0 else h if h < 64 else 64
    return None


@micropython.native
def pixel(x: float, y: float, color: int = INK) -> None:
    """Paint the pixel at `x`, `y` in `color`. For many pixels, a sprite is far quicker.

    Example:
        for x in range(0, 128, 2):
            screen.pixel(x, x * x // 256)
    """
    try:
        _dot(CANVAS, color, x, y)
    except Exception:  # any other number is far off the screen
        check_paint(color, "x y", x, y)


@micropython.viper
def _dot(canvas: ptr32, color: int, given_x: object, given_y: object) -> object:
    if uint(color) > uint(_INVERT):
        raise ValueError
    x = given_x if _RAW else 0
    y = given_y if _RAW else 0
    if not x & y & 1:
        round_down = floor
        x = x if x & 1 else round_down(given_x) if _RAW else 0
        y = y if y & 1 else round_down(given_y) if _RAW else 0
        if not x & y & 1:
            raise ValueError
    x = (x >> 1) - canvas[_CAMERA_X]
    y = (y >> 1) - canvas[_CAMERA_Y]
    if (x - canvas[_RIGHT] & y - canvas[_BOTTOM] & ~(x - canvas[_LEFT] | y - canvas[_TOP])) >> 31:
        canvas = ptr32(int(canvas) + (((y >> 5) + x + x << 2) + _PICTURE))
        y = 1 << (y & 31)
        if color ^ _INVERT:
            canvas[0] = y | canvas[0]
        if color ^ _INK:
            canvas[0] = y ^ canvas[0]
    return None


@micropython.native
def get_pixel(x: float, y: float) -> int:
    """The colour at `x`, `y`: `INK` or `PAPER`. Off the screen it is `PAPER`.

    The camera counts, as when drawing. A late frame is not drawn, so a game's rules must not depend
    on the picture: for collisions, see `overlap`.

    Example:
        screen.text("Mirror", 46, 22)
        for y in range(8):
            for x in range(46, 82):
                screen.pixel(x, 39 - y, screen.get_pixel(x, 22 + y))
    """
    try:
        return _peek(CANVAS, x, y)
    except Exception:
        check(NUMBER, "x y", x, y)
        return _PAPER


@micropython.viper
def _peek(canvas: ptr32, given_x: object, given_y: object) -> int:
    x = given_x if _RAW else 0
    y = given_y if _RAW else 0
    if not x & y & 1:
        round_down = floor
        x = x if x & 1 else round_down(given_x) if _RAW else 0
        y = y if y & 1 else round_down(given_y) if _RAW else 0
        if not x & y & 1:
            raise ValueError
    x = (x >> 1) - canvas[_CAMERA_X]
    y = (y >> 1) - canvas[_CAMERA_Y]
    if uint(x) >= uint(128) or uint(y) >= uint(64):
        return 0
    return int(uint(canvas[(y >> 5) + x + x + _PICTURE // 4]) >> (y & 31) & 1)


reset()
