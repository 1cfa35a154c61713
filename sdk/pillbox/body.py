"""Moves a box through a tile map, stopping at solid tiles and landing on one-way platforms.

The map is taken to lie at (0, 0), with open space all round it. For running and jumping, see
`platformer`.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.screen import TileMap

_SOLID = const(1)
_ONE_WAY = const(2)


class Body:
    """A box that goes a pixel at a time, so it cannot pass through a wall at any speed.

    Blocked one way, it still slides the other way. If it starts inside a wall it can move out.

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
        self.x = int(x // 1)
        self.y = int(y // 1)
        self.w = int(w)
        self.h = int(h)
        self.hit_x = self.hit_y = 0
        self.drop = False
        self._part_x = self._part_y = 128  # how far it is into its pixel, in 256ths

    def move(self, level: "TileMap", dx: float, dy: float) -> None:
        """Move by `dx`, `dy` pixels, or as far as the map allows. Fractions add up over moves.

        Floats cost a little heap on each call; `move_fine` does the same with integers.
        """
        self.move_fine(level, round(dx * 256), round(dy * 256))

    def move_fine(self, level: "TileMap", dx: int, dy: int) -> None:
        """`move` in 256ths of a pixel: 384 is a pixel and a half."""
        self.x = int(self.x // 1)  # a fraction set from outside would miss every tile's edge
        self.y = int(self.y // 1)
        self._part_x += dx
        self._part_y += dy
        self._travel(level, self._part_x >> 8, self._part_y >> 8)
        self._part_x &= 255
        self._part_y &= 255
        self.hit_x = self._wall(level, dx)
        self.hit_y = self._floor(level, dy)

    def _travel(self, level: "TileMap", dx: int, dy: int) -> None:
        # Steps across and down take turns along the line, so a fast move cannot go round a corner.
        wide = 2 * abs(dx)
        tall = 2 * abs(dy)
        lean = (wide - tall) // 2
        while dx or dy:
            if dx and (lean > 0 or not dy):
                lean -= tall
                if not self._wall(level, dx):
                    self.x += 1 if dx > 0 else -1
                dx -= 1 if dx > 0 else -1
            else:
                lean += wide
                if not self._floor(level, dy):
                    self.y += 1 if dy > 0 else -1
                dy -= 1 if dy > 0 else -1

    def _wall(self, level: "TileMap", dx: int) -> int:
        """The sign of `dx` if a pixel's step that way would enter a solid tile, or else 0."""
        edge = self.x + self.w if dx > 0 else self.x
        if dx and edge % level.tile_width == 0:
            edge = edge // level.tile_width - (dx < 0)
            row = self.y // level.tile_height
            while row * level.tile_height < self.y + self.h:
                if level.flags(edge, row) & _SOLID:
                    return 1 if dx > 0 else -1
                row += 1
        return 0

    def _floor(self, level: "TileMap", dy: int) -> int:
        """As `_wall`, for a step up or down."""
        edge = self.y + self.h if dy > 0 else self.y
        if dy and edge % level.tile_height == 0:
            edge = edge // level.tile_height - (dy < 0)
            blocks = _SOLID if dy < 0 or self.drop else _SOLID | _ONE_WAY
            column = self.x // level.tile_width
            while column * level.tile_width < self.x + self.w:
                if level.flags(column, edge) & blocks:
                    return 1 if dy > 0 else -1
                column += 1
        return 0
