"""A player of Last Light, who knows the story and uses only the buttons."""

from heapq import heappop, heappush

import pytest

from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

ARROWS = {(1, 0): RIGHT, (-1, 0): LEFT, (0, 1): DOWN, (0, -1): UP}
# Each step is a way to take, or one of the cast and the item to use there.
ROUTE = [
    *["keeper", "bakery", "baker", "village", "shore", "fisher Bread", "village", "woods", "axe"],
    *["log Axe", "cat Fish", "village", "bakery", "chest Key", "village", "keeper Oil", "shore"],
    *["web Lantern", "cave", "lens", "shore", "village", "tower", "lamp Lens"],
]


def arrow_towards(play, thing):
    """The button that leads along the safest way, or none while a crab is about to cross it."""
    hero, level = play.hero, play.place.level
    here = (hero.x + 3) // 8, (hero.y + 2) // 8
    lanes = {crab.y // 8 for crab in play.place.crabs}
    queue = [(0, (thing.x // 8, thing.y // 8), (0, 0))]
    onward = {}
    while here not in onward:
        cost, (column, row), step = heappop(queue)
        if (column, row) in onward:
            continue
        onward[column, row] = step
        for dx, dy in ARROWS:
            cell = column - dx, row - dy
            inside = 0 <= cell[0] < level.columns and 0 <= cell[1] < level.rows
            if inside and not level.flags(*cell):
                heappush(queue, (cost + (9 if row in lanes else 1), cell, (dx, dy)))
    dx, dy = onward[here]
    for crab in play.place.crabs:
        gap = crab.x - hero.x
        coming = abs(gap) < (32 if gap * crab.speed < 0 else 10)
        at_edge = 5 < (crab.y - hero.y) * dy <= 8
        if at_edge and coming and here[1] not in lanes:
            return 0
    if dx and not 0 <= hero.y - 8 * here[1] <= 3:
        return DOWN if hero.y < 8 * here[1] else UP
    if dy and not 0 <= hero.x - 8 * here[0] <= 2:
        return RIGHT if hero.x < 8 * here[0] else LEFT
    return ARROWS.get((dx, dy), 0)


def start(console):
    console.press(KEY1)
    console.step_until(lambda: console.scene_name == "Play")


def walk(console, thing, arrived):
    play = console.scene
    for _ in range(6000):
        if arrived():
            return console.release()
        console.step(hold=arrow_towards(play, thing))
    raise AssertionError(f"never reached {thing.name} from {play.hero.x}, {play.hero.y}")


def read(console, patience):
    while console.scene_name in ("Talk", "Prize"):
        console.step(patience)
        console.press(KEY1)


def visit(console, step, patience=0):
    name, _, item = step.partition(" ")
    play = console.scene
    for way in play.place.ways:
        if way.name == name:
            return walk(console, way, lambda: play.place.name == name)
    [thing] = [thing for thing in play.place.cast if thing.name == name]
    walk(console, thing, lambda: play.ahead() is thing)
    if item:
        console.press(KEY2)
        for _ in range(console.scene.menu.items.index(item)):
            console.press(DOWN)
        console.step(patience)
    console.press(KEY1)
    read(console, patience)


@pytest.fixture
def bot(console):
    """Starts the game. Then it takes the steps that it is given, or the whole route."""

    def take(*steps):
        for step in steps or ROUTE:
            visit(console, step)

    start(console)
    return take
