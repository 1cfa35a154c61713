"""The canvas: the picture, and the camera, clip rectangle and pattern that drawing goes through."""

from array import array
from math import floor

from pillbox import compiled
from pillbox._arguments import Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pillbox._draw.types import Color, Integer
    from pillbox.machine_types import Number, uint8, uint32

WIDTH = 128
HEIGHT = 64

PAPER = 0
INK = 1
INVERT = 2
_COLOR = Kind("screen.INK, PAPER or INVERT", (int, bool), lambda color: 0 <= color <= INVERT)

ALL_ROWS = 0xFFFFFFFF
FAR = 1 << 28  # a few coordinates as large as this can be added in 32 bits

# Each column is two words, its upper and its lower half, with the top row in bit 0. So pixel x, y
# is bit `y & 31` of `words[2 * x + (y >> 5)]`. A memoryview's length is known to the compiler.
words = memoryview(array("I", bytes(4 * 2 * WIDTH)))
# The camera's x and y, times 4, which tells the compiler how large they can be.
origin = memoryview(array("i", bytes(4 * 2)))
margins = memoryview(bytearray(4))  # what the clip cuts from the left, top, right and bottom
shading = memoryview(bytearray(9))  # the pattern's 8 columns, and whether fills use it
IS_SHADED = 8
_PARTS = words, origin, margins, shading


@compiled
def whole(value: "Number") -> int:
    """Floor a coordinate, and hold it within FAR of zero. nan gives the lowest."""
    if isinstance(value, float):
        near: int = floor(value) if abs(value) < FAR else FAR if value > 0 else -FAR
    else:
        near = -FAR if value < -FAR else value if value < FAR else FAR - 1
    return -FAR if near < -FAR else near if near < FAR else FAR - 1


@compiled
def screen_x(x: "Number") -> int:
    """The column of the screen that the camera puts `x` in. It may be far off the screen."""
    return whole(x) - (origin[0] >> 2)


@compiled
def screen_y(y: "Number") -> int:
    return whole(y) - (origin[1] >> 2)


@compiled
def floored(value: "Number") -> "Integer":
    """Floor a coordinate of any size. An infinite one, or nan, is very far away."""
    if isinstance(value, float):
        return floor(value) if value - value == 0 else 2 * FAR if value > 0 else -2 * FAR
    return value


@compiled
def clipped(left: int, top: int, right: int, bottom: int) -> "tuple[int, int, int, int]":
    """A box of the screen, cut to the clip rectangle. Its edges cross if none of it shows."""
    first, high, end, low = margins
    end, low = WIDTH - end, HEIGHT - low
    left, top = left if left > first else first, top if top > high else high
    return left, top, right if right < end else end, bottom if bottom < low else low


@compiled
def valid_color(color: "Color") -> "uint8":
    if not (type(color) is int and PAPER <= color <= INVERT):
        check(_COLOR, "color", color)
    return color


@compiled
def rows_between(top: int, bottom: int) -> "uint32":
    """The bits of a word from `top` to before `bottom`. Either may lie outside the word."""
    if top >= 32 or bottom <= 0:
        return 0
    return ALL_ROWS >> (32 - bottom if bottom < 32 else 0) & ALL_ROWS << (top if top > 0 else 0)


@compiled
def shown_rows(half: "uint8", top: int, bottom: int) -> "uint32":
    """Those of these rows of the screen that lie in the clip rectangle, in one half's word."""
    _, top, _, bottom = clipped(0, top, 0, bottom)
    return rows_between(top - 32 * half, bottom - 32 * half)


@compiled
def shade_at(x: int) -> "uint32":
    """The rows that a fill touches, in either half of column `x`."""
    return shading[x & 7] * 0x01010101 if shading[IS_SHADED] else ALL_ROWS


@compiled
def paint(at: int, rows: "uint32", color: "uint8") -> None:
    """Paint some rows of one word. Paper is ink that is then inverted."""
    words[at] = (words[at] | (0 if color == INVERT else rows)) ^ (0 if color == INK else rows)


@compiled
def reset() -> None:
    """Put the camera, the clip rectangle and the pattern back to their defaults."""
    origin[0] = origin[1] = shading[IS_SHADED] = 0
    margins[0] = margins[1] = margins[2] = margins[3] = 0


def copy() -> "list[Sequence[int]]":
    """All that the canvas holds, for `restore`."""
    return [array(code, part) for code, part in zip("IiBB", _PARTS)]


def restore(saved: "list[Sequence[int]]") -> None:
    for part, content in zip(_PARTS, saved):
        part[:] = content  # type: ignore[call-overload]


@compiled
def to_pages(out: bytearray) -> int:
    """Turn the picture into the panel's 8 pages of 128 bytes. Gives a bit for each that changed."""
    assert len(out) == 8 * WIDTH  # once for the whole loop
    changed = 0
    for half in range(2):
        differences = 0
        for x in range(WIDTH):
            word, at = words[2 * x + half], 4 * WIDTH * half + x
            shown = out[at] | out[at + 128] << 8 | out[at + 256] << 16 | out[at + 384] << 24
            if word != shown:
                differences |= word ^ shown
                out[at] = word & 255
                out[at + 128] = word >> 8 & 255
                out[at + 256] = word >> 16 & 255
                out[at + 384] = word >> 24
        for page in range(4):
            if differences >> 8 * page & 255:
                changed |= 1 << 4 * half + page
    return changed


@compiled
def clear(color: "Color" = PAPER) -> None:
    """Paint the whole screen in `color`, whatever the camera, clip rectangle and pattern.

    Example:
        screen.clear(screen.INK)
        screen.text("Night", 4, 4, screen.PAPER)
    """
    color = valid_color(color)
    if color == INVERT:
        for at in range(2 * WIDTH):
            words[at] ^= ALL_ROWS
    else:
        word = ALL_ROWS if color == INK else 0
        for at in range(2 * WIDTH):
            words[at] = word


@compiled
def camera(x: int | float = 0, y: int | float = 0) -> None:
    """Subtract `x`, `y` from the coordinates of all that is drawn from now on.

    Call `camera()` before drawing what must stay in place, such as the score. The camera goes at
    most 268 million pixels from the origin.

    Example:
        screen.camera(1000, 0)
        screen.fill_rect(1050, 30, 20, 20)
        screen.camera()
        screen.text("Score", 2, 2)
    """
    origin[0], origin[1] = 4 * whole(x), 4 * whole(y)


@compiled
def clip(x: int | float = 0, y: int | float = 0, w: int | float = 128, h: int | float = 64) -> None:
    """Draw only inside this rectangle from now on. `clip()` gives the whole screen back.

    The rectangle is on the screen: the camera does not move it. `clear` ignores it.

    Example:
        screen.clip(34, 12, 60, 40)
        screen.fill_circle(64, 32, 26)
    """
    margins[0], margins[2] = _edge(x, WIDTH), WIDTH - _edge(floored(x) + floored(w), WIDTH)
    margins[1], margins[3] = _edge(y, HEIGHT), HEIGHT - _edge(floored(y) + floored(h), HEIGHT)


@compiled
def _edge(place: "Number", size: "uint8") -> int:
    return min(max(whole(place), 0), size)


@compiled
def pixel(x: int | float, y: int | float, color: "Color" = INK) -> None:
    """Paint the pixel at `x`, `y` in `color`. For many pixels, a sprite is far quicker.

    Example:
        for x in range(0, 128, 2):
            screen.pixel(x, x * x // 256)
    """
    column, row, color = screen_x(x), screen_y(y), valid_color(color)
    left, top, right, bottom = clipped(0, 0, WIDTH, HEIGHT)
    if left <= column < right and top <= row < bottom:
        paint(2 * column + (row >> 5), 1 << (row & 31), color)


@compiled
def get_pixel(x: int | float, y: int | float) -> int:
    """The colour at `x`, `y`: `INK` or `PAPER`. Off the screen it is `PAPER`.

    The camera counts, as when drawing. A late frame is not drawn, so a game's rules must not depend
    on the picture: for collisions, see `overlap`.

    Example:
        screen.text("Mirror", 46, 22)
        for y in range(8):
            for x in range(46, 82):
                screen.pixel(x, 39 - y, screen.get_pixel(x, 22 + y))
    """
    column, row = screen_x(x), screen_y(y)
    if 0 <= column < WIDTH and 0 <= row < HEIGHT:
        return words[2 * column + (row >> 5)] >> (row & 31) & 1
    return PAPER
