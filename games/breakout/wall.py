"""The blocks of a level, and the rubble that they leave."""

import levels
from levels import CRACKED, EMPTY, STEEL, TOUGH
from pillbox import assets, screen, sound
from pillbox.effect import Effect
from tuning import BLOCK_HEIGHT, BLOCK_WIDTH, CEILING, LEFT_WALL

RUBBLE = assets.sprite("sprites/rubble")
GLINT = assets.sprite("sprites/glint")

FLASH_FRAMES = 4  # for each picture


class Wall:
    """One tile map, so that a full wall is one drawing call and a ball looks at two cells."""

    def __init__(self) -> None:
        self.flashes = [Effect(FLASH_FRAMES), Effect(FLASH_FRAMES)]  # the latest is first

    def build(self, level: int) -> None:
        self.tiles = levels.load(level)
        self.left = levels.count_breakable(self.tiles)
        self.struck = EMPTY

    def strike(self, column: int, row: int) -> int:
        """Hit a cell, and return the tile that was there."""
        tile = self.tiles.get(column, row)
        if tile:
            self.struck = tile
            self.flash(RUBBLE if tile < TOUGH else GLINT, column, row)
            if tile == TOUGH:
                self.tiles.set(column, row, CRACKED)
            elif tile != STEEL:
                self.tiles.set(column, row, EMPTY)
                self.left -= 1
        return tile

    def flash(self, picture: screen.Sprite, column: int, row: int) -> None:
        self.flashes.reverse()
        x = LEFT_WALL + column * BLOCK_WIDTH + BLOCK_WIDTH // 2
        y = CEILING + row * BLOCK_HEIGHT + BLOCK_HEIGHT // 2
        self.flashes[0].start(picture, x, y)

    def update(self) -> None:
        if self.struck:
            self.ring()
        for flash in self.flashes:
            flash.update()

    def ring(self) -> None:
        """The buzzer has one voice, so only the last hit of a frame is heard."""
        if self.struck == STEEL:
            sound.tone(3100, 35)
        elif self.struck == TOUGH:
            sound.tone(700, 60, None, True)
        else:
            sound.tone(2220 - 30 * self.flashes[0].y, 60)
        self.struck = EMPTY

    def draw(self) -> None:
        screen.tilemap(self.tiles, LEFT_WALL, CEILING)
        for flash in self.flashes:
            flash.draw()
