"""One column of a sprite, stretched to any height: what a raycaster's picture is made of."""

from array import array

from pillbox import compiled
from pillbox._draw import canvas, sprites
from pillbox._draw.boxes import dithered
from pillbox._draw.canvas import INK, PAPER, rows_between
from pillbox._draw.sprites import AS_IT_IS, MASKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import Uint32Array, int16, uint8, uint24, uint32

# The styles. Each has all that those before it have.
CUT_OUT = 0  # transparent where the sprite is
WALL = 1  # paper there
RIMMED = 2  # ink at the top and bottom
CORNER = 3  # ink all the way

_FARTHEST = 1 << 17

# For each shade from 0 to 16, the rows that it keeps in each of four columns, eight at a time.
_SHADES = bytes([dithered(x, shade) for shade in range(17) for x in range(4)])

# The slice being painted: the upper and lower word of its ink, and then those of its paper.
_slice = memoryview(array("I", bytes(4 * 4)))
_PAPER_WORDS = 2


@compiled
def paint(
    strip: "Uint32Array",
    row: "uint24",
    along: int,
    x: int,
    y: int,
    count: "uint8",
    top: int,
    height: int,
    style: "uint8",
    shade: "uint8",
    color: "int16",
) -> None:
    """Paint a slice of the frame at a `frame_row`, `count` pixels wide, from `top` below `y`.

    `top` and `height` are in 4,096ths of a pixel, and `along` in 4,096ths of the sprite's width.
    """
    x, y = canvas.screen_x(x), canvas.screen_y(y)
    left, _, right, _ = canvas.clipped(x, 0, x + count, 0)
    if left >= right or not -_FARTHEST <= y <= _FARTHEST:
        return
    top += (y << 12) + 2047  # so that `>> 12` gives the first row whose middle is not above a place
    first, end = top >> 12, top + height >> 12
    is_solid = style != CUT_OUT or strip[sprites.KIND] == sprites.OPAQUE
    has_paper = strip[sprites.KIND] == MASKED and color == AS_IT_IS and not is_solid
    _stretch(strip, along, row, top, height, 0)
    if has_paper:
        _stretch(strip, along, row + strip[sprites.STRIDE], top, height, _PAPER_WORDS)
    for half in range(2):
        rows = canvas.shown_rows(half, first, end)
        ink, lines = _slice[half] & rows, rows if style == CORNER else 0
        if style == RIMMED:
            lines = rows & ~rows_between(first + 1 - 32 * half, end - 1 - 32 * half)
        paper = rows if is_solid else ink | _slice[_PAPER_WORDS + half] & rows if has_paper else ink
        for column in range(left, right):
            marks = ink & _SHADES[4 * shade + (column & 3)] * 0x01010101 | lines
            if color == AS_IT_IS:
                canvas.paint(2 * column + half, paper, PAPER)
            canvas.paint(2 * column + half, marks, INK if color < 0 else color)


@compiled
def _stretch(
    strip: "Uint32Array",
    along: int,
    row: "uint24",
    top: int,
    height: int,
    into: "uint8",
) -> None:
    """Put in `_slice` a column of the plane that starts at a `row` of the strip.

    Wherever a pixel differs from the one above, all the screen's rows from there down are flipped.
    """
    width: uint24 = strip[sprites.FRAME_WIDTH]
    rows: uint24 = strip[sprites.FRAME_HEIGHT]
    column, step = sprites.STRIP + ((along & 4095) * width >> 12), height // rows
    upper = lower = above = 0
    for done in range(0, rows, 32):
        bits = strip[column + (row + done >> 5) * width] >> (row & 31)
        changes: uint32 = (bits ^ (bits << 1 | above)) & rows_between(0, rows - done)
        edge: int = top + done * step
        while changes:
            if changes & 1:
                upper ^= rows_between(edge >> 12, 32)
                lower ^= rows_between((edge >> 12) - 32, 32)
            changes >>= 1
            edge += step
        above = bits >> 31
    _slice[into], _slice[into + 1] = upper, lower
