"""Rectangles, and the pattern that makes filled shapes look grey."""

from pillbox import compiled
from pillbox._arguments import Kind, check
from pillbox._draw import canvas, sprites
from pillbox._draw.canvas import INK, INVERT, floored, screen_x, screen_y, shading, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color
    from pillbox.machine_types import Number, uint8

BAYER = b"\x00\x0c\x03\x0f\x08\x04\x0b\x07\x02\x0e\x01\x0d\x0a\x06\x09\x05"  # by columns
_SHADE = Kind("a number from 0 to 16, or an 8x8 sprite", (int, float, bool, sprites.Sprite))


@compiled
def rect(
    x: int | float, y: int | float, w: int | float, h: int | float, color: "Color" = INK
) -> None:
    """Draw an outline of `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    The outline lies inside that size, on the outermost pixels of the same `fill_rect`.

    Example:
        screen.rect(10, 10, 108, 44)
    """
    _rect(x, y, w, h, canvas.valid_color(color), False)


@compiled
def fill_rect(
    x: int | float, y: int | float, w: int | float, h: int | float, color: "Color" = INK
) -> None:
    """Fill `w` by `h` pixels in `color`, from the top left corner `x`, `y`.

    Only the pixels of the current `pattern` are touched.

    Example:
        screen.fill_rect(10, 10, 60, 30)
        screen.fill_rect(40, 25, 60, 30, screen.INVERT)
    """
    _rect(x, y, w, h, canvas.valid_color(color), True)


@compiled
def _rect(
    x: "Number", y: "Number", w: "Number", h: "Number", color: "uint8", is_fill: bool
) -> None:
    left, right = screen_x(x), screen_x(floored(x) + floored(w))
    top, bottom = screen_y(y), screen_y(floored(y) + floored(h))
    if is_fill or right - left <= 2 or bottom - top <= 2:
        paint_box(left, top, right, bottom, color, is_fill)
    else:
        paint_box(left, top, left + 1, bottom, color, False)
        paint_box(right - 1, top, right, bottom, color, False)
        paint_box(left + 1, top, right - 1, top + 1, color, False)
        paint_box(left + 1, bottom - 1, right - 1, bottom, color, False)


@compiled
def paint_box(left: int, top: int, right: int, bottom: int, color: "uint8", is_fill: bool) -> None:
    """Paint the screen up to before `right` and `bottom`. A fill has the pattern."""
    left, top, right, bottom = canvas.clipped(left, top, right, bottom)
    if left >= right or top >= bottom:
        return
    for half in range(top >> 5, bottom + 31 >> 5):
        rows = canvas.rows_between(top - 32 * half, bottom - 32 * half)
        if is_fill and shading[canvas.IS_SHADED]:
            for x in range(left, right):
                canvas.paint(2 * x + half, rows & canvas.shade_at(x), color)
        else:
            inked, inverted = 0 if color == INVERT else rows, 0 if color == INK else rows
            for x in range(left, right):
                words[2 * x + half] = (words[2 * x + half] | inked) ^ inverted


@compiled
def pattern(shade: "float | sprites.Sprite" = 16) -> None:
    """Make the `fill_` calls touch only some pixels, which from afar looks grey.

    `shade` is how many of every 16 they touch, from 0 to 16, or an 8x8 sprite whose ink is
    repeated. The other pixels stay as they are. `pattern()` makes fills solid again. The pattern
    stands still on the screen, and outlines, lines, sprites and text ignore it.

    Example:
        for shade in range(1, 17):
            screen.pattern(shade)
            screen.fill_rect(8 * shade - 8, 0, 8, 64)
    """
    if isinstance(shade, sprites.Sprite):
        strip = sprites.strip_of(shade)
        if strip[sprites.FRAME_WIDTH] != 8 or strip[sprites.FRAME_HEIGHT] != 8:
            raise ValueError("a pattern must be 8x8")
        shading[canvas.IS_SHADED] = True
        for x in range(8):
            shading[x] = strip[sprites.STRIP + x] & 255
    else:
        if type(shade) is not int and type(shade) is not float:
            check(_SHADE, "shade", shade)
        level = canvas.whole(shade)
        shading[canvas.IS_SHADED] = level < 16
        for x in range(4):
            shading[x] = shading[4 + x] = dithered(x, level)


@compiled
def dithered(x: int, shade: int) -> "uint8":
    """The rows, of 8, that a grey has in column `x`."""
    rows = 0
    for y in range(4):
        if BAYER[4 * (x & 3) + y] < shade:
            rows |= 0x11 << y
    return rows
