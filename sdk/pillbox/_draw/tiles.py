"""Tile maps: grids of small pictures, which may be far larger than the screen."""

import json
import struct
from binascii import crc32
from math import floor

from micropython import const

from pillbox._draw.canvas import whole, words
from pillbox._draw.sprites import Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from pillbox._viper import micropython, ptr8, ptr32, uint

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
        file.readinto(cells)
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
            return self._cells[floor(row) * self._columns + floor(column)]
        return 0

    def set(self, column: float, row: float, tile: int) -> None:
        """Put `tile` in the cell at `column`, `row`. Outside the map, nothing happens.

        Raises ValueError for a tile that the map does not have.
        """
        if not 0 <= tile <= self._tiles[_FRAMES]:
            raise ValueError("no such tile")
        if 0 <= column < self._columns and 0 <= row < self._rows:
            self._cells[floor(row) * self._columns + floor(column)] = tile

    def flags(self, column: float, row: float) -> int:
        """The flags at `column`, `row`: 1 is solid, 2 a one-way platform. Outside the map, 0.

        A Tiled map can have more, named by `flags` in rom.toml, so test them with `&`.
        """
        return self._flags[self.get(column, row)]


@micropython.native
def tilemap(map: TileMap, x: float, y: float) -> None:
    """Draw `map` with its top left corner at `x`, `y`. Empty cells are left alone.

    To scroll, move the camera or give a negative position. Only the tiles that show take time.

    Example:
        level = assets.tilemap("level")
        screen.camera(12, 0)
        screen.tilemap(level, 0, 0)
    """
    _paint(words, map._tiles, map._cells, map._columns, map._rows, whole(x), whole(y))


@micropython.viper
def _paint(
    out: ptr32, source: ptr32, cells: ptr8, columns: int, rows: int, x: int, y: int
) -> object:
    canvas = out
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
    if left >= right:
        return None
    first_column = (left - x) // width
    first_skip = (left - x) % width

    # Each turn takes the rows that lie in one row of tiles and in one word of the picture.
    while row < bottom:
        cell = ptr8(int(cells) + ((row - y) // height * columns + first_column))
        inside = (row - y) % height
        down = row & 31
        rows = height - inside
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
            cell = ptr8(int(cell) + 1)
            start = strip
            count = width
    return None
