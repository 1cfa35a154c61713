"""Tile maps: grids of small pictures, which may be far larger than the screen."""

import json
import struct
from binascii import crc32

import micropython
from micropython import const

from pillbox.screen import Sprite, _frame, _whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from pillbox._viper import ptr8, ptr32, uint

# The canvas and a sprite's words, as in _raster.py.
_CAMERA_X = const(0)
_CAMERA_Y = const(1)
_LEFT = const(2)
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_PICTURE = const(25 * 4)
_WIDTH = const(2)
_HEIGHT = const(3)
_FRAMES = const(4)
_KIND = const(5)
_STRIDE = const(6)
_STRIP = const(7 * 4)
_OPAQUE = const(1)

_INTACT = const(0x2144DF1C)


class TileMap:
    """A grid of tiles, from `assets.tilemap`. Tile 0 is empty, and the others count from 1.

    It has `columns` by `rows` cells of `tile_width` by `tile_height` pixels, and takes a byte of
    memory for each cell. `objects` is the list of the things placed on it, each a dict. `tiles` is
    a sprite whose frame `n - 1` is tile `n`.

    Example:
        level = assets.tilemap("level")
        level.set(2, 1, level.get(0, level.rows - 1))
        screen.tilemap(level, 0, 0)
    """

    def __init__(self, file: "BinaryIO") -> None:
        head = file.read(12)
        if len(head) < 12 or head[:4] != b"PBM\1":
            raise ValueError("damaged or newer asset")
        columns, rows, count, listed = struct.unpack("<4H", head[4:])
        self._flags = file.read(count + 1)
        self._cells = cells = bytearray(min(columns * rows, 0xFFFF))
        file.readinto(cells)  # type: ignore[attr-defined]
        rest = file.read(listed + 4)
        if crc32(rest, crc32(cells, crc32(self._flags, crc32(head)))) != _INTACT:
            raise ValueError("damaged or newer asset")
        self.objects: list[dict[str, Any]] = json.loads(rest[:-4])
        self.tiles = Sprite.read(file)
        self.tile_width = self.tiles.width
        self.tile_height = self.tiles.height
        self.columns: int = columns
        self.rows: int = rows
        # Drawing trusts only these, which a game has no reason to touch.
        self._columns: int = columns
        self._rows: int = rows
        self._tiles = self.tiles._strip

    @staticmethod
    def read(file: "BinaryIO") -> "TileMap":
        """Load a converted map from an open `file`. Raises ValueError if it is damaged."""
        return TileMap(file)

    def get(self, column: float, row: float) -> int:
        """The tile in the cell at `column`, `row`. Outside the map it is 0."""
        if 0 <= column < self._columns and 0 <= row < self._rows:
            if column + 0 is column and row + 0 is row:
                return self._cells[row * self._columns + column]  # type: ignore[no-any-return, call-overload]
            return self._cells[int(row) * self._columns + int(column)]
        return 0

    def set(self, column: float, row: float, tile: int) -> None:
        """Put `tile` in the cell at `column`, `row`. Outside the map, nothing happens.

        Raises ValueError for a tile that the map does not have.
        """
        if not 0 <= tile <= self._tiles[_FRAMES]:
            raise ValueError("no such tile")
        if 0 <= column < self._columns and 0 <= row < self._rows:
            self._cells[int(row) * self._columns + int(column)] = tile

    def flags(self, column: float, row: float) -> int:
        """The flags at `column`, `row`: 1 is solid, 2 a one-way platform. Outside the map, 0."""
        return self._flags[self.get(column, row)]


@micropython.viper
def _paint(
    column: ptr32, source: ptr32, cells: ptr8, columns: int, rows: int, x: int, y: int
) -> object:
    canvas = column
    strip = source
    width = source[_WIDTH]
    height = source[_HEIGHT]
    stride = source[_STRIDE]
    kind = source[_KIND]
    step = stride << (kind >> 1)
    x -= column[_CAMERA_X]
    y -= column[_CAMERA_Y]
    left = column[_LEFT]
    row = column[_TOP]
    right = column[_RIGHT]
    bottom = column[_BOTTOM]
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
    if left >= right:
        return None
    first_column = (left - x) // width
    first_skip = (left - x) % width

    # Each turn takes the rows that lie in one row of tiles and in one word of the picture.
    while row < bottom:
        cell = (row - y) // height * columns + first_column
        inside = (row - y) % height
        down = row & 31
        rows = height - inside
        if rows > 32 - down:
            rows = 32 - down
        if rows > bottom - row:
            rows = bottom - row
        window = (uint(1) << rows) - 1 << down
        inside -= step  # tiles count from 1
        column = ptr32(int(canvas) + _PICTURE + ((row >> 5) + left + left << 2))
        row += rows
        skip = first_skip
        remaining = right - left
        while remaining:
            count = width - skip
            if count > remaining:
                count = remaining
            remaining -= count
            at = cells[cell]
            cell += 1
            if not at:
                column = ptr32(int(column) + (count << 3))
                skip = 0
                continue
            at = at * step + inside
            source = ptr32(int(strip) + _STRIP + ((at >> 5) * width + skip << 2))
            skip = 0
            up = at & 31
            if kind == _OPAQUE:
                while count > 3:
                    column[0] = (uint(source[0]) >> up << down ^ column[0]) & window ^ column[0]
                    column[2] = (uint(source[1]) >> up << down ^ column[2]) & window ^ column[2]
                    column[4] = (uint(source[2]) >> up << down ^ column[4]) & window ^ column[4]
                    column[6] = (uint(source[3]) >> up << down ^ column[6]) & window ^ column[6]
                    source = ptr32(int(source) + 16)
                    column = ptr32(int(column) + 32)
                    count -= 4
            elif not kind:
                while count > 3:
                    column[0] = uint(source[0]) >> up << down & window | column[0]
                    column[2] = uint(source[1]) >> up << down & window | column[2]
                    column[4] = uint(source[2]) >> up << down & window | column[4]
                    column[6] = uint(source[3]) >> up << down & window | column[6]
                    source = ptr32(int(source) + 16)
                    column = ptr32(int(column) + 32)
                    count -= 4
            while count:
                paper = window if kind else uint(0)
                if kind > _OPAQUE:
                    # The paper plane is further down this word, or else in the next band.
                    paper &= uint(source[(stride >> 5) * width]) >> (at + stride & 31) << down
                column[0] = uint(source[0]) >> up << down & window | ~paper & column[0]
                source = ptr32(int(source) + 4)
                column = ptr32(int(column) + 8)
                count -= 1
    return None


@micropython.native
def tilemap(map: TileMap, x: float, y: float) -> None:
    """Draw `map` with its top left corner at `x`, `y`. Empty cells are left alone.

    To scroll, move the camera or give a negative position. Only the tiles that show take time.

    Example:
        level = assets.tilemap("level")
        screen.camera(12, 0)
        screen.tilemap(level, 0, 0)
    """
    _paint(_frame, map._tiles, map._cells, map._columns, map._rows, _whole(x), _whole(y))
