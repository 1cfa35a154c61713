"""The levels, which are the text files assets/levels/01.map to 99.map."""

from pillbox import assets, screen
from tuning import COLUMNS, ROWS

# The tiles, in the order of the legend in rom.toml.
EMPTY = 0
BRICK = 1
CRACKED = 2
TOUGH = 3
STEEL = 4


def load(number: int) -> screen.TileMap:
    return assets.tilemap("levels/%02d" % number)


def exists(number: int) -> bool:
    try:
        load(number)
    except OSError:
        return False
    return True


NUMBERS = [number for number in range(1, 100) if exists(number)]


def following(number: int, step: int) -> int:
    """The level that many steps on, wrapping round. A gap in the numbers is passed over."""
    return NUMBERS[(NUMBERS.index(number) + step) % len(NUMBERS)]


def count_breakable(tiles: screen.TileMap) -> int:
    """Only those that a ball can get to, so that blocks shut in by steel cannot stop a win."""
    count = 0
    seen = bytearray(COLUMNS * ROWS)
    front = list(range(len(seen) - COLUMNS, len(seen)))
    while front:
        cell = front.pop(0)
        if 0 <= cell < len(seen) and not seen[cell]:
            seen[cell] = True
            tile = tiles.get(cell % COLUMNS, cell // COLUMNS)
            if tile != STEEL:
                count += tile != EMPTY
                front += (cell - COLUMNS, cell + COLUMNS)
                if cell % COLUMNS:
                    front.append(cell - 1)
                if (cell + 1) % COLUMNS:
                    front.append(cell + 1)
    return count
