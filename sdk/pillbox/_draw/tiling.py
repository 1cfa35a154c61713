"""Paints tile maps. A game that has none never loads this."""

from array import array

from micropython import const

from pillbox._draw.canvas import CANVAS, pinned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, object, ptr8, ptr16, ptr32, uint

# From canvas.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PICTURE = const(25 * 4)

# From sprites.py.
_WIDTH = const(2)
_HEIGHT = const(3)
_FRAMES = const(4)
_KIND = const(5)
_STRIDE = const(6)
_STRIP = const(7 * 4)
_INK_ONLY = const(0)
_OPAQUE = const(1)

# Tiles of 8x8 have a quicker way. A column of one is a byte, so they are copied whole to `_stage`,
# which is then shifted into the picture. Each is kept as its 8 columns, and 255 if it is opaque.
_PACKED = const(9)
_STAGED = const(12)  # the bytes in a column of the stage, of which up to 9 hold rows of tiles
_stage = pinned(array("I", bytes(17 * _PACKED * _STAGED)))


def packed(strip: "array[int]") -> "bytearray | None":
    """The tiles as `paint` takes them, if they are 8x8."""
    if strip[_WIDTH] != 8 or strip[_HEIGHT] != 8:
        return None
    tiles = bytearray(2 * _PACKED * (strip[_FRAMES] + 1))
    _pack(tiles, strip)
    return tiles


@micropython.viper
def paint(
    out: ptr32, source: ptr32, given_cells: object, size: ptr32, packed: object, x: int, y: int
) -> object:
    canvas = out
    columns = size[0]
    rows = size[1]
    strip = ptr32(int(source) + _STRIP)
    width = source[_WIDTH]
    height = source[_HEIGHT]
    stride = source[_STRIDE]
    kind = source[_KIND]
    step = stride << (kind >> 1)
    opaque = kind & _OPAQUE
    pitch = width << 2
    band = (stride >> 5) * width
    x -= out[_CAMERA_X]
    y -= out[_CAMERA_Y]
    left = out[_LEFT]
    row = out[_TOP]
    right = out[_RIGHT]
    bottom = out[_BOTTOM]
    if x >= right or y >= bottom:
        return None
    if x > left:
        left = x
    if y > row:
        row = y
    if x + columns * width < right:
        right = x + columns * width
    if y + rows * height < bottom:
        bottom = y + rows * height
    if left >= right or row >= bottom:
        return None
    first_column = (left - x) // width
    first_skip = (left - x) % width

    if packed:
        above = 0 - y & 7  # how far the stage's top is above the screen's
        first = (row - y >> 3) * columns + first_column
        across = right - left + first_skip + 7 >> 3
        for plane in range(kind >> 1, -1, -1):  # any paper, and then the ink
            _set_stage(
                _stage,
                packed,
                given_cells,
                first,
                columns,
                across,
                row + above,
                bottom + above,
                plane,
            )
            how = kind if plane or opaque else _INK_ONLY
            _show_stage(CANVAS, _stage, left, row, right, bottom, first_skip, above, how)
        return None
    cells = ptr16(given_cells)

    # Each turn takes the rows that lie in one word of a row of tiles, and in one of the picture.
    while row < bottom:
        cell = ptr16(int(cells) + ((row - y) // height * columns + first_column << 1))
        inside = (row - y) % height
        down = row & 31
        rows = height - inside
        if rows > 32 - (inside & 31):
            rows = 32 - (inside & 31)
        if rows > 32 - down:
            rows = 32 - down
        if rows > bottom - row:
            rows = bottom - row
        window = (uint(1) << rows) - 1 << down
        inside -= step  # tiles count from 1
        out = ptr32(int(canvas) + (((row >> 5) + left + left << 2) + _PICTURE))
        row += rows
        start = ptr32(int(strip) + (first_skip << 2))
        count = width - first_skip
        remaining = right - left
        while remaining:
            if count > remaining:
                count = remaining
            remaining -= count
            at = cell[0]
            if not at:
                out = ptr32(int(out) + (count << 3))
            else:
                at = at * step + inside
                source = ptr32(int(start) + (at >> 5) * pitch)
                up = at & 31
                if opaque:
                    while count >> 3:
                        out[0] = (uint(source[0]) >> up << down ^ out[0]) & window ^ out[0]
                        out[2] = (uint(source[1]) >> up << down ^ out[2]) & window ^ out[2]
                        out[4] = (uint(source[2]) >> up << down ^ out[4]) & window ^ out[4]
                        out[6] = (uint(source[3]) >> up << down ^ out[6]) & window ^ out[6]
                        out[8] = (uint(source[4]) >> up << down ^ out[8]) & window ^ out[8]
                        out[10] = (uint(source[5]) >> up << down ^ out[10]) & window ^ out[10]
                        out[12] = (uint(source[6]) >> up << down ^ out[12]) & window ^ out[12]
                        out[14] = (uint(source[7]) >> up << down ^ out[14]) & window ^ out[14]
                        source = ptr32(int(source) + 32)
                        out = ptr32(int(out) + 64)
                        count -= 8
                elif not kind:
                    while count >> 2:
                        out[0] = uint(source[0]) >> up << down & window | out[0]
                        out[2] = uint(source[1]) >> up << down & window | out[2]
                        out[4] = uint(source[2]) >> up << down & window | out[4]
                        out[6] = uint(source[3]) >> up << down & window | out[6]
                        source = ptr32(int(source) + 16)
                        out = ptr32(int(out) + 32)
                        count -= 4
                else:
                    # The paper is further down the same word, or else in the next band.
                    at = up + stride & 31
                    while count:
                        out[0] = (uint(source[band]) >> at << down & window ^ -1) & out[0] | (
                            uint(source[0]) >> up << down & window
                        )
                        source = ptr32(int(source) + 4)
                        out = ptr32(int(out) + 8)
                        count -= 1
                while count:
                    if kind:
                        out[0] = ~window & out[0]
                    out[0] = uint(source[0]) >> up << down & window | out[0]
                    source = ptr32(int(source) + 4)
                    out = ptr32(int(out) + 8)
                    count -= 1
            cell = ptr16(int(cell) + 2)
            start = strip
            count = width
    return None


@micropython.viper
def _pack(packed: ptr8, strip: ptr32) -> object:
    """Tile `n` has its ink at `2 * n * _PACKED`, and any paper after that. Tile 0 stays blank."""
    planes = (strip[_KIND] >> 1) + 1
    for tile in range(strip[_FRAMES]):
        for plane in range(planes):
            at = (2 * tile + 2 + plane) * _PACKED
            row = (tile * planes + plane) * 8
            for x in range(8):
                packed[at + x] = uint(strip[(row >> 5) * 8 + x + _STRIP // 4]) >> (row & 31)
            packed[at + 8] = 255 if strip[_KIND] == _OPAQUE else 0
    return None


@micropython.viper
def _set_stage(
    out: ptr8,
    tile: ptr8,
    cells: ptr16,
    first: int,
    columns: int,
    across: int,
    top: int,
    bottom: int,
    plane: int,
) -> object:
    """Copy one plane of the tiles, `across` in a row from the cell `first`, to these rows."""
    stage = out
    packed = ptr8(int(tile) + plane * _PACKED)
    for row in range(top >> 3, bottom + 7 >> 3):
        cell = ptr16(int(cells) + (first - 1 << 1))
        first += columns
        count = across
        out = ptr8(int(stage) + (row + (across - 1) * (_PACKED * _STAGED)))
        while count:
            tile = ptr8(int(packed) + cell[count] * (2 * _PACKED))
            out[0] = tile[0]
            out[12] = tile[1]
            out[24] = tile[2]
            out[36] = tile[3]
            out[48] = tile[4]
            out[60] = tile[5]
            out[72] = tile[6]
            out[84] = tile[7]
            out[96] = tile[8]
            out = ptr8(int(out) - _PACKED * _STAGED)
            count -= 1
    return None


@micropython.viper
def _show_stage(
    out: ptr32,
    staged: ptr32,
    left: int,
    top: int,
    right: int,
    bottom: int,
    skip: int,
    above: int,
    kind: int,
) -> object:
    """Paint that part of the screen: opaque, or only the set bits, as paper if `_MASKED`."""
    below = 32 - above
    upper = shown_upper = (uint(1) << bottom) - (uint(1) << top)
    lower = shown_lower = uint(-1) >> 64 - bottom ^ uint(-1) >> 64 - top
    flips = 0 - (kind >> 1)
    out = ptr32(int(out) + ((left << 3) + _PICTURE))
    cover = ptr32(int(staged) + 8 * _STAGED)
    staged = ptr32(int(staged) + skip * _STAGED)
    remaining = right - left
    count = 8 - skip
    while remaining:
        if count > remaining:
            count = remaining
        remaining -= count
        if kind == _OPAQUE:
            upper = (uint(cover[0]) >> above | cover[1] << below) & shown_upper
            lower = (uint(cover[1]) >> above | cover[2] << below) & shown_lower
            cover = ptr32(int(cover) + _PACKED * _STAGED)
            while count >> 2 and not ~int(upper & lower):  # nothing shows through
                out[0] = staged[1] << below | uint(staged[0]) >> above
                out[1] = staged[2] << below | uint(staged[1]) >> above
                out[2] = staged[4] << below | uint(staged[3]) >> above
                out[3] = staged[5] << below | uint(staged[4]) >> above
                out[4] = staged[7] << below | uint(staged[6]) >> above
                out[5] = staged[8] << below | uint(staged[7]) >> above
                out[6] = staged[10] << below | uint(staged[9]) >> above
                out[7] = staged[11] << below | uint(staged[10]) >> above
                staged = ptr32(int(staged) + 4 * _STAGED)
                out = ptr32(int(out) + 32)
                count -= 4
            while count >> 2:
                out[0] = ((uint(staged[0]) >> above | staged[1] << below) ^ out[0]) & upper ^ out[0]
                out[1] = ((uint(staged[1]) >> above | staged[2] << below) ^ out[1]) & lower ^ out[1]
                out[2] = ((uint(staged[3]) >> above | staged[4] << below) ^ out[2]) & upper ^ out[2]
                out[3] = ((uint(staged[4]) >> above | staged[5] << below) ^ out[3]) & lower ^ out[3]
                out[4] = ((uint(staged[6]) >> above | staged[7] << below) ^ out[4]) & upper ^ out[4]
                out[5] = ((uint(staged[7]) >> above | staged[8] << below) ^ out[5]) & lower ^ out[5]
                out[6] = ((uint(staged[9]) >> above | staged[10] << below) ^ out[6]) & upper ^ out[
                    6
                ]
                out[7] = ((uint(staged[10]) >> above | staged[11] << below) ^ out[7]) & lower ^ out[
                    7
                ]
                staged = ptr32(int(staged) + 4 * _STAGED)
                out = ptr32(int(out) + 32)
                count -= 4
        while count:
            high = (uint(staged[0]) >> above | staged[1] << below) & upper
            low = (uint(staged[1]) >> above | staged[2] << below) & lower
            if kind == _OPAQUE:
                out[0] = ~upper & out[0] | high
                out[1] = ~lower & out[1] | low
            else:
                out[0] = (out[0] | high) ^ high & flips
                out[1] = (out[1] | low) ^ low & flips
            staged = ptr32(int(staged) + _STAGED)
            out = ptr32(int(out) + 8)
            count -= 1
        staged = ptr32(int(staged) + _STAGED)
        count = 8
    return None
