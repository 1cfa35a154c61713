"""One column of a sprite, stretched to any height: what a raycaster's picture is made of."""

from array import array

from pillbox import compiled
from pillbox._draw.canvas import (
    ALL_ROWS,
    BOTTOM,
    INK,
    INVERT,
    LEFT,
    RIGHT,
    TOP,
    X,
    Y,
    origin,
    rows_between,
    stencil,
    words,
)
from pillbox._draw.patterns import BAYER
from pillbox._draw.sprites import (
    AS_IT_IS,
    FRAME_HEIGHT,
    FRAME_WIDTH,
    FRAMES,
    KIND,
    MASKED,
    OPAQUE,
    STRIDE,
    STRIP,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.sprites import Sprite
    from pillbox.machine_types import Uint32Array, uint32

# The styles. Each has all that those before it have.
CUT_OUT = 0  # transparent where the sprite is
WALL = 1  # paper there
RIMMED = 2  # ink at the top and bottom
CORNER = 3  # ink all the way

_FARTHEST = 1 << 17

# For each shade from 0 to 16, the rows that it keeps in each of four columns, eight at a time.
_SHADES = bytearray(4 * 17)
for _at, _threshold in enumerate(BAYER):
    for _shade in range(_threshold + 1, 17):
        _SHADES[4 * _shade + (_at >> 2)] |= 0x11 << (_at & 3)

# The slice being painted: the upper and lower word of its ink, and then those of its paper.
_slice = array("I", (0, 0, 0, 0))
_INK_WORDS = 0
_PAPER_WORDS = 2


@compiled
def paint(
    sprite: "Sprite",
    frame: int,
    along: int,
    x: int,
    y: int,
    count: int,
    top: int,
    height: int,
    style: int,
    shade: int,
    color: int,
) -> None:
    """Paint a slice, `count` pixels wide, from `top` below `y`. The `color` is a `tint`.

    `top` and `height` are in 4,096ths of a pixel, and `along` in 4,096ths of the sprite's width.
    """
    x -= origin[X]
    y -= origin[Y]
    left: int = x if x > stencil[LEFT] else stencil[LEFT]
    right: int = x + count if x + count < stencil[RIGHT] else stencil[RIGHT]
    if left >= right or not -_FARTHEST <= y <= _FARTHEST:
        return
    top += (y << 12) + 2047  # so that `>> 12` gives the first row whose middle is not above a place
    first: int = top >> 12
    end: int = top + height >> 12
    shown_first: int = first if first > stencil[TOP] else stencil[TOP]
    shown_end: int = end if end < stencil[BOTTOM] else stencil[BOTTOM]
    if shown_first >= shown_end:
        return

    strip: Uint32Array = sprite._strip
    kind = strip[KIND]
    stride: int = strip[STRIDE]
    row: int = frame % strip[FRAMES] * stride
    if kind == MASKED:
        row *= 2
    is_solid = style != CUT_OUT or kind == OPAQUE
    _stretch(sprite, along, row, top, height, _INK_WORDS)
    if kind == MASKED and color == AS_IT_IS and not is_solid:
        _stretch(sprite, along, row + stride, top, height, _PAPER_WORDS)

    for half in range(2):
        above = 32 * half
        window: uint32 = rows_between(shown_first - above, shown_end - above)
        ink = _slice[_INK_WORDS + half] & window
        lines: uint32 = window if style == CORNER else 0
        if style == RIMMED:
            lines = window & ~rows_between(first + 1 - above, end - 1 - above)
        paper = window if is_solid else ink
        if kind == MASKED:
            paper |= _slice[_PAPER_WORDS + half] & window
        for column in range(left, right):
            at: int = 2 * column + half
            marks = ink & _SHADES[4 * (shade & 31) + (column & 3)] * 0x01010101 | lines
            if color == AS_IT_IS:
                words[at] = words[at] & ~paper | marks
            elif color == INVERT:
                words[at] ^= marks
            else:
                words[at] = words[at] | marks if color == INK else words[at] & ~marks


@compiled
def _stretch(sprite: "Sprite", along: int, row: int, top: int, height: int, into: int) -> None:
    """Put in `_slice` a column of the plane that starts at a `row` of the sprite's strip.

    Wherever a pixel differs from the one above, all the screen's rows from there down are flipped.
    """
    strip: Uint32Array = sprite._strip
    width: int = strip[FRAME_WIDTH]
    rows: int = strip[FRAME_HEIGHT]
    column: int = STRIP + ((along & 4095) * width >> 12)
    step: int = height // rows
    upper = lower = above = 0
    while rows > 0:
        at: int = column + (row >> 5) * width
        bits = strip[at] >> (row & 31)
        changes: uint32 = (bits ^ (bits << 1 | above)) & ALL_ROWS
        if rows < 32:
            changes &= (1 << (rows & 31)) - 1
        edge: int = top
        while changes:
            if changes & 1:
                below = edge >> 12
                if below < 32:
                    upper ^= ALL_ROWS << below & ALL_ROWS if below > 0 else ALL_ROWS
                    lower ^= ALL_ROWS
                elif below < 64:
                    lower ^= ALL_ROWS << below - 32 & ALL_ROWS
            changes >>= 1
            edge += step
        above = bits >> 31
        rows -= 32
        if rows > 0:
            row += 32
            top += 32 * step
    _slice[into] = upper
    _slice[into + 1] = lower
