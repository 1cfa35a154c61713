"""The blocks of a level. The levels are the text files assets/levels/01.map, 02.map and so on."""

from pillbox import assets, screen, sound
from pillbox.effect import Effects
from tuning import BALL_SIZE, BLOCK_HEIGHT, BLOCK_WIDTH, CEILING, COLUMNS, LEFT_WALL, ROWS

RUBBLE = assets.sprite("sprites/rubble")
GLINT = assets.sprite("sprites/glint")

EMPTY, BRICK, CRACKED, TOUGH, STEEL = range(5)  # in the order of the legend in rom.toml


def load_levels() -> list[screen.TileMap]:
    levels: list[screen.TileMap] = []
    try:
        while True:
            levels.append(assets.tilemap(f"levels/{len(levels) + 1:02}"))
    except OSError:  # there is no such file
        return levels


LEVELS = load_levels()


def count_breakable(tiles: screen.TileMap) -> int:
    """Only those that a ball can get to, so that blocks shut in by steel cannot stop a win."""
    # The cells row by row, with steel all round them. Those that have been seen become steel too.
    width = COLUMNS + 1
    cells = [STEEL] * (width * (ROWS + 2))
    for row in range(ROWS):
        for column in range(COLUMNS):
            cells[(row + 1) * width + column] = tiles.get(column, row)
    front = [ROWS * width + column for column in range(COLUMNS)]
    count = 0
    while front:
        cell = front.pop()
        if cells[cell] != STEEL:
            count += cells[cell] != EMPTY
            cells[cell] = STEEL
            front += (cell - 1, cell + 1, cell - width, cell + width)
    return count


class Wall:
    def __init__(self, tiles: screen.TileMap) -> None:
        self.tiles = tiles.copy()
        self.left = count_breakable(tiles)
        self.last_broken = 0, 0  # the middle of that block
        self.effects = Effects(period=4)

    def strike(self, x: float, y: float) -> list[int]:
        """Hit and list the blocks that a ball with its top left corner there would overlap."""
        left, top = int(x) - LEFT_WALL, int(y) - CEILING
        struck = []
        for row in range(top // BLOCK_HEIGHT, (top + BALL_SIZE - 1) // BLOCK_HEIGHT + 1):
            for column in range(left // BLOCK_WIDTH, (left + BALL_SIZE - 1) // BLOCK_WIDTH + 1):
                if tile := self.tiles.get(column, row):
                    struck.append(tile)
                    self.damage(tile, column, row)
        return struck

    def damage(self, tile: int, column: int, row: int) -> None:
        x = LEFT_WALL + column * BLOCK_WIDTH + BLOCK_WIDTH // 2
        y = CEILING + row * BLOCK_HEIGHT + BLOCK_HEIGHT // 2
        self.effects.start(GLINT if tile in (TOUGH, STEEL) else RUBBLE, x, y)
        if tile == STEEL:
            sound.tone(3100, 35)
        elif tile == TOUGH:
            self.tiles.set(column, row, CRACKED)
            sound.tone(700, 60, noise=True)
        else:
            self.tiles.set(column, row, EMPTY)
            self.left -= 1
            self.last_broken = x, y
            sound.tone(2220 - 30 * y, 60)

    def draw(self) -> None:
        screen.tilemap(self.tiles, LEFT_WALL, CEILING)
        self.effects.draw()
