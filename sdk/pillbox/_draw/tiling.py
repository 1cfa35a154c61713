"""Paints tile maps. A game that has none never loads this."""

from pillbox import compiled
from pillbox._draw.canvas import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    rows_between,
    screen_x,
    screen_y,
    stencil,
    words,
)
from pillbox._draw.sprites import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    KIND,
    MASKED,
    OPAQUE,
    STRIDE,
    STRIP,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.types import Number
    from pillbox.machine_types import Uint16Array, Uint32Array, uint8, uint16, uint32


@compiled
def paint(
    strip: "Uint32Array",
    cells: "Uint16Array",
    size: "Uint32Array",
    map_x: "Number",
    map_y: "Number",
) -> None:
    columns: uint16 = size[0]
    rows: uint16 = size[1]
    width: uint16 = strip[FRAME_WIDTH]
    height: uint16 = strip[FRAME_HEIGHT]
    x, y = screen_x(map_x), screen_y(map_y)
    left, right = max(x, stencil[LEFT]), min(x + columns * width, stencil[RIGHT])
    top, bottom = max(y, stencil[TOP]), min(y + rows * height, stencil[BOTTOM])
    if left >= right or top >= bottom:
        return
    across: uint32 = left - x
    row: uint8 = top
    # Each turn takes the rows that lie in one word of a row of tiles, and in one of the picture.
    while row < bottom:
        down: uint32 = row - y
        inside = down % height
        count = min(height - inside, 32 - max(inside & 31, row & 31), bottom - row)
        cell = down // height * columns + across // width
        _paint_row(strip, cells, cell, across % width, inside, left, right, row, count)
        row += count


@compiled
def _paint_row(
    strip: "Uint32Array",
    cells: "Uint16Array",
    cell: "uint32",
    skipped: "uint16",
    inside: "uint16",
    left: "uint8",
    right: "uint8",
    top: "uint8",
    count: "uint8",
) -> None:
    """Paint `count` rows of the tiles, from `inside`, less the first's `skipped` columns."""
    width: uint16 = strip[FRAME_WIDTH]
    stride: uint16 = strip[STRIDE]
    picture, kind, down = words, strip[KIND], top & 31
    window = rows_between(down, down + count)
    kept = ~window if kind == OPAQUE else -1
    # The paper is further down the same word, or else in a later band.
    to_paper = (stride >> 5) * width
    tile_rows = 2 * stride if kind == MASKED else stride
    while left < right:
        past: uint8 = left + width - skipped if left + width - skipped < right else right
        if tile := cells[cell]:
            row: uint32 = (tile - 1) * tile_rows + inside
            source: uint32 = STRIP + (row >> 5) * width + skipped
            up, start, end = row & 31, 2 * left + (top >> 5), 2 * past
            if kind == MASKED:
                paper_up = up + stride & 31
                paper_source: uint32 = source + to_paper
                for at in range(start, end, 2):
                    paper = strip[paper_source] >> paper_up << down & window
                    picture[at] = picture[at] & ~paper | strip[source] >> up << down & window
                    source += 1
                    paper_source += 1
            else:
                for at in range(start, end, 2):
                    picture[at] = picture[at] & kept | strip[source] >> up << down & window
                    source += 1
        left, skipped = past, 0
        cell += 1
