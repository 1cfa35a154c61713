"""The five things that coins make worse."""

import random

import tuning
from pillbox import maths
from tuning import PACE_PER_LEVEL, SLOWEST_PACE

SPEED = 0
CONVEYORS = 1
BULLETS = 2
MINES = 3
ENEMIES = 4
COUNT = 5


class Factors:
    def __init__(self) -> None:
        self.levels = [0] * COUNT

    def reset(self) -> None:
        for factor in range(COUNT):
            self.levels[factor] = 0

    def raise_one(self) -> int | None:
        """Raise a random factor that is not yet at the top, and return which."""
        if min(self.levels) == tuning.TOP_LEVEL:
            return None
        while True:
            factor = random.randrange(COUNT)
            if self.levels[factor] < tuning.TOP_LEVEL:
                self.levels[factor] += 1
                return factor

    def pace(self) -> int:
        """How many ticks pass in a frame."""
        return SLOWEST_PACE + PACE_PER_LEVEL * self.levels[SPEED]

    def scale(self, factor: int, ends: tuple[int, int]) -> int:
        """0 while a factor is off; then from the first of `ends` at level 1 to the second."""
        level = self.levels[factor]
        return maths.between(ends[0], ends[1], level - 1, tuning.TOP_LEVEL - 1) if level else 0
