"""Tile maps: grids of small pictures, which may be far larger than the screen."""

import json
import struct
from array import array
from binascii import crc32

from micropython import const

from pillbox import compiled
from pillbox._arguments import Kind, check
from pillbox._draw.canvas import (
    whole,
)
from pillbox._draw.sprites import (
    FRAMES,
    INTACT,
    Sprite,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from pillbox._draw.types import Number
    from pillbox.machine_types import Uint16Array, Uint32Array, uint16

_MOST_CELLS = const(100_000)

_paint: "Any" = None


def _load_painter() -> None:
    """The first map brings the code that paints it."""
    global _paint
    from pillbox._draw.tiling import paint as _paint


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
        if crc32(rest, crc32(stored, crc32(self._flags, crc32(head)))) != INTACT:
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
        _load_painter()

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

    @compiled
    def get(self, column: int | float, row: int | float) -> int:
        """The tile in the cell at `column`, `row`. Outside the map it is 0."""
        cells: Uint16Array = self._cells
        at = _cell_at(self._size, column, row)
        return cells[at] if at >= 0 else 0

    @compiled
    def set(self, column: int | float, row: int | float, tile: int) -> None:
        """Put `tile` in the cell at `column`, `row`. Outside the map, nothing happens.

        Raises ValueError for a tile that the map does not have.
        """
        if not 0 <= tile <= self._tiles[FRAMES]:
            raise ValueError("no such tile")
        at = _cell_at(self._size, column, row)
        if at >= 0:
            self._cells[at] = tile

    @compiled
    def flags(self, column: int | float, row: int | float) -> int:
        """The flags at `column`, `row`: 1 is solid, 2 a one-way platform. Outside the map, 0.

        A Tiled map can have more, named by `flags` in rom.toml, so test them with `&`.
        """
        cells: Uint16Array = self._cells
        at = _cell_at(self._size, column, row)
        return self._flags[cells[at] if at >= 0 else 0]


TILE_MAP = Kind("a TileMap, as from assets.tilemap()", TileMap)


@compiled
def _cell_at(size: "Uint32Array", column: "Number", row: "Number") -> int:
    """Or -1 outside the map."""
    x, y = whole(column), whole(row)
    columns: uint16 = size[0]
    rows: uint16 = size[1]
    return y * columns + x if 0 <= x < columns and 0 <= y < rows else -1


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
    _paint(map._tiles, map._cells, map._size, x, y)
