"""A player of Doggo that looks at the yard and uses only the buttons.

It sees what fell `reaction` frames ago, takes that long again to settle on each new target, and
aims a little off.
"""

import random
from collections import deque
from typing import Any, NamedTuple

from pillbox_tools.testing import KEY1, LEFT, RIGHT, UP, Playtest

STEAK, SQUIRREL, BOMB, BONE, CAT, BEE = "steak", "squirrel", "bomb", "bone", "cat", "bee"


class Skill(NamedTuple):
    reaction: int  # frames
    aim: float  # the spread of its error, in pixels
    greed: float  # how often it goes for food when there is something to bark at


NEWCOMER = Skill(reaction=15, aim=5.0, greed=0.3)
EXPERT = Skill(reaction=10, aim=2.0, greed=0.0)


class Seen(NamedTuple):
    identity: object
    kind: str
    x: float
    y: float
    speed: float  # pixels a frame


class Bot:
    def __init__(self, console: Playtest, skill: Skill) -> None:
        self.game = console.scene
        self.tuning = console.module("tuning")
        self.skill = skill
        self.random = random.Random(console.seed)
        self.views: deque[list[Seen]] = deque(maxlen=skill.reaction + 1)
        self.target: Seen | None = None
        self.error = 0.0
        self.hesitation = 0
        self.done_with: dict[object, float] = {}  # the frame from which each is worth another look

    def buttons(self) -> int:
        self.views.append(self.look())
        seen = self.views[0]
        x = self.game.dog.x
        if escape := self.escape(seen, x):
            return escape
        if self.hesitation:
            self.hesitation -= 1
            return 0
        self.target = self.find_again(seen) or self.choose(seen, x)
        return self.chase(self.target, x) if self.target else 0

    def look(self) -> list[Seen]:
        return [
            Seen(thing, thing.kind, thing.x, thing.y, thing.speed)
            for thing in self.game.things
            if thing.y >= 0
        ]

    def frames_to(self, thing: Seen, y: float) -> float:
        return (y - thing.y) / thing.speed - self.skill.reaction

    def frames_to_dog(self, thing: Seen) -> float:
        return self.frames_to(thing, self.tuning.DOG_TOP - self.tuning.THING_RADIUS)

    def threats(self, seen: list[Seen]) -> list[Seen]:
        return [
            thing
            for thing in seen
            if thing.kind in (SQUIRREL, BEE)
            and self.frames_to_dog(thing) < 14
            and self.frames_to(thing, self.tuning.GROUND - self.tuning.THING_RADIUS) > -2
        ]

    def escape(self, seen: list[Seen], x: float) -> int:
        room = self.tuning.HURT_REACH + self.tuning.DOG_MARGIN + 1
        for thing in self.threats(seen):
            if abs(thing.x - x) <= self.tuning.HURT_REACH and thing.identity not in self.finished():
                cornered = thing.x > self.tuning.YARD_WIDTH - room
                return LEFT if cornered or (x < thing.x and thing.x > room) else RIGHT
        return 0

    def finished(self) -> set[object]:
        return {thing for thing, frame in self.done_with.items() if frame > self.game.frames}

    def find_again(self, seen: list[Seen]) -> Seen | None:
        if old := self.target:
            for thing in seen:
                if thing[:2] == old[:2] and thing.y >= old.y and self.slack(thing, thing.x) > 0:
                    return thing
        return None

    def slack(self, thing: Seen, x: float) -> float:
        """The frames to spare if the dog ran for this thing now."""
        run = max(abs(thing.x - x) - 6, 0) / self.tuning.DOG_SPEED
        last_chance = {SQUIRREL: -8, BOMB: 4, CAT: 4}.get(thing.kind, 10) + self.tuning.DOG_TOP
        return self.frames_to(thing, last_chance) - run

    def choose(self, seen: list[Seen], x: float) -> Seen | None:
        greedy = self.random.random() < self.skill.greed
        finished = self.finished()

        def cost(thing: Seen) -> float:
            distance, slack = abs(thing.x - x), self.slack(thing, x)
            if thing.kind in (STEAK, BONE):
                return distance + 2 * max(self.frames_to_dog(thing), 0) + (-150 if greedy else 90)
            return distance + (slack - 250 if thing.kind == BOMB and not greedy else slack / 2)

        self.error = self.random.gauss(0, self.skill.aim)
        options = [
            thing
            for thing in seen
            if thing.kind != BEE and thing.identity not in finished and self.slack(thing, x) > 0
        ]
        best = min(options, key=cost, default=None)
        too_early = best and best.kind in (STEAK, BONE) and self.frames_to_dog(best) > 50
        return None if too_early else best

    def chase(self, thing: Seen, x: float) -> int:
        edge = self.tuning.DOG_MARGIN
        gap = min(max(thing.x + self.error, edge), self.tuning.YARD_WIDTH - edge) - x
        if abs(gap) > 3:
            return self.run(1 if gap > 0 else -1, x)
        if thing.kind in (STEAK, BONE):
            if self.frames_to_dog(thing) < 0:
                self.finish(thing, 0)
            return 0
        if self.game.dog.resting.left or self.game.dog.stung.left:
            return 0
        self.finish(thing, (self.tuning.DOG_TOP - thing.y) // self.tuning.BARK_SPEED)
        return UP

    def run(self, direction: int, x: float) -> int:
        for thing in self.threats(self.views[0]):
            in_the_way = 0 < (thing.x - x) * direction <= self.tuning.HURT_REACH + 3
            if in_the_way and thing.identity not in self.finished():
                self.target = None
                return 0
        return RIGHT if direction > 0 else LEFT

    def finish(self, thing: Seen, frames: float) -> None:
        self.done_with[thing.identity] = self.game.frames + frames + self.skill.reaction
        self.target = None
        self.hesitation = self.skill.reaction


def start(console: Playtest, breed: int = 0, pause: int = 0) -> Any:
    """Go from the title into a game, looking at each screen for `pause` frames."""
    console.step()
    for button in (KEY1, KEY1, *[RIGHT] * breed):
        console.step(pause)
        console.press(button)
    console.step(pause)
    console.step(hold=KEY1)  # the game has not had a frame yet
    console.release()
    return console.scene


def play(console: Playtest, skill: Skill, frames: int = 30_000) -> None:
    """Play the game that is running until it is lost, or has lasted `frames`."""
    bot = Bot(console, skill)
    while console.scene is bot.game and bot.game.frames < frames:
        console.step(hold=bot.buttons())
    console.release()


def finish(console: Playtest) -> None:
    """Go from a lost game to the end screen, under the name that is offered."""
    console.step_until(lambda: console.scene_name == "Naming")
    console.step(console.module("tuning").DEAF_FRAMES)
    console.press(KEY1)
