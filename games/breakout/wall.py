"""The blocks of a level, and the rubble that they leave."""

import art
import levels
from levels import CRACKED, EMPTY, STEEL, TOUGH
from pillbox import screen, sound
from tuning import BLOCK_HEIGHT, BLOCK_WIDTH, CEILING, LEFT_WALL, MOST_BALLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FLASH_FRAMES = 4  # for each picture


class Flash:
    """A short animation over a block that was hit."""

    def __init__(self) -> None:
        self.left = 0

    def start(self, picture: screen.Sprite, column: int, row: int) -> None:
        self.picture = picture
        self.x = LEFT_WALL + column * BLOCK_WIDTH - 2
        self.y = CEILING + row * BLOCK_HEIGHT - 2
        self.left = picture.frames * FLASH_FRAMES

    def draw(self) -> None:
        screen.sprite(self.picture, self.x, self.y, -self.left // FLASH_FRAMES)


class Wall:
    """One tile map, so that a full wall is one drawing call and a ball looks at two cells."""

    def __init__(self, on_break: "Callable[[int, int], None]") -> None:
        self.on_break = on_break
        self.flashes = [Flash() for _ in range(MOST_BALLS)]

    def build(self, level: int) -> None:
        self.tiles = levels.load(level)
        self.left = levels.count_breakable(self.tiles)

    def strike(self, column: int, row: int) -> int:
        """Hit a cell, and return the tile that was there."""
        tile = self.tiles.get(column, row)
        if tile == EMPTY:
            return tile
        if tile == STEEL:
            self.flash(art.GLINT, column, row)
            sound.tone(3100, 35)
        elif tile == TOUGH:
            self.tiles.set(column, row, CRACKED)
            self.flash(art.GLINT, column, row)
            sound.tone(700, 60, None, True)
        else:
            self.tiles.set(column, row, EMPTY)
            self.left -= 1
            self.flash(art.RUBBLE, column, row)
            sound.tone(2100 - 150 * row, 60)
            self.on_break(LEFT_WALL + column * BLOCK_WIDTH, CEILING + row * BLOCK_HEIGHT)
        return tile

    def flash(self, picture: screen.Sprite, column: int, row: int) -> None:
        for flash in self.flashes:
            if not flash.left:
                flash.start(picture, column, row)
                return

    def update(self) -> None:
        for flash in self.flashes:
            if flash.left:
                flash.left -= 1

    def draw(self) -> None:
        screen.tilemap(self.tiles, LEFT_WALL, CEILING)
        for flash in self.flashes:
            if flash.left:
                flash.draw()
