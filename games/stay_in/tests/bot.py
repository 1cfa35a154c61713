"""A player for Stay In that acts only by the buttons, and only after a reaction time.

It imagines a few dozen simple moves, picks the best, and keeps to it unless it turns out badly.
"""

import random
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from games.stay_in.tests.forecast import PIXEL, Forecast
from pillbox_tools.testing import KEY1, LEFT, RIGHT, UP, Playtest

GLANCE = 4  # frames between looks at the screen
HORIZON = 2200  # ticks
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

    via: int | None
    target: int
    jump: bool = False
    fire: bool = False  # at the top of the jump, or else before setting off
    wait: int = 0  # ticks

    def buttons(self, world, frames=1):
        step = world.tuning.WALK * world.pace * frames
        if self.wait > 0:
            self.wait -= world.pace * frames
            return 0
        if (
            self.fire
            and world.enemies
            and not self.jump
            and (world.floor or world.fall > -step / 80)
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
        return world.floor and not self.jump and abs(self.target - world.x) < 4 * PIXEL


def moves(world):
    """The moves worth imagining."""
    x, floor = world.x, world.floor
    coins = [coin[0] for coin in world.coins if abs(coin[0] - x) < 45 * PIXEL]
    if not floor:
        for via in (None, x - 10 * PIXEL, x + 10 * PIXEL, *coins):
            for target in landings(world, via or x, world.y - 16 * PIXEL):
                yield Move(via, target)
        return
    middle = floor[0]
    for target in (x, middle, middle - 11 * PIXEL, middle + 11 * PIXEL):
        yield Move(None, target)
    for via in (middle - 22 * PIXEL, middle + 22 * PIXEL):
        for target in landings(world, via, world.y):
            yield Move(via, target)
    for via in (None, middle - 11 * PIXEL, middle + 11 * PIXEL):
        for target in landings(world, via or x, world.y - 16 * PIXEL):
            yield Move(via, target, jump=True)


def landings(world, x, below):
    """The nearest safe spot on each platform that is not far from `x`."""
    for middle, y, _ in world.platforms:
        if y > below and abs(middle - x) < 52 * PIXEL:
            yield min(max(x, middle - 7 * PIXEL), middle + 7 * PIXEL)


def worth(move, world, margin):
    move, world = replace(move), world.copy()
    world.margin, world.gain = margin, -0.15 * move.jump - 0.05 * move.fire
    frames = 3 if world.pace < 28 else 2
    start = world.time
    while world.time < start + HORIZON or not world.floor:
        world.step(move.buttons(world, frames), frames)
        if world.dead:
            return 2 * DEADLY + (world.time - start) / 100
    too_high = max(24 - world.screen_y / PIXEL, 0)
    off_centre = abs(world.x - world.floor[0]) / PIXEL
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
        self.noticed = {}  # the frame from which each hazard on the screen is heeded
        self.move = Move(None, self.game.hero.x)
        self.met = Counter()  # hazards, by the name of their class
        self.kills = Counter()  # by "drop" or "jump"
        self.shots = {}  # how each laser was last fired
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
        enemies = [enemy for enemy in self.game.enemies if enemy.alive]
        self.console.step(hold=self.fingers.popleft())
        self.frames += 1
        self.keep_tally(enemies)

    def look(self):
        for hazard in self.game.hazards:
            if not hazard.alive:
                self.noticed.pop(hazard, None)
            elif hazard not in self.noticed:
                self.noticed[hazard] = self.frames + self.random.expovariate(1 / self.skill.notice)
                self.met[type(hazard).__name__] += 1
        heeded = [hazard for hazard, frame in self.noticed.items() if frame <= self.frames]
        self.world = Forecast(self.game, self.tuning, heeded, self.misjudged)
        self.world.held = self.console.held
        for held in self.fingers:
            self.world.step(held)
        self.world.dead = False  # what cannot be helped is not worth planning for

    def think(self):
        world = self.world
        self.rested += GLANCE * bool(self.move.done(world) or self.rested)
        if self.rested <= self.skill.rest and worth(self.move, world, PIXEL // 2) > self.tolerable:
            return
        options = [self.move, *moves(world)]
        if world.enemies:
            options += [replace(move, fire=True) for move in options]
        for margin in (2 * PIXEL, 0):
            best, index = max((worth(move, world, margin), -n) for n, move in enumerate(options))
            if best > DEADLY:
                break
            if margin and world.floor and world.missiles:
                options += [replace(move, wait=500) for move in options]
        self.move, self.rested = options[-index], 0
        self.tolerable = max(min(best, 0) - 1, DEADLY)
        self.misjudged = round(self.random.gauss(0, self.skill.misjudgement) * PIXEL)

    def keep_tally(self, enemies):
        hero, tuning = self.game.hero, self.tuning
        lasers = [laser for laser in self.game.lasers if laser.time_left]
        for laser in lasers:
            if laser.time_left == tuning.LASER_TIME - self.game.factors.pace():
                at_top = abs(hero.fall) < tuning.JUMP // 2 and self.jumped
                self.shots[laser] = "drop" if hero.floor else "jump" if at_top else "other"
        self.jumped = not hero.floor and (hero.fall < 0 or self.jumped)
        for enemy in enemies:
            if not enemy.alive:
                hits = (self.shots[laser] for laser in lasers if laser.hits(enemy.x, enemy.y))
                self.kills[next(hits, "other")] += 1


def start(console: Playtest, skill: Skill, seed: int = 0) -> Bot:
    """Leave the title, and give a bot for the game that begins."""
    console.press(KEY1)
    return Bot(console, skill, seed)
