"""The canvas's own settings and contents: the clip rectangle, the pattern, and reading a pixel."""

from micropython import const

from pillbox.screen import Sprite, _floor, _frame, _whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, ptr8, ptr32, uint

# The canvas, as in _raster.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PATTERNED = const(6)
_PATTERN = const(7)
_PICTURE = const(25)
_STRIP = const(7)

_SOLID = const(16)
_BAYER = b"\x00\x0c\x03\x0f\x08\x04\x0b\x07\x02\x0e\x01\x0d\x0a\x06\x09\x05"  # by columns


@micropython.native
def clip(x: float = 0, y: float = 0, w: float = 128, h: float = 64) -> None:
    """Draw only inside this rectangle from now on. `clip()` gives the whole screen back.

    The rectangle is on the screen: the camera does not move it. `clear` ignores it.

    Example:
        screen.clip(34, 12, 60, 40)
        screen.fill_circle(64, 32, 26)
    """
    x = _floor(x)
    y = _floor(y)
    _frame[_LEFT] = _between(x, 128)
    _frame[_TOP] = _between(y, 64)
    _frame[_RIGHT] = _between(x + _floor(w), 128)
    _frame[_BOTTOM] = _between(y + _floor(h), 64)


def _between(value: int, limit: int) -> int:
    return (value if value < limit else limit) if value > 0 else 0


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
    if strip[2] != 8 or strip[3] != 8:
        raise ValueError("a pattern must be 8x8")
    canvas[_PATTERNED] = 1
    for x in range(8):
        canvas[x + _PATTERN] = (strip[x + _STRIP] & 255) * 0x01010101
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
        _repeat(_frame, shade._strip)
    else:
        _dither(_frame, _BAYER, _whole(shade))


@micropython.viper
def _peek(canvas: ptr32, x: int, y: int) -> int:
    x -= canvas[_CAMERA_X]
    y -= canvas[_CAMERA_Y]
    if uint(x) >= uint(128) or uint(y) >= uint(64):
        return 0
    return int(uint(canvas[(y >> 5) + x + x + _PICTURE]) >> (y & 31) & 1)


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
    return _peek(_frame, _whole(x), _whole(y))
