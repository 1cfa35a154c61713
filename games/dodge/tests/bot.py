"""Plays Dodge by the buttons alone. It reads the game's state in place of eyes."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pillbox_tools.testing import KEY1, LEFT, RIGHT, Playtest

WIDTH = 128
SLOW, SHIELD, FAST = "Slow", "Shield", "Fast"
DIRECTIONS = {LEFT: -1, RIGHT: 1}
WALKS = sorted(range(-36, 37, 3), key=abs)  # in frames; leftwards below 0


@dataclass(frozen=True)
class Skill:
    reaction: int  # frames from seeing to pressing, and from one glance to the next
    watches: int  # how many pieces of junk, nearest first
    slop: float  # in judging a place (pixels), and in timing a walk (frames)
    daydreams: float  # the share of glances that it misses


NEWCOMER = Skill(reaction=15, watches=2, slop=4, daydreams=0.25)
EXPERT = Skill(reaction=10, watches=5, slop=1.5, daydreams=0.03)


def start(console: Playtest, look: int = 1) -> Any:
    """From the title into a game, which it returns."""
    console.step(look)
    console.press(KEY1)
    console.step()
    return console.scene


def gap(a, b):
    return abs((a - b + WIDTH // 2) % WIDTH - WIDTH // 2)


class Bot:
    def __init__(self, console, skill):
        self.game = console.scene
        self.tuning = console.module("tuning")
        self.skill = skill
        self.random = random.Random(console.replay.seed)
        self.presses = deque([0] * skill.reaction)  # decided, but not yet at the fingers

    def buttons(self):
        if len(self.presses) == self.skill.reaction:
            missed = self.random.random() < self.skill.daydreams
            self.presses += [0] * self.skill.reaction if missed else self.glance()
        return self.presses.popleft()

    def glance(self):
        """The presses that will follow those already decided."""
        game, tuning, skill = self.game, self.tuning, self.skill
        speed = tuning.FAST_CRAB_SPEED if game.power == FAST else tuning.CRAB_SPEED
        x = game.crab.x + speed * sum(DIRECTIONS.get(held & ~KEY1, 0) for held in self.presses)
        seen = [junk for junk in game.junk if junk.y > tuning.SURFACE_Y + 2]
        seen.sort(key=lambda junk: gap(junk.x, x) + tuning.SEABED_Y - junk.y)
        threats = [self.judge(junk) for junk in seen[: skill.watches]]
        walk = min(WALKS, key=lambda walk: self.cost(x, walk, speed, threats))
        frames = round(abs(walk) + self.random.gauss(0, skill.slop)) if walk else 0
        arrow = LEFT if walk < 0 else RIGHT
        presses = [arrow if n < frames else 0 for n in range(skill.reaction)]
        if any(gap(place, x) < tuning.LASER_REACH and first > 0 for place, first, _ in threats):
            presses[0] |= KEY1
        return presses

    def judge(self, junk):
        """Its x, and when it will start and stop being a danger, once the fingers can act."""
        tuning = self.tuning
        speed = junk.speed * (tuning.SLOWING if self.game.power == SLOW else 1)
        first = (tuning.CRAB_TOP - junk.y) / speed - self.skill.reaction
        last = (tuning.SEABED_Y - junk.y) / speed - self.skill.reaction
        return junk.x + self.random.gauss(0, self.skill.slop), first, last

    def cost(self, x, walk, speed, threats):
        def after(frames):
            frames = max(frames, 0)
            return x + speed * max(-frames, min(walk, frames))

        cost = abs(walk) / 10
        for place, first, last in threats:
            if last > 0:
                nearest = min(gap(after(t), place) for t in (first, (first + last) / 2, last))
                cost += min(max(self.tuning.HIT_REACH + 4 - nearest, 0), 5) * 400 / (20 + last)
        if self.game.bubble and self.game.bubble.y > self.tuning.SURFACE_Y + 4:
            cost += max(gap(after(abs(walk)), self.game.bubble.x), 6) / 6
        return cost


def play(console: Playtest, skill: Skill, until: Callable[[], object] = lambda: False) -> None:
    """Until the end screen, at the latest."""
    bot = Bot(console, skill)
    while console.scene is bot.game and not until():
        console.step(hold=bot.buttons())
    console.release()
