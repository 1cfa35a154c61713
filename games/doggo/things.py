"""The things that fall, and the sky that drops them. What they do to the game is in play.py."""

import random

import micropython

import art
import tuning
from pillbox.screen import sprite
from tuning import BARK_REACH, BEE, BOMB, CAT, FINE, SQUIRREL, THING_RADIUS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dog import Bark

LEFTMOST = THING_RADIUS + 2
RIGHTMOST = tuning.YARD_WIDTH - LEFTMOST
LANDING = tuning.GROUND - THING_RADIUS
BARKABLE = (SQUIRREL, BOMB, CAT)


class Thing:
    """`x` and `y` are its middle, in whole pixels."""

    def __init__(self) -> None:
        self.drop(0, 0, 0)
        self.falling = False

    def drop(self, kind: int, x: int, speed: int) -> None:
        self.falling = True
        self.kind = kind
        self.speed = speed * tuning.FALL_SCALE
        self.x = x
        self.y = -THING_RADIUS
        self.fine_x = x * FINE
        self.fine_y = self.y * FINE
        self.heading = 1 if x < tuning.YARD_WIDTH // 2 else -1
        self.barks_taken = 0

    def steer(self, target: int) -> None:
        """A cat turns at the sides, and a bee makes for `target`."""
        if self.kind == CAT:
            if not LEFTMOST < self.x < RIGHTMOST:
                self.heading = 1 if self.x <= LEFTMOST else -1
            self.fine_x += self.heading * tuning.CAT_DRIFT
        elif self.x != target:
            self.heading = 1 if self.x < target else -1
            self.fine_x += self.heading * tuning.BEE_DRIFT
        self.x = self.fine_x // FINE


class Sky:
    def __init__(self) -> None:
        self.things = [Thing() for _ in range(tuning.MOST_THINGS)]
        self.waited = [0] * len(art.THINGS)  # frames since the last of each kind

    def update(self, level: int, frame: int) -> None:
        """The kinds take turns, so that no frame has to drop them all."""
        rates = tuning.LEVELS[level - 1 if level < len(tuning.LEVELS) else -1]
        kind = (frame + 1) % tuning.SKY_STEP
        while kind <= BEE:
            self.waited[kind] += tuning.SKY_STEP
            if 0 < rates[kind][0] <= self.waited[kind]:
                self.waited[kind] = 0
                self.drop(kind, rates[kind][1])
            kind += tuning.SKY_STEP

    def drop(self, kind: int, speed: int) -> None:
        thing = self.spare()
        if thing:
            thing.drop(kind, random.randint(LEFTMOST, RIGHTMOST), speed)

    def spare(self) -> "Thing | None":
        for thing in self.things:
            if not thing.falling:
                return thing
        return None

    @micropython.native
    def first_in_way(self, bark: "Bark") -> "Thing | None":
        """The lowest thing that the bark hits. Barks pass food and bees."""
        first = None
        for thing in self.things:
            if (
                thing.falling
                and -BARK_REACH <= thing.x - bark.x <= BARK_REACH
                and thing.kind in BARKABLE
                and -BARK_REACH < thing.y - bark.y < BARK_REACH
                and thing.y >= 0
                and (first is None or thing.y > first.y)
            ):
                first = thing
        return first

    @micropython.native  # as bytecode, a function this wide would take its frame from the heap
    def draw(self) -> None:
        for thing in self.things:
            if thing.falling:
                picture = art.THINGS[thing.kind]
                y = thing.y
                frame = thing.barks_taken if thing.kind == CAT else y >> 2
                sprite(picture, thing.x - 6, y + 6 - picture.height, frame, thing.heading < 0)
