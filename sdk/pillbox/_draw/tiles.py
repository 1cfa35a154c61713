"""Tile maps: grids of small pictures, which may be far larger than the screen."""

import json
import struct
from array import array
from binascii import crc32
from math import floor

from micropython import const

from pillbox._arguments import INTEGER, NUMBER, Kind, check
from pillbox._draw.canvas import CANVAS, whole
from pillbox._draw.sprites import Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from pillbox._viper import micropython, object, ptr16, ptr32, uint

# From canvas.py.
_RAW = const(1)

# From sprites.py.
_FRAMES = const(4)
_INTACT = const(0x2144DF1C)

_MOST_CELLS = const(100_000)

_paint: "Any" = None


def _load_painter(strip: "array[int]") -> "bytearray | None":
    """The first map brings the code that paints it. Gives the tiles packed, if that code can."""
    global _paint
    from pillbox._draw import tiling

    _paint = tiling.paint
    return tiling.packed(strip)


class TileMap:
    """A grid of tiles, from `assets.tilemap`. Tile 0 is empty, and the others count from 1.

    It has `columns` by `rows` cells of `tile_width` by `tile_height` pixels, and takes 2 bytes of
    memory for each cell. `objects` is the list of the things placed on it, each a dict. `tiles` is
    a sprite whose frame `n - 1` is tile `n`.

    Example:
        level = assets.tilemap("level")
        level.set(2, 1, level.get(0, level.rows - 1))
        screen.tilemap(level, 0, 0)
    """

    def __init__(self, file: "BinaryIO") -> None:
        head = file.read(12)
        if len(head) < 12 or head[:4] not in (b"PBM\1", b"PBM\2"):
            raise ValueError("damaged or newer asset")
        columns, rows, count, listed = struct.unpack("<4H", head[4:])
        self._flags = file.read(count + 1)
        # A cell is stored in as many bytes as the version says, and is always two here.
        stored: Any = bytearray(min(columns * rows, _MOST_CELLS))
        if head[3] == 1:
            file.readinto(stored)
        self._cells = array("H", memoryview(stored))
        if head[3] == 2:
            stored = self._cells
            file.readinto(stored)
        rest = file.read(listed + 4)
        if crc32(rest, crc32(stored, crc32(self._flags, crc32(head)))) != _INTACT:
            raise ValueError("damaged or newer asset")
        self.objects: list[dict[str, Any]] = json.loads(rest[:-4])
        self.tiles = Sprite.read(file)
        self.tile_width = self.tiles.width
        self.tile_height = self.tiles.height
        self.columns: int = columns
        self.rows: int = rows
        # Drawing trusts only these, which a game has no reason to touch.
        self._size = array("I", (columns, rows))
        self._tiles = self.tiles._strip
        self._packed = _load_painter(self._tiles)

    @staticmethod
    def read(file: "BinaryIO") -> "TileMap":
        """Load a converted map from an open `file`. Raises ValueError if it is damaged."""
        return TileMap(file)

    def copy(self) -> "TileMap":
        """A map with cells of its own, so that a level can start again without the card.

        The two share `tiles` and `objects`.
        """
        twin: TileMap = object.__new__(TileMap)
        for name, value in self.__dict__.items():
            setattr(twin, name, value)
        twin._cells = self._cells[:]
        return twin

    @micropython.native
    def get(self, column: float, row: float) -> int:
        """The tile in the cell at `column`, `row`. Outside the map it is 0."""
        try:
            return _look(self._size, self._cells, column, row)
        except Exception:
            check(NUMBER, "column row", column, row)
            return 0

    @micropython.native
    def set(self, column: float, row: float, tile: int) -> None:
        """Put `tile` in the cell at `column`, `row`. Outside the map, nothing happens.

        Raises ValueError for a tile that the map does not have.
        """
        try:
            column = whole(column)
            row = whole(row)
            if not 0 <= tile | 0 <= self._tiles[_FRAMES]:
                raise ValueError("no such tile")
        except Exception as error:
            check(NUMBER, "column row", column, row)
            check(INTEGER, "tile", tile)
            raise error
        columns = self._size[0]
        if 0 <= column < columns and 0 <= row < self._size[1]:
            self._cells[row * columns + column] = tile

    @micropython.native
    def flags(self, column: float, row: float) -> int:
        """The flags at `column`, `row`: 1 is solid, 2 a one-way platform. Outside the map, 0.

        A Tiled map can have more, named by `flags` in rom.toml, so test them with `&`.
        """
        try:
            return self._flags[_look(self._size, self._cells, column, row)]
        except Exception:
            return self._flags[self.get(column, row)]


TILE_MAP = Kind("a TileMap, as from assets.tilemap()", TileMap)


@micropython.viper
def _look(size: ptr32, cells: ptr16, given_x: object, given_y: object) -> int:
    x = given_x if _RAW else 0
    y = given_y if _RAW else 0
    if not x & y & 1:
        round_down = floor
        x = x if x & 1 else round_down(given_x) if _RAW else 0
        y = y if y & 1 else round_down(given_y) if _RAW else 0
        if not x & y & 1:
            raise ValueError
    x >>= 1
    y >>= 1
    if uint(x) < uint(size[0]) and uint(y) < uint(size[1]):
        return int(cells[y * size[0] + x])
    return 0


@micropython.native
def tilemap(map: TileMap, x: float, y: float) -> None:
    """Draw `map` with its top left corner at `x`, `y`. Empty cells are left alone.

    To scroll, move the camera or give a negative position. Only the tiles that show take time.

    Example:
        level = assets.tilemap("level")
        screen.camera(12, 0)
        screen.tilemap(level, 0, 0)
    """
    try:
        _paint(CANVAS, map._tiles, map._cells, map._size, map._packed, whole(x), whole(y))
    except Exception as error:
        check(TILE_MAP, "map", map)
        check(NUMBER, "x y", x, y)
        raise error
