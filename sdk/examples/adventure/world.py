"""One map, and what stands and moves on it."""

from dataclasses import dataclass
from enum import Enum

from pillbox import assets, buttons, collide, maths, screen
from pillbox.body import Body
from pillbox.buttons import DOWN, LEFT, RIGHT, UP
from story import CAST, Progress

MAPS = {
    name: assets.tilemap(f"maps/{name}")
    for name in ("village", "bakery", "shore", "woods", "cave", "tower")
}
INDOORS = ("bakery", "cave", "tower")
HERO = assets.sprite("hero")
DOOR = assets.sprite("door")
FIGURES = assets.sprite("figures")
FIGURE_NAMES = [*CAST, "shell", "crab"]  # each has two frames of FIGURES
SHELLS = sum(mark["type"] == "shell" for level in MAPS.values() for mark in level.objects)

WALK_SPEED = 0.8
CRAB_SPEED = 0.5
BLOCK = 12  # a solid tile that shows nothing. One lies under each of the cast
STEPS = screen.Animation((0, 1, 0, 2), period=6)
FIDGET = screen.Animation((0, 1), period=24)


class Facing(Enum):
    SOUTH = (0, 1)
    NORTH = (0, -1)
    EAST = (1, 0)
    WEST = (-1, 0)


FIRST_FRAME = {Facing.SOUTH: 0, Facing.NORTH: 3, Facing.EAST: 6, Facing.WEST: 6}


@dataclass
class Thing:
    name: str
    x: int
    y: int
    w: int = 8
    h: int = 8


def tally(progress: Progress) -> str:
    return f"Shells {len(progress.shells)}/{SHELLS}"


def draw_figure(name: str, x: int, y: int) -> None:
    screen.sprite(FIGURES, x - 2, y - 4, 2 * FIGURE_NAMES.index(name) + FIDGET.frame())


class Hero(Body):
    """Its box is its feet, so that its head can pass in front of things."""

    def __init__(self, x: int, y: int, facing: Facing) -> None:
        super().__init__(x + 1, y + 2, 6, 5)
        self.facing = facing
        self.walking = False

    def update(self, level: screen.TileMap) -> None:
        dx = buttons.held(RIGHT) - buttons.held(LEFT)
        dy = buttons.held(DOWN) - buttons.held(UP)
        self.walking = bool(dx or dy)
        if self.walking:
            self.facing = Facing((0, dy) if dy else (dx, 0))
            self.move(level, dx * WALK_SPEED, dy * WALK_SPEED)

    def faces(self, thing: Thing) -> bool:
        dx, dy = self.facing.value
        return collide.boxes(self.x + 4 * dx, self.y + 4 * dy, 6, 5, thing.x, thing.y, 8, 8)

    def draw(self) -> None:
        frame = FIRST_FRAME[self.facing] + (STEPS.frame() if self.walking else 0)
        screen.sprite(HERO, self.x - 2, self.y - 7, frame, flip_x=self.facing is Facing.WEST)


class Crab(Body):
    def __init__(self, x: int, y: int) -> None:
        super().__init__(x, y + 2, 8, 5)
        self.speed = CRAB_SPEED

    def update(self, level: screen.TileMap) -> None:
        self.move(level, self.speed, 0)
        if self.hit_x:
            self.speed = -self.speed


class Place:
    def __init__(self, progress: Progress) -> None:
        self.name = progress.place
        self.level = MAPS[self.name].copy()
        self.cast: list[Thing] = []
        self.ways: list[Thing] = []
        self.shells: list[Thing] = []
        self.crabs: list[Crab] = []
        for mark in self.level.objects:
            thing = Thing(mark["type"], mark["x"], mark["y"])
            if thing.name == progress.came_from:
                self.entrance = thing
            if thing.name in MAPS:
                self.ways.append(thing)
            elif thing.name == "crab":
                self.crabs.append(Crab(thing.x, thing.y))
            elif thing.name == "shell" and self.tag(thing) not in progress.shells:
                self.shells.append(thing)
            elif thing.name in CAST and (
                CAST[thing.name].afterwards or thing.name not in progress.done
            ):
                self.cast.append(thing)
                self.level.set(thing.x // 8, thing.y // 8, BLOCK)

    def new_hero(self) -> Hero:
        """It stands a step inside the entrance."""
        for facing in Facing:
            dx, dy = facing.value
            column, row = self.entrance.x // 8 + dx, self.entrance.y // 8 + dy
            inside = collide.point(column, row, 0, 0, self.level.columns, self.level.rows)
            if inside and not self.level.flags(column, row):
                return Hero(8 * column, 8 * row, facing)
        raise ValueError(f"{self.name} has no room beside its way to {self.entrance.name}")

    def tag(self, shell: Thing) -> str:
        """What the save calls it."""
        return f"{self.name} {shell.x} {shell.y}"

    def remove(self, thing: Thing) -> None:
        self.cast.remove(thing)
        self.level.set(thing.x // 8, thing.y // 8, 0)

    def view(self, hero: Hero, height: int) -> tuple[int, int]:
        """Where the camera goes."""
        return (
            maths.clamp(hero.x - 61, 0, 8 * self.level.columns - screen.WIDTH),
            maths.clamp(hero.y - height // 2, 0, 8 * self.level.rows - height),
        )

    def draw(self) -> None:
        screen.tilemap(self.level, 0, 0)
        for way in self.ways:
            if way.name in INDOORS:
                screen.sprite(DOOR, way.x, way.y)
        for thing in self.shells + self.cast:
            draw_figure(thing.name, thing.x, thing.y)
        for crab in self.crabs:
            draw_figure("crab", crab.x, crab.y - 2)
