"""The canvas: the picture, and the camera, clip rectangle and pattern that drawing goes through."""

from array import array
from math import floor

from micropython import const

from pillbox import compiled
from pillbox._arguments import Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Color, Integer, Number
    from pillbox.machine_types import uint8, uint32

    Copy = tuple[array[int], array[int], bytearray]

WIDTH = 128
HEIGHT = 64

PAPER = 0
INK = 1
INVERT = 2
COLOR = Kind("screen.INK, PAPER or INVERT", (int, bool), lambda color: 0 <= color <= INVERT)

# Each column is two words, its upper and its lower half, with the top row in bit 0. So pixel x, y
# is bit `y & 31` of `words[2 * x + (y >> 5)]`. Where `color` varies, paper is often painted
# as ink and then inverted.
words = array("I", bytes(4 * 2 * WIDTH))
picture = memoryview(words)

# Where the camera is. Each lies within FAR of 0.
origin = array("i", (0, 0))
X = 0
Y = 1

# The clip rectangle and the pattern. As bytes, they tell the compiler how small they are.
stencil = bytearray(13)
LEFT = 0
TOP = 1
RIGHT = 2  # the first column past the rectangle, which lies on the screen
BOTTOM = 3  # the first row past it
PATTERNED = 4  # whether fills use the pattern
PATTERN = 5  # its 8 columns

ALL_ROWS = 0xFFFFFFFF
FAR = 1 << 28  # a few coordinates as large as this can be added in 32 bits
_EXACT = const(1 << 24)  # `floor` makes a float of an integer, which may round one that is larger


@compiled
def whole(value: "Number") -> int:
    """Floor a coordinate, and hold it within FAR of zero. nan gives the lowest."""
    near: int = floor(value) if -_EXACT < value < _EXACT else _held_near(value)
    return near


@compiled
def floored(value: "Number") -> "Integer":
    """Floor a coordinate of any size. An infinite one, or nan, is very far away."""
    return floor(value) if -_EXACT < value < _EXACT else _floored_far(value)


def _floored_far(value: float) -> int:
    if isinstance(value, int):
        return value
    try:
        return floor(value)
    except (OverflowError, ValueError):
        return 2 * FAR if value > 0 else -2 * FAR


def _held_near(value: float) -> int:
    return min(max(_floored_far(value), -FAR), FAR)


@compiled
def valid_color(color: "Color") -> int:
    if color == INK:
        return INK
    if color == PAPER:
        return PAPER
    if color != INVERT:
        check(COLOR, "color", color)
    return INVERT


@compiled
def screen_x(x: "Number") -> int:
    """The column of the screen that the camera puts `x` in. It may be far off the screen."""
    near: int = whole(x)
    return near - origin[X]


@compiled
def screen_y(y: "Number") -> int:
    """Likewise, the row."""
    near: int = whole(y)
    return near - origin[Y]


@compiled
def rows_between(top: int, bottom: int) -> "uint32":
    """The bits of a word from `top` to before `bottom`. Either may lie outside the word."""
    if top >= 32 or bottom <= 0:
        return 0
    rows = ALL_ROWS >> 32 - bottom if bottom < 32 else ALL_ROWS
    return rows >> top << top & ALL_ROWS if top > 0 else rows


@compiled
def shade_at(x: int) -> "uint32":
    """The rows that a fill touches, in either half of column `x`."""
    return stencil[PATTERN + (x & 7)] * 0x01010101 if stencil[PATTERNED] else ALL_ROWS


@compiled
def reset() -> None:
    """Put the camera, the clip rectangle and the pattern back to their defaults."""
    origin[X] = origin[Y] = stencil[LEFT] = stencil[TOP] = stencil[PATTERNED] = 0
    stencil[RIGHT] = WIDTH
    stencil[BOTTOM] = HEIGHT


def copy() -> "Copy":
    """All that the canvas holds, for `restore`."""
    return words[:], origin[:], stencil[:]


def restore(saved: "Copy") -> None:
    words[:], origin[:], stencil[:] = saved


_backdrop: "Copy"


def keep_backdrop() -> None:
    """Set the picture aside, for a scene that is drawn over it again and again."""
    global _backdrop
    _backdrop = copy()


def draw_backdrop() -> None:
    restore(_backdrop)


@compiled
def to_pages(out: bytearray) -> int:
    """Turn the picture into the panel's 8 pages of 128 bytes. Gives a bit for each that changed."""
    picture = words
    assert len(out) == 8 * WIDTH and len(picture) == 2 * WIDTH  # once for the whole loop
    changed = 0
    for half in range(2):
        differences = 0
        for x in range(WIDTH):
            word = picture[2 * x + half]
            at = 4 * WIDTH * half + x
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
    color, picture = valid_color(color), words
    assert len(picture) == 2 * WIDTH  # once for the whole loop
    if color == INVERT:
        for at in range(2 * WIDTH):
            picture[at] ^= ALL_ROWS
    else:
        word = ALL_ROWS if color == INK else 0
        for at in range(0, 2 * WIDTH, 2):
            picture[at] = picture[at + 1] = word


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
    origin[X] = whole(x)
    origin[Y] = whole(y)


@compiled
def clip(x: int | float = 0, y: int | float = 0, w: int | float = 128, h: int | float = 64) -> None:
    """Draw only inside this rectangle from now on. `clip()` gives the whole screen back.

    The rectangle is on the screen: the camera does not move it. `clear` ignores it.

    Example:
        screen.clip(34, 12, 60, 40)
        screen.fill_circle(64, 32, 26)
    """
    stencil[LEFT] = _edge(x, WIDTH)
    stencil[TOP] = _edge(y, HEIGHT)
    stencil[RIGHT] = _edge(floored(x) + floored(w), WIDTH)
    stencil[BOTTOM] = _edge(floored(y) + floored(h), HEIGHT)


@compiled
def _edge(place: "Number", size: "uint8") -> int:
    edge = whole(place)
    return 0 if edge < 0 else edge if edge < size else size


@compiled
def pixel(x: int | float, y: int | float, color: "Color" = INK) -> None:
    """Paint the pixel at `x`, `y` in `color`. For many pixels, a sprite is far quicker.

    Example:
        for x in range(0, 128, 2):
            screen.pixel(x, x * x // 256)
    """
    column, row, color = screen_x(x), screen_y(y), valid_color(color)
    if stencil[LEFT] <= column < stencil[RIGHT] and stencil[TOP] <= row < stencil[BOTTOM]:
        picture, at, bit = words, 2 * column + (row >> 5), 1 << (row & 31)
        if color != INVERT:
            picture[at] |= bit
        if color != INK:
            picture[at] ^= bit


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


reset()
