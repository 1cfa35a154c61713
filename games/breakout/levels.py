"""The levels, which are the text files assets/levels/01.map, 02.map and so on."""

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


def find_last() -> int:
    last = 1
    try:
        while True:
            load(last + 1)
            last += 1
    except OSError:
        return last


LAST = find_last()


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
