"""A player for Stay In that acts only by the buttons, and only after a reaction time.

It imagines a few dozen simple moves, picks the best, and keeps to it unless it turns out badly.
"""

import random
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from pillbox_tools.testing import KEY1, LEFT, RIGHT, UP, Playtest

from .forecast import Forecast

GLANCE = 4  # frames between looks at the screen
HORIZON = 1.83  # seconds of the game's time
DEADLY = -50


@dataclass(frozen=True)
class Skill:
    reaction: int  # frames from seeing to pressing
    fumble: float  # the chance, in each frame, that a finger is still late
    misjudgement: float  # of where platforms are, in pixels (a standard deviation)
    notice: int  # the mean frames before a new hazard is noticed
    rest: int  # frames between one move and thinking of the next


NEWCOMER = Skill(reaction=15, fumble=0.5, misjudgement=1.5, notice=40, rest=24)
EXPERT = Skill(reaction=10, fumble=0.15, misjudgement=0.5, notice=6, rest=8)


@dataclass
class Move:
    """Wait, go to `via`, perhaps jump there, and steer for `target`."""

    via: float | None
    target: float
    jump: bool = False
    fire: bool = False  # at the top of the jump, or else before setting off
    wait: float = 0  # seconds

    def buttons(self, world, frames=1):
        step = world.tuning.WALK * world.dt * frames
        if self.wait > 0:
            self.wait -= world.dt * frames
            return 0
        if (
            self.fire
            and world.enemies
            and not self.jump
            and (world.floor or world.fall > -15 * step)
        ):
            nearest = min(world.enemies, key=lambda x: abs(x - world.x))
            if world.held & KEY1:
                self.fire = False
            else:
                return KEY1 | (RIGHT if nearest > world.x else LEFT)
        if self.via is not None and abs(self.via - world.x) <= step:
            self.via = None
        if self.via is None and self.jump:
            if world.floor:
                return UP & ~world.held
            self.jump = False
        offset = (self.target if self.via is None else self.via) - world.x
        return 0 if abs(offset) <= step else RIGHT if offset > 0 else LEFT

    def done(self, world):
        return world.floor and not self.jump and abs(self.target - world.x) < 4


def moves(world):
    """The moves worth imagining."""
    x, floor = world.x, world.floor
    coins = [coin[0] for coin in world.coins if abs(coin[0] - x) < 45]
    if not floor:
        for via in (None, x - 10, x + 10, *coins):
            for target in landings(world, via or x, world.y - 16):
                yield Move(via, target)
        return
    middle = floor[0]
    for target in (x, middle, middle - 11, middle + 11):
        yield Move(None, target)
    for via in (middle - 22, middle + 22):
        for target in landings(world, via, world.y):
            yield Move(via, target)
    for via in (None, middle - 11, middle + 11):
        for target in landings(world, via or x, world.y - 16):
            yield Move(via, target, jump=True)


def landings(world, x, below):
    """The nearest safe spot on each platform that is not far from `x`."""
    for middle, y, _ in world.platforms:
        if y > below and abs(middle - x) < 52:
            yield min(max(x, middle - 7), middle + 7)


def worth(move, world, margin):
    move, world = replace(move), world.copy()
    world.margin = margin
    world.gain = (-0.15 if move.jump else 0) - (0.05 if move.fire else 0)
    frames = 3 if world.dt < 1.39 / 60 else 2
    start = world.time
    while world.time < start + HORIZON or not world.floor:
        world.step(move.buttons(world, frames), frames)
        if world.dead:
            return 2 * DEADLY + 12 * (world.time - start)
    too_high = max(24 - world.screen_y, 0)
    off_centre = abs(world.x - world.floor[0])
    return world.gain - too_high**2 / 100 - off_centre / 200


class Bot:
    """Call `step` for each frame of a game on the host core, until `game.cause` is set."""

    def __init__(self, console: Playtest, skill: Skill, seed: int = 0) -> None:
        self.console, self.skill = console, skill
        self.game, self.tuning = console.scene, console.module("tuning")
        self.random = random.Random(seed)
        self.fingers = deque([0] * skill.reaction)  # decided, but not yet pressed
        self.frames = self.rested = self.misjudged = 0
        self.tolerable = DEADLY  # the least that the move may turn out to be worth
        self.noticed = {}  # the frame from which each hazard is heeded
        self.move = Move(None, self.game.hero.x)
        self.met = Counter()  # hazards, by the name of their class
        self.kills = Counter()  # by "drop" or "jump"
        self.shots = {}  # how each laser was fired
        self.jumped = False

    def play(self, until: Callable[[], object] = lambda: False) -> "Bot":
        while not (self.game.cause or until()):
            self.step()
        return self

    def step(self):
        if self.frames % GLANCE == 0:
            self.look()
            self.think()
        held = self.move.buttons(self.world)
        if held != self.fingers[-1] and self.random.random() < self.skill.fumble:
            held = self.fingers[-1]
        self.world.step(held)
        self.fingers.append(held)
        enemies = list(self.game.enemies)
        self.console.step(hold=self.fingers.popleft())
        self.frames += 1
        self.keep_tally(enemies)

    def look(self):
        hazards = self.game.missiles + self.game.enemies
        for hazard in hazards:
            if hazard not in self.noticed:
                self.noticed[hazard] = self.frames + self.random.expovariate(1 / self.skill.notice)
                self.met[type(hazard).__name__] += 1
        heeded = [hazard for hazard in hazards if self.noticed[hazard] <= self.frames]
        self.world = Forecast(self.game, self.tuning, heeded, self.misjudged)
        self.world.held = self.console.held
        for held in self.fingers:
            self.world.step(held)
        self.world.dead = False  # what cannot be helped is not worth planning for

    def think(self):
        world = self.world
        if self.rested or self.move.done(world):
            self.rested += GLANCE
        if self.rested <= self.skill.rest and worth(self.move, world, 0.5) > self.tolerable:
            return
        options = [self.move, *moves(world)]
        if world.enemies:
            options += [replace(move, fire=True) for move in options]
        for margin in (2, 0):
            best, index = max((worth(move, world, margin), -n) for n, move in enumerate(options))
            if best > DEADLY:
                break
            if margin and world.floor and world.missiles:
                options += [replace(move, wait=0.42) for move in options]
        self.move, self.rested = options[-index], 0
        self.tolerable = max(min(best, 0) - 1, DEADLY)
        self.misjudged = self.random.gauss(0, self.skill.misjudgement)

    def keep_tally(self, enemies):
        hero, tuning = self.game.hero, self.tuning
        lasers = self.game.lasers
        for laser in lasers:
            if laser not in self.shots:
                at_top = abs(hero.fall) < tuning.JUMP / 2 and self.jumped
                self.shots[laser] = "drop" if hero.floor else "jump" if at_top else "other"
        self.jumped = not hero.floor and (hero.fall < 0 or self.jumped)
        for enemy in enemies:
            if enemy not in self.game.enemies:
                hits = (self.shots[laser] for laser in lasers if laser.hits(enemy.x, enemy.y))
                self.kills[next(hits, "other")] += 1


def start(console: Playtest, skill: Skill, seed: int = 0) -> Bot:
    """Leave the title, and give a bot for the game that begins."""
    console.press(KEY1)
    return Bot(console, skill, seed)
