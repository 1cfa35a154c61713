"""Finds things of a swarm: those that hit a rectangle or a map's tiles, and those that have ended.

Each search notes their indexes in `found`, in rising order, and gives how many there are. A thing
that has moved further than its own size may have jumped over its target, so it is also tried at
steps along the way. That does not count if it began on the target, where it was found before.
"""

from array import array

from pillbox import compiled
from pillbox._arguments import check
from pillbox._draw.tiles import TILE_MAP, TileMap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._things import Things
    from pillbox.machine_types import Int32Array, Uint16Array, uint16

# Which part of the last move to try. To bounce, a thing is taken to go across and then down.
STRAIGHT = 0
ACROSS = 1
DOWN = 2

found = array("H")  # shared by all swarms


def make_room(capacity: int) -> None:
    found.extend(array("H", bytes(2 * max(capacity - len(found), 0))))


@compiled
def ended(things: "Things") -> int:
    lives: Int32Array = things.lives
    hits: int = 0
    for index in range(things.count):
        if not lives[index]:
            found[hits] = index
            hits += 1
    return hits


@compiled
def in_rectangle(
    things: "Things",
    width: int,
    height: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
) -> int:
    """Those, `width` by `height`, whose place is within these edges or on one."""
    xs: Int32Array = things.x.pixels
    ys: Int32Array = things.y.pixels
    xs_before: Int32Array = things.x.before
    ys_before: Int32Array = things.y.before
    hits: int = 0
    for index in range(things.count):
        x, from_x = xs[index], xs_before[index]
        if (x < left and from_x < left) or (x > right and from_x > right):
            continue
        y, from_y = ys[index], ys_before[index]
        if (y < top and from_y < top) or (y > bottom and from_y > bottom):
            continue
        is_hit = left <= x <= right and top <= y <= bottom
        if not is_hit and not (left <= from_x <= right and top <= from_y <= bottom):
            steps = _steps(x - from_x, y - from_y, width, height)
            is_hit = any(
                left <= _between(from_x, x, step, steps) <= right
                and top <= _between(from_y, y, step, steps) <= bottom
                for step in range(1, steps)
            )
        if is_hit:
            found[hits] = index
            hits += 1
    return hits


@compiled
def on_tiles(
    things: "Things",
    level: TileMap,
    flags: int,
    inset: "uint16",
    width: "uint16",
    height: "uint16",
    leg: int,
) -> int:
    """Those whose box, which lies `inset` from their place, hits a tile with any of the `flags`."""
    if not isinstance(level, TileMap):
        check(TILE_MAP, "level", level)
    xs: Int32Array = things.x.pixels
    ys: Int32Array = things.y.before if leg == ACROSS else things.y.pixels
    xs_before: Int32Array = things.x.pixels if leg == DOWN else things.x.before
    ys_before: Int32Array = things.y.before
    cells: Uint16Array = level._cells
    flags_of: bytes = level._flags
    columns: uint16 = level.columns
    rows: uint16 = level.rows
    tile_width: uint16 = level.tile_width
    tile_height: uint16 = level.tile_height
    hits: int = 0
    for index in range(things.count):
        to_x, to_y, from_x, from_y = xs[index], ys[index], xs_before[index], ys_before[index]
        is_slow = -width <= to_x - from_x <= width and -height <= to_y - from_y <= height
        steps = 0 if is_slow else _steps(to_x - from_x, to_y - from_y, width, height)
        # Try the end of the move, and then, if it was a jump, each step back to its start.
        is_hit = False
        for step in range(steps, -1, -1):
            left: int = inset + (to_x if step == steps else _between(from_x, to_x, step, steps))
            top: int = inset + (to_y if step == steps else _between(from_y, to_y, step, steps))
            right: int = left + width - 1
            bottom: int = top + height - 1
            met = 0
            if right >= 0 and bottom >= 0:
                first, last = left // tile_width if left > 0 else 0, right // tile_width
                upper, lower = top // tile_height if top > 0 else 0, bottom // tile_height
                for row in range(upper, lower + 1 if lower < rows else rows):
                    for column in range(first, last + 1 if last < columns else columns):
                        met |= flags_of[cells[row * columns + column]]
            if met & flags:
                if step == steps:
                    is_hit = True
                    break
                is_hit = step > 0  # not if it began on a tile
        if is_hit:
            found[hits] = index
            hits += 1
    return hits


@compiled
def _steps(dx: int, dy: int, width: int, height: int) -> int:
    """How many it takes to go that far, if none is longer than the box."""
    return max((abs(dx) - 1) // width, (abs(dy) - 1) // height) + 1


@compiled
def _between(start: int, end: int, step: int, steps: int) -> int:
    way: int = end - start
    way *= step
    return start + way // steps
