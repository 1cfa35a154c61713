"""Casts rays over a tile map, and paints what they meet. Lengths are in 4,096ths of a cell."""

from array import array

from pillbox import compiled
from pillbox._draw import slices, sprites
from pillbox._draw.canvas import WIDTH
from pillbox._draw.slices import CORNER, CUT_OUT, RIMMED, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._draw.tiles import TileMap
    from pillbox.machine_types import Uint16Array, Uint32Array, int16, uint8, uint24

_SIGHT = 64 << 12
_NEAREST_WALL = 4096 // 64
_NEAREST_SPRITE = 4096 // 8

# What each ray met. There is one for each column of the view, and one more for a game's own.
LONE_RAY = WIDTH
tiles = memoryview(array("H", bytes(2 * (WIDTH + 1))))  # 0 for none
cells = memoryview(array("i", bytes(4 * (WIDTH + 1))))  # as an index into the map
depths = memoryview(array("i", bytes(4 * (WIDTH + 1))))  # along the line of sight
_alongs = memoryview(array("H", bytes(2 * (WIDTH + 1))))  # from the left end of the wall's face
# The face's grid line: odd between rows, and 0 for none.
_planes = memoryview(array("i", bytes(4 * (WIDTH + 1))))


class View:
    """What the last picture of walls was drawn from."""

    def __init__(self) -> None:
        self.x = self.y = self.horizon = self.fade = 0
        self.cos = self.sin = 0  # in 16,384ths
        self.focal = 0  # the pixels that a cell covers from one cell away, in 256ths


view = View()


@compiled
def cast_view(level: "TileMap", spread: int) -> None:
    """Send a ray for each column. They reach `spread` to each side for each cell ahead."""
    cos: int = view.cos
    sin: int = view.sin
    for ray in range(WIDTH):
        aside: int = (2 * ray + 1 - WIDTH) * spread >> 5
        cast(level, ray, view.x, view.y, cos - (sin * aside >> 14), sin + (cos * aside >> 14))


@compiled
def cast(level: "TileMap", ray: "uint8", x: int, y: int, dx: int, dy: int) -> None:
    """Follow a ray that goes `dx`, `dy` 16,384ths of a cell for each cell of depth."""
    grid: Uint16Array = level._cells
    columns: int = level.columns
    rows: int = level.rows
    column: int = x >> 12
    row: int = y >> 12
    way_x, way_y = 1 if dx > 0 else -1, 1 if dy > 0 else -1
    # The depths at which it crosses into the next column and row, and from one to the next.
    next_x: int = ((4096 - (x & 4095) if dx > 0 else x & 4095) << 14) // abs(dx) if dx else _SIGHT
    next_y: int = ((4096 - (y & 4095) if dy > 0 else y & 4095) << 14) // abs(dy) if dy else _SIGHT
    every_x: int = (1 << 26) // abs(dx or 1)
    every_y: int = (1 << 26) // abs(dy or 1)
    tiles[ray], depths[ray], _planes[ray] = 0, _SIGHT, 0
    while True:
        crosses_row = next_y < next_x
        if crosses_row:
            depth = next_y
            next_y += every_y
            row += way_y
        else:
            depth = next_x
            next_x += every_x
            column += way_x
        if depth >= _SIGHT:
            return
        if 0 <= column < columns and 0 <= row < rows:
            cell: int = row * columns + column
            if grid[cell]:
                break
        elif (column >= columns if dx > 0 else column < 0) or (row >= rows if dy > 0 else row < 0):
            return  # it has left the map for good
    tiles[ray], cells[ray], depths[ray] = grid[cell], cell, depth
    if crosses_row:
        along = x + (depth * dx >> 14)
        _alongs[ray] = (~along if dy > 0 else along) & 4095
        plane: int = 2 * row + 4 - way_y
    else:
        along = y + (depth * dy >> 14)
        _alongs[ray] = (along if dx > 0 else ~along) & 4095
        plane = 2 * column + 3 - way_x
    _planes[ray] = plane


@compiled
def _shade(depth: int, fade: int) -> "uint8":
    """How many of 16 pixels of ink are left at a depth."""
    return 16 if fade <= 0 else 16 - (depth << 4) // fade if depth < fade else 0


@compiled
def paint_walls(strip: "Uint32Array", outline: bool, color: "int16") -> None:
    """Paint what `cast_view` found."""
    focal: int = view.focal << 12
    horizon: int = view.horizon
    fade: int = view.fade
    for x in range(WIDTH):
        depth, plane = depths[x], _planes[x]
        if not plane:
            continue
        shade = 16
        if fade > 0:
            shade = _shade(depth, fade)
            if plane & 1:  # so that corners show
                shade -= shade >> 2
        style = WALL
        if outline and shade:
            # Where two planes meet on the screen, the nearer has the line.
            starts = x > 0 and plane != _planes[x - 1] and depth < depths[x - 1]
            ends = x < WIDTH - 1 and plane != _planes[x + 1] and depth <= depths[x + 1]
            style = CORNER if starts or ends else RIMMED
        height: int = focal // (depth if depth > _NEAREST_WALL else _NEAREST_WALL) << 4
        row, top = sprites.frame_row(strip, tiles[x] - 1), -(height >> 1)
        slices.paint(strip, row, _alongs[x], x, horizon, 1, top, height, style, shade, color)


@compiled
def paint_sprite(
    strip: "Uint32Array",
    row: "uint24",
    x: int,
    y: int,
    size: int,
    lift: int,
    color: "int16",
) -> None:
    """Paint a sprite that stands at `x`, `y`. `size` and `lift` are in 256ths of a wall."""
    cos: int = view.cos
    sin: int = view.sin
    x = x - view.x >> 2
    y = y - view.y >> 2
    depth: int = x * cos + y * sin >> 12
    if not _NEAREST_SPRITE <= depth < _SIGHT:
        return
    aside: int = y * cos - x * sin >> 12
    # These are in 256ths of a pixel.
    wall: int = (view.focal << 12) // depth
    height = wall * size >> 8
    top = (wall >> 1) - (wall * lift >> 8) - height
    if not (0 < height < 1 << 24 and -height - (1 << 22) < top < 1 << 22):
        return
    columns: uint24 = strip[sprites.FRAME_WIDTH]
    width = height * columns // strip[sprites.FRAME_HEIGHT]
    left = (aside * wall >> 12) + (WIDTH * 256 - width >> 1)
    first, end = max(left + 127 >> 8, 0), min(left + width + 127 >> 8, WIDTH)
    shade = _shade(depth, view.fade)
    if first >= end or not shade:
        return

    # These are in 2**20ths of its width.
    along: int = ((first << 8) + 128 - left << 20) // width
    step: int = (1 << 28) // width
    x, y, top, height = first, view.horizon, top << 4, height << 4
    while x < end:
        # Take together the columns that show the same slice, where no wall is in front of it.
        first, at = x, along >> 8
        while x < end and depth < depths[x] and (along >> 8) * columns >> 12 == at * columns >> 12:
            along += step
            x += 1
        if x > first:
            slices.paint(strip, row, at, first, y, x - first, top, height, CUT_OUT, shade, color)
        else:
            along += step
            x += 1
