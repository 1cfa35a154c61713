"""Tile maps: grids of small pictures, which may be far larger than the screen."""

import json
import struct
from array import array
from binascii import crc32

from pillbox import compiled
from pillbox._arguments import Kind, check
from pillbox._draw import canvas, sprites
from pillbox._draw.canvas import whole
from pillbox._draw.sprites import FRAME_HEIGHT, FRAME_WIDTH, SIZES, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, BinaryIO

    from pillbox.machine_types import Uint16Array, Uint32Array, uint16

_MOST_CELLS = 100_000
_SIDE = Kind("a whole number from 1 to 65535", int, lambda side: 1 <= side <= 0xFFFF)
_FLAGS = Kind("a list of numbers from 0 to 255", (list, tuple, bytes))


class TileMap:
    """A grid of tiles, from `assets.tilemap`, or made empty in code for a level that is generated.

    Tile 0 is empty, and tile `n` is frame `n - 1` of the sprite `tiles`, which may be up to 256 by
    256. It has `columns` by `rows` cells of `tile_width` by `tile_height` pixels, 100,000 at most,
    and takes 2 bytes of memory for each. `objects` is the list of the things placed on it, each a
    dict. `flags` are those of tiles 1, 2 and so on: 1 is solid.

    Example:
        level = screen.TileMap(assets.tilemap("level").tiles, 16, 8, flags=[1])
        for column in range(level.columns):
            level.set(column, 7 - column % 5 // 3, 1)
        screen.tilemap(level, 0, 0)
    """

    def __init__(self, tiles: Sprite, columns: int, rows: int, flags: "Sequence[int]" = ()) -> None:
        strip = sprites.strip_of(tiles, "tiles")
        check(_SIDE, "columns rows", columns, rows)
        check(_FLAGS, "flags", flags)
        count = strip[sprites.FRAMES]
        if columns * rows > _MOST_CELLS or max(strip[FRAME_WIDTH], strip[FRAME_HEIGHT]) > 256:
            raise ValueError("a map has at most 100000 cells, of 256x256")
        if len(flags) > count or not all(0 <= each <= 255 for each in flags):
            raise ValueError("flags must be from 0 to 255, for at most %d tiles" % count)
        cells = array("H", memoryview(bytes(columns * rows)))
        self._hold(tiles, columns, rows, cells, b"\0" + bytes(flags) + bytes(count - len(flags)))
        self.objects: list[dict[str, Any]] = []

    def _hold(self, tiles: Sprite, columns: int, rows: int, cells: "Any", flags: bytes) -> None:
        self.tiles, self.tile_width, self.tile_height = tiles, tiles.width, tiles.height
        self.columns, self.rows = columns, rows
        # Drawing trusts only these, which a game has no reason to touch.
        self._size = array("H", (columns, rows))
        self._tiles, self._cells, self._flags = tiles._strip, cells, flags

    @staticmethod
    def read(file: "BinaryIO") -> "TileMap":
        """Load a converted map from an open `file`. Raises ValueError if it is damaged."""
        head = file.read(12)
        if len(head) < 12 or head[:4] not in (b"PBM\1", b"PBM\2"):
            raise ValueError("damaged or newer asset")
        columns, rows, count, listed = struct.unpack("<4H", head[4:])
        flags = file.read(count + 1)
        # A cell is stored in as many bytes as the version says, and is always two here.
        stored: Any = bytearray(min(columns * rows, _MOST_CELLS))
        if head[3] == 1:
            file.readinto(stored)
        cells = array("H", memoryview(stored))
        if head[3] == 2:
            stored = cells
            file.readinto(stored)
        rest = file.read(listed + 4)
        if crc32(rest, crc32(stored, crc32(flags, crc32(head)))) != sprites.INTACT:
            raise ValueError("damaged or newer asset")
        level: TileMap = object.__new__(TileMap)
        level.objects = json.loads(rest[:-4])
        level._hold(Sprite.read(file), columns, rows, cells, flags)
        return level

    def copy(self) -> "TileMap":
        """A map with cells of its own, so that a level can start again without the card.

        The two share `tiles` and `objects`.
        """
        twin: TileMap = object.__new__(TileMap)
        for name, value in self.__dict__.items():
            setattr(twin, name, value)
        twin._cells = self._cells[:]
        return twin

    @compiled
    def get(self, column: int | float, row: int | float) -> int:
        """The tile in the cell at `column`, `row`. Outside the map it is 0."""
        return _tile_at(self, whole(column), whole(row))

    @compiled
    def set(self, column: int | float, row: int | float, tile: int) -> None:
        """Put `tile` in the cell at `column`, `row`. Outside the map, nothing happens.

        Raises ValueError for a tile that the map does not have.
        """
        if not 0 <= tile <= self._tiles[sprites.FRAMES]:
            raise ValueError("no such tile")
        at = _cell_at(self._size, whole(column), whole(row))
        if at >= 0:
            self._cells[at] = tile

    @compiled
    def flags(self, column: int | float, row: int | float) -> int:
        """The flags at `column`, `row`: 1 is solid, 2 a one-way platform. Outside the map, 0.

        A Tiled map can have more, named by `flags` in rom.toml, so test them with `&`.
        """
        return self._flags[_tile_at(self, whole(column), whole(row))]


TILE_MAP = Kind("a TileMap, as from assets.tilemap()", TileMap)


@compiled
def _cell_at(size: "Uint16Array", x: int, y: int) -> int:
    """Or -1 outside the map."""
    return y * size[0] + x if 0 <= x < size[0] and 0 <= y < size[1] else -1


@compiled
def _tile_at(level: TileMap, x: int, y: int) -> "uint16":
    cells: Uint16Array = level._cells
    at = _cell_at(level._size, x, y)
    return cells[at] if at >= 0 else 0


@compiled
def tilemap(map: TileMap, x: int | float, y: int | float) -> None:
    """Draw `map` with its top left corner at `x`, `y`. Empty cells are left alone.

    To scroll, move the camera or give a negative position. Only the tiles that show take time.

    Example:
        level = assets.tilemap("level")
        screen.camera(12, 0)
        screen.tilemap(level, 0, 0)
    """
    if not isinstance(map, TileMap):
        check(TILE_MAP, "map", map)
    _paint(map._tiles, map._cells, map._size, canvas.screen_x(x), canvas.screen_y(y))


@compiled
def _paint(strip: "Uint32Array", cells: "Uint16Array", size: "Uint16Array", x: int, y: int) -> None:
    width: uint16 = strip[FRAME_WIDTH]
    height: uint16 = strip[FRAME_HEIGHT]
    tile_rows = sprites.frame_row(strip, 1)
    left, top, right, bottom = canvas.clipped(x, y, x + size[0] * width, y + size[1] * height)
    # Each turn takes the rows that lie in one word of a row of tiles, and in one of the picture.
    while top < bottom and left < right:
        across, down = left - x & SIZES, top - y & SIZES
        inside, first_cell = down % height, down // height * size[0] + across // width & SIZES
        count = min(height - inside, 32 - max(inside & 31, top & 31), bottom - top) & 63
        start = left - across % width
        for step in range((right - start + width - 1) // width & 255):
            if tile := cells[first_cell + step]:
                corner, row = start + step * width, (tile - 1) * tile_rows + inside & SIZES
                first = corner if corner > left else left
                shown = (corner + width if corner + width < right else right) - first & 255
                sprites.paint_piece(strip, first - corner & 255, row, first, top, shown, count)
        top += count
