"""Patterns, which make filled shapes look grey."""

from micropython import const

from pillbox.screen import Sprite, _frame, _whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, ptr8, ptr32

# The canvas and a sprite's words, as in _raster.py.
_PATTERNED = const(6)
_PATTERN = const(7)
_WIDTH = const(2)
_HEIGHT = const(3)
_STRIP = const(7)

_SOLID = const(16)
_BAYER = b"\x00\x0c\x03\x0f\x08\x04\x0b\x07\x02\x0e\x01\x0d\x0a\x06\x09\x05"  # by columns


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
