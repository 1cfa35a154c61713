"""A first-person view of a tile map, in which every tile that is not empty is a wall.

Places and distances are in cells, so (2.5, 1.5) is the middle of column 2, row 1. Angles are in
degrees: 0 looks along a row to the right, and 90 down a column. Walls are one cell high, the eye is
half way up, and it sees for 64 cells. The view is a picture 128 pixels wide, which the camera moves
and the clip rectangle cuts like any other.

Example:
    bricks = screen.make_sprite("######## #ooooooo #ooooooo ######## oooo#ooo oooo#ooo")
    level = raycast.make_map("######## #....#.# #......# #...#..# ########", bricks)
    ghost = assets.sprite("hero")
    x, y, angle = 1.5, 2.5, 0.0

    def update():
        global angle
        angle += 3 * (buttons.held(RIGHT) - buttons.held(LEFT))

    def draw():
        screen.clear()
        raycast.walls(level, x, y, angle)
        raycast.sprite(ghost, 3.8, 2.2, size=0.6)
"""

from pillbox import compiled
from pillbox._arguments import TEXT, Kind, check
from pillbox._draw import rays, slices
from pillbox._draw.canvas import WIDTH, whole
from pillbox._draw.fixed import fixed, sine, turn
from pillbox._draw.rays import LONE_RAY
from pillbox._draw.slices import CUT_OUT
from pillbox._draw.sprites import SPRITE, Sprite, frame_row, strip_of, tint
from pillbox._draw.tiles import TILE_MAP, TileMap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pillbox._draw.types import Color, Flag

_INFINITY = float("inf")
_ROWS = Kind("a str, or a list of rows", (str, list, tuple))
_ROW = Kind("a str, or a list of tile numbers", (str, list, tuple, bytes, bytearray))
_FOV = Kind("from 20 to 120 degrees", (int, float, bool), lambda fov: 20 <= fov <= 120)


def make_map(
    rows: "str | Sequence[str] | Sequence[Sequence[int]]", tiles: "Sprite", legend: str = "#"
) -> "TileMap":
    """Make a tile map in code, such as a random maze. All its tiles are solid.

    Args:
        rows: One text with spaces or line ends between the rows, or a list of rows. A row is a text
            or a list of tile numbers, and short rows end in empty cells. At most 65,535 cells.
        tiles: A sprite whose frame `n - 1` is tile `n`, of at most 256 by 256 pixels.
        legend: The characters for tiles 1, 2 and so on. Any other is an empty cell.
    """
    check(_ROWS, "rows", rows)
    check(SPRITE, "tiles", tiles)
    check(TEXT, "legend", legend)
    lines = rows.split() if isinstance(rows, str) else rows
    for line in lines:
        check(_ROW, "row", line)
    columns = max(len(line) for line in lines) if lines else 0
    if not 0 < columns * len(lines) <= 0xFFFF:
        raise ValueError("a map must have from 1 to 65535 cells")
    level = TileMap(tiles, columns, len(lines), b"\1" * tiles.frames)
    by_code = {ord(mark): legend.find(mark) + 1 for mark in legend}
    for row in range(len(lines)):
        line = lines[row]
        marks: Any = line
        if isinstance(line, str) and len(line.encode()) == len(line):
            # MicroPython would search all its names for each letter of a str.
            marks = [by_code.get(code, 0) for code in line.encode()]
        for column, mark in enumerate(marks):
            tile = legend.find(mark) + 1 if isinstance(mark, str) else mark
            if not (isinstance(tile, (int, bool)) and 0 <= tile <= tiles.frames):
                wrong = line[column], tiles.frames
                raise ValueError("no tile for %r: tiles has %d frames" % wrong)
            level.set(column, row, tile)
    return level


@compiled
def walls(
    level: "TileMap",
    x: int | float,
    y: int | float,
    angle: int | float,
    fov: int | float = 70,
    fade: int | float = 0,
    outline: "Flag" = True,
    horizon: int | float = 32,
    textures: "Sprite | None" = None,
    color: "Color | None" = None,
) -> None:
    """Draw the walls as seen from `x`, `y`, looking along `angle`. Floor and sky are left alone.

    Args:
        fov: The width of the view, from 20 to 120 degrees.
        fade: The distance at which ink has thinned out to nothing, or 0 for no shading.
        outline: Whether walls have a line along the top, the bottom and each corner.
        horizon: The row that is level with the eye. Move it to nod.
        textures: A sprite of any size whose frame `n - 1` covers tile `n`, in place of the map's
            own tiles. What is transparent in either is drawn as paper.
        color: Draw only the ink, in this colour.

    Example:
        rows = "######### #...#...# #.......# #..#..#.# #########"
        level = raycast.make_map(rows, screen.make_sprite("#"))
        raycast.walls(level, 1.5, 2.4, 5, fade=7)
    """
    if not isinstance(level, TileMap):
        check(TILE_MAP, "level", level)
    strip = strip_of(level.tiles if textures is None else textures, "textures")
    half = fixed(fov, 7)
    if not 20 << 7 <= half <= 120 << 7:
        check(_FOV, "fov", fov)
    spread: int = (sine(half, 0) << 12) // sine(half, 1)
    aim, view = turn(angle), rays.view
    view.x, view.y = _within_cell(x), _within_cell(y)
    view.cos, view.sin = sine(aim, 1), sine(aim, 0)
    view.horizon, view.fade = whole(horizon), fixed(fade, 12)
    view.focal = (1 << 26) // spread
    rays.cast_view(level, spread)
    rays.paint_walls(strip, bool(outline), tint(color))


@compiled
def sprite(
    sprite: "Sprite",
    x: int | float,
    y: int | float,
    frame: int | float = 0,
    size: int | float = 1,
    lift: int | float = 0,
    color: "Color | None" = None,
) -> None:
    """Draw a `sprite` that stands at `x`, `y` and faces the eye, in the view of the last `walls()`.

    Walls in front hide it, and it fades as they do. Sprites do not hide each other by distance, so
    draw the farthest first. `size` is its height and `lift` the gap beneath it, both in cells.
    `frame` and `color` are as for `screen.sprite`. Within an eighth of a cell it is not drawn.
    """
    strip = strip_of(sprite)
    row = frame_row(strip, frame)
    rays.paint_sprite(
        strip, row, fixed(x, 12), fixed(y, 12), fixed(size, 8), fixed(lift, 8), tint(color)
    )


@compiled
def depth(column: int | float) -> float:
    """How far ahead the last `walls()` found a wall in a `column` of its view; infinite for none.

    It is for drawing, since a late frame is not drawn. A game's rules should use `cast`.
    """
    ray = whole(column)
    return rays.depths[ray] / 4096 if 0 <= ray < WIDTH and rays.tiles[ray] else _INFINITY


@compiled
def cast(
    level: "TileMap", x: int | float, y: int | float, angle: int | float
) -> "tuple[float, int, int] | None":
    """The distance, column and row of the first wall along one ray, or None if it meets none.

    Use it for shots, doors and who can see whom. The cell that it starts in does not count.

    Example:
        level = raycast.make_map("..... ....# .....", screen.make_sprite("#"))
        print(raycast.cast(level, 0.5, 1.5, 0), raycast.cast(level, 0.5, 1.5, 90))
    """
    if not isinstance(level, TileMap):
        check(TILE_MAP, "level", level)
    aim = turn(angle)
    rays.cast(level, LONE_RAY, _within_cell(x), _within_cell(y), sine(aim, 1), sine(aim, 0))
    if not rays.tiles[LONE_RAY]:
        return None
    cell = rays.cells[LONE_RAY]
    return rays.depths[LONE_RAY] / 4096, cell % level.columns, cell // level.columns


@compiled
def column(
    texture: "Sprite",
    x: int | float,
    y: int | float,
    height: int | float,
    along: int | float = 0,
    frame: int | float = 0,
    shade: int | float = 16,
    color: "Color | None" = None,
) -> None:
    """Draw one column of a `texture`, stretched to `height` pixels from `x`, `y` down.

    It is for a game that casts its own rays. `along` picks the column: 0 is the left edge, and 1
    the right edge, where it starts again. `shade` is how many of every 16 pixels of ink are kept,
    as for `screen.pattern`. `frame` and `color` are as for `screen.sprite`. The height stops at
    131,072.

    Example:
        tiles = assets.tilemap("level").tiles
        for x in range(128):
            height = 2000 / (x + 32)
            raycast.column(tiles, x, 32 - height / 2, height, along=200 / (x + 32))
    """
    strip = strip_of(texture, "texture")
    row = frame_row(strip, frame)
    across, tall = fixed(along, 16) >> 4, fixed(height, 12) & -4096
    kept = max(0, min(whole(shade), 16))
    slices.paint(strip, row, across, whole(x), whole(y), 1, 0, tall, CUT_OUT, kept, tint(color))


@compiled
def _within_cell(place: int | float) -> int:
    """In 4,096ths. Rounding must not carry an eye into the next cell, which may be a wall."""
    fine = fixed(place, 12)
    return fine - 1 if fine >> 12 > whole(place) else fine
