"""Casts rays over a tile map, and paints what they meet. Lengths are in 4,096ths of a cell."""

from array import array

from micropython import const

from pillbox._draw import slices
from pillbox._draw.canvas import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, object, ptr16, ptr32, uint

# From sprites.py.
_WIDTH = const(2)

# From slices.py.
_CUT_OUT = const(0)
_WALL = const(1)
_RIMMED = const(2)
_CORNER = const(3)

# A hit's words.
_DEPTH = const(0)  # along the line of sight; _SIGHT if the ray met nothing
_CELL = const(1)  # its index in the map
_TILE = const(2)
_ALONG = const(3)  # from the left end of the wall's face
_PLANE = const(4)  # the grid line that the face lies on: even for one between columns; 0 for none
_WORDS = const(5)
_BYTES = const(4 * _WORDS)

_SIGHT = const(64 << 12)
_NEAREST_WALL = const(4096 // 64)
_NEAREST_SPRITE = const(4096 // 8)


class View:
    """What the last picture of walls was drawn from, and the hit in each of its columns."""

    def __init__(self) -> None:
        self.hits = array("I", bytes(128 * _BYTES))
        self.x = self.y = self.horizon = self.fade = 0
        self.cos = self.sin = 0  # in 16,384ths
        self.focal = 0  # the pixels that a cell covers from one cell away, in 256ths


view = View()
_one_hit = array("I", bytes(_BYTES))


def depth_at(column: int) -> "int | None":
    return view.hits[column * _WORDS + _DEPTH] if view.hits[column * _WORDS + _TILE] else None


def cast_one(level: object, x: int, y: int, cos: int, sin: int) -> "tuple[int, int] | None":
    """The distance to the first wall, and its cell."""
    cast(_one_hit, 1, level, x, y, cos, sin, 0)
    return (_one_hit[_DEPTH], _one_hit[_CELL]) if _one_hit[_TILE] else None


@micropython.viper
def cast(
    hit: ptr32, count: int, level: object, x: int, y: int, cos: int, sin: int, spread: int
) -> object:
    """Send rays in a fan. 128 of them reach `spread` to each side for each cell ahead."""
    cells = ptr16(level._cells)
    columns = int(level._size[0])
    rows = int(level._size[1])
    for ray in range(count):
        aside = (ray + ray + 1 - count) * spread >> 5
        ray_x = cos - (sin * aside >> 14)
        ray_y = sin + (cos * aside >> 14)
        # The depths at which it crosses into the next column and row, and from one to the next.
        step_x = 1 if ray_x > 0 else -1
        step_y = 1 if ray_y > 0 else -1
        next_x = next_y = every_x = every_y = _SIGHT
        if ray_x:
            every_x = (1 << 26) // (ray_x * step_x)
            next_x = ((4096 - (x & 4095) if ray_x > 0 else x & 4095) << 14) // (ray_x * step_x)
        if ray_y:
            every_y = (1 << 26) // (ray_y * step_y)
            next_y = ((4096 - (y & 4095) if ray_y > 0 else y & 4095) << 14) // (ray_y * step_y)
        column = x >> 12
        row = y >> 12
        tile = 0
        while not tile:
            crosses_row = next_y < next_x
            if crosses_row:
                depth = next_y
                next_y += every_y
                row += step_y
            else:
                depth = next_x
                next_x += every_x
                column += step_x
            if depth >= _SIGHT:
                break
            if uint(column) < uint(columns) and uint(row) < uint(rows):
                tile = cells[row * columns + column]
            elif (column < 0 if step_x < 0 else column >= columns) or (
                row < 0 if step_y < 0 else row >= rows
            ):
                break
        hit[_TILE] = tile
        hit[_DEPTH] = _SIGHT
        hit[_PLANE] = 0
        if tile:
            hit[_DEPTH] = depth
            hit[_CELL] = row * columns + column
            if crosses_row:
                along = (depth * ray_x >> 14) + x
                hit[_ALONG] = (~along if step_y > 0 else along) & 4095
                hit[_PLANE] = row + row + 4 - step_y
            else:
                along = (depth * ray_y >> 14) + y
                hit[_ALONG] = (along if step_x > 0 else ~along) & 4095
                hit[_PLANE] = column + column + 3 - step_x
        hit = ptr32(int(hit) + _BYTES)
    return None


@micropython.viper
def _shade(depth: int, fade: int) -> int:
    """How many of 16 pixels of ink are left at a depth."""
    return 16 if fade <= 0 else 16 - (depth << 4) // fade if depth < fade else 0


@micropython.viper
def paint_walls(hit: ptr32, x: int, strip: object, outline: bool, color: int) -> object:
    """Paint the view's hits from column `x` on."""
    paint = slices.paint
    focal = int(view.focal) << 12
    horizon = int(view.horizon)
    fade = int(view.fade)
    plane_before = hit[_PLANE]
    depth_before = 0
    while x < 128:
        depth = hit[_DEPTH]
        plane = hit[_PLANE]
        if plane:
            shade = 16
            if fade > 0:
                shade = int(_shade(depth, fade))
                if plane & 1:  # so that corners show
                    shade -= shade >> 2
            style = _WALL
            if outline and shade:
                style = _RIMMED
                # Where two planes meet on the screen, the nearer has the line.
                if plane != plane_before and depth < depth_before:
                    style = _CORNER
                if x < 127 and plane != hit[_WORDS + _PLANE] and depth <= hit[_WORDS + _DEPTH]:
                    style = _CORNER
            height = focal // (depth if depth > _NEAREST_WALL else _NEAREST_WALL) << 4
            top = 0 - (height >> 1)
            frame = hit[_TILE] - 1
            along = hit[_ALONG]
            paint(style, along, words, strip, x, 1, horizon, top, height, frame, shade, color)
        plane_before = plane
        depth_before = depth
        hit = ptr32(int(hit) + _BYTES)
        x += 1
    return None


@micropython.native
def paint_sprite(
    sprite: object, x: int, y: int, size: int, lift: int, frame: int, color: int
) -> None:
    """Paint a sprite that stands at `x`, `y`. `size` and `lift` are in 256ths of a wall."""
    x = x - view.x >> 2
    y = y - view.y >> 2
    depth = x * view.cos + y * view.sin >> 12
    if not _NEAREST_SPRITE <= depth < _SIGHT:
        return
    # These are in 256ths of a pixel.
    wall = (view.focal << 12) // depth
    height = wall * size >> 8
    width = height * sprite.width // sprite.height
    left = ((y * view.cos - x * view.sin >> 12) * wall >> 12) + (128 * 256 - width >> 1)
    top = (wall >> 1) - (wall * lift >> 8) - height
    first = left + 127 >> 8 if left > 0 else 0
    end = left + width + 127 >> 8 if left + width < 128 * 256 else 128
    if first < end and -height - (1 << 22) < top < 1 << 22 and height < 1 << 24:
        along = ((first << 8) + 128 - left << 20) // width
        step = (1 << 28) // width
        strip = sprite._strip
        _paint_nearer(view.hits, first, end, depth, strip, along, step, top, height, frame, color)


@micropython.viper
def _paint_nearer(
    hits: ptr32,
    first: int,
    end: int,
    depth: int,
    strip: object,
    along: int,
    step: int,
    top: int,
    height: int,
    frame: int,
    color: int,
) -> object:
    """Paint a sprite's slices in the columns where no wall is in front of it."""
    paint = slices.paint
    y = int(view.horizon)
    shade = int(_shade(depth, view.fade))
    top <<= 4
    height <<= 4
    width = ptr32(strip)[_WIDTH]
    while shade and first < end:
        # Take together the columns that show the same slice.
        x = first
        at = along >> 8
        while x < end and depth < hits[x * _WORDS + _DEPTH]:
            if (along >> 8) * width >> 12 != at * width >> 12:
                break
            along += step
            x += 1
        if x > first:
            paint(_CUT_OUT, at, words, strip, first, x - first, y, top, height, frame, shade, color)
            first = x
        else:
            along += step
            first += 1
    return None
