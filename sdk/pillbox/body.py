"""Moves a box through a tile map, stopping at solid tiles and landing on one-way platforms.

The map is taken to lie at (0, 0), with open space all round it. For running and jumping, see
`platformer`.
"""

from micropython import const

from pillbox import compiled
from pillbox._arguments import FINITE, check
from pillbox._draw.canvas import floored
from pillbox._draw.tiles import TILE_MAP, TileMap

_SOLID = const(1)
_ONE_WAY = const(2)

# An axis is an index into the pairs below, and a way along it is -1, 0 or 1.
_X = const(0)
_Y = const(1)


class Body:
    """A box that cannot pass through a wall, however fast it goes.

    Blocked one way, it slides the other way, and turns into the first gap that it fits. If it
    starts inside a wall it can move out.

    Attributes:
        x, y: Its top left corner, in whole pixels. Set them to put it somewhere else.
        w, h: Its size in whole pixels.
        hit_x: After a move, 1 if it is pressing on a wall to its right, -1 to its left, or 0.
        hit_y: Likewise 1 for a floor and -1 for a ceiling.
        drop: While this is true, it falls through one-way platforms.

    Example:
        level = assets.tilemap("level")
        crate = body.Body(20, 8, 8, 8)

        def update():
            crate.move(level, 0.5, 2)

        def draw():
            screen.clear()
            screen.tilemap(level, 0, 0)
            screen.rect(crate.x, crate.y, crate.w, crate.h)
    """

    def __init__(self, x: float, y: float, w: float, h: float) -> None:
        check(FINITE, "x y w h", x, y, w, h)
        self.x: int = floored(x)
        self.y: int = floored(y)
        self.w = int(w)
        self.h = int(h)
        self.hit_x = self.hit_y = 0
        self.drop = False
        self._part_x = self._part_y = 128  # how far it is into its pixel, in 256ths
        self._place = [0, 0]  # during a move
        self._slid = [0, 0]  # the way to a surface that it has slid along, until it moves off it

    @compiled
    def move(self, level: TileMap, dx: int | float, dy: int | float) -> None:
        """Move by `dx`, `dy` pixels, or as far as the map allows. Fractions add up over moves."""
        if dx - dx or dy - dy:  # infinite, or nan
            check(FINITE, "dx dy", dx, dy)
        self.move_fine(level, round(dx * 256), round(dy * 256))

    @compiled
    def move_fine(self, level: TileMap, dx: int, dy: int) -> None:
        """`move` in 256ths of a pixel: 384 is a pixel and a half."""
        if not hasattr(level, "tile_width"):
            check(TILE_MAP, "level", level)
        place = self._place
        place[_X] = floored(self.x)  # a fraction set from outside would miss every tile's edge
        place[_Y] = floored(self.y)
        way_x = 1 if dx > 0 else -1 if dx else 0
        way_y = 1 if dy > 0 else -1 if dy else 0
        across = self._part_x + dx
        down = self._part_y + dy
        self._part_x = across & 255
        self._part_y = down & 255
        self._travel(level, (across >> 8) * way_x, (down >> 8) * way_y, way_x, way_y)
        self.x, self.y = place
        self.hit_x = way_x and self._blocked(level, _X, way_x)
        self.hit_y = way_y and self._blocked(level, _Y, way_y)

    @compiled
    def _travel(self, level: TileMap, across: int, down: int, way_x: int, way_y: int) -> None:
        # Steps across and down take turns along the line, so a fast move cannot go round a corner.
        wide = 2 * across
        tall = 2 * down
        lean = across - down
        while across or down:
            if across and (lean > 0 or not down):
                lean -= tall
                across -= 1
                self._step(level, _X, way_x, way_y)
            else:
                lean += wide
                down -= 1
                self._step(level, _Y, way_y, way_x)

    @compiled
    def _step(self, level: TileMap, axis: int, way: int, side_way: int) -> None:
        """Go a pixel along `axis` if it can, while pressing `side_way` along the other."""
        place = self._place
        slid = self._slid
        side = 1 - axis
        tile = level.tile_height if axis else level.tile_width
        back = place[axis]
        front = back + (self.h if axis else self.w)
        if way < 0:
            back, front = front, back
        if not front % tile:
            # At the far end of a gap in the surface that it slides along, it turns in.
            if side_way and slid[side] == side_way and not self._blocked(level, side, side_way):
                place[axis] += way
                ends_here = self._blocked(level, side, side_way)
                place[axis] -= way
                if ends_here:
                    place[side] += side_way
                    slid[side] = 0
            if self._blocked(level, axis, way):
                return
        # It can slide off a surface only as its back leaves a tile.
        if side_way and not (back + way) % tile and self._blocked(level, side, side_way):
            slid[side] = side_way
        place[axis] += way
        slid[axis] = 0

    @compiled
    def _blocked(self, level: TileMap, axis: int, way: int) -> int:
        """`way` if a pixel's step that way would enter a tile that stops it, or else 0."""
        x, y = self._place
        if axis == _X:
            tile = level.tile_width
            edge = x + self.w if way > 0 else x
            if not edge % tile:
                column = edge // tile - (way < 0)
                tile = level.tile_height
                for row in range(y // tile, (y + self.h - 1) // tile + 1):
                    if level.flags(column, row) & _SOLID:
                        return way
            return 0
        tile = level.tile_height
        edge = y + self.h if way > 0 else y
        if not edge % tile:
            row = edge // tile - (way < 0)
            stops = _SOLID if way < 0 or self.drop else _SOLID | _ONE_WAY
            tile = level.tile_width
            for column in range(x // tile, (x + self.w - 1) // tile + 1):
                if level.flags(column, row) & stops:
                    return way
        return 0
