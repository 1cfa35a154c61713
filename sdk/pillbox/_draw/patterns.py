"""The pattern that makes filled shapes look grey."""

from micropython import const

from pillbox import compiled
from pillbox._arguments import Kind, check
from pillbox._draw.canvas import (
    PATTERN,
    PATTERNED,
    stencil,
    whole,
)
from pillbox._draw.sprites import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    STRIP,
    Sprite,
    strip_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import uint8

BAYER = b"\x00\x0c\x03\x0f\x08\x04\x0b\x07\x02\x0e\x01\x0d\x0a\x06\x09\x05"  # by columns
_SHADE = Kind("a number from 0 to 16, or an 8x8 sprite", (int, float, bool, Sprite))
_SOLID = const(16)


@compiled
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
    if type(shade) is Sprite:
        strip = strip_of(shade)
        if strip[FRAME_WIDTH] != 8 or strip[FRAME_HEIGHT] != 8:
            raise ValueError("a pattern must be 8x8")
        stencil[PATTERNED] = True
        for x in range(8):
            stencil[PATTERN + x] = strip[STRIP + x] & 255
    else:
        if type(shade) is not int and type(shade) is not float:
            check(_SHADE, "shade", shade)
        level = whole(shade)  # type: ignore[arg-type]
        stencil[PATTERNED] = level < _SOLID
        for x in range(4):
            stencil[PATTERN + x] = stencil[PATTERN + 4 + x] = _dithered(x, level)


@compiled
def _dithered(x: int, shade: int) -> "uint8":
    """The rows, of 8, that a grey has in column `x`."""
    rows = 0
    for y in range(4):
        if BAYER[4 * (x & 3) + y] < shade:
            rows |= 0x11 << y
    return rows
