"""`random`, completed, and with one sequence on every board.

Replays depend on the draws that each function takes, so those never change.
"""

import array as _array  # private, or `from random import *` would hand them out
import math as _math

from urandom import choice, getrandbits, randint, randrange  # noqa: F401
from urandom import seed as _seed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from _random_generator import Random  # noqa: F401

_seeds: Any = None  # a module, which most games never need

if float(1 << 24) + 1 == 1 << 24:  # with single floats, the built-in functions are right and quick
    from urandom import random, uniform
else:  # a built-in double would take two draws
    _single = _array.array("f", (0,))  # rounds whatever is stored in it

    def random() -> float:  # type: ignore[misc]
        fraction: float = getrandbits(23) / 0x800000
        return fraction

    def uniform(a: float, b: float) -> float:  # type: ignore[misc]
        single = _single
        single[0] = a
        low = single[0]
        single[0] = b
        single[0] -= low
        single[0] = low + single[0] * (getrandbits(23) / 0x800000)
        return single[0]


def __getattr__(name: str) -> Any:
    """Most games need no `Random`, so it is loaded when first named."""
    if name != "Random":
        raise AttributeError("module 'random' has no attribute '%s'" % name)
    return __import__("_random_generator").Random


def seed(a: Any = None) -> None:
    global _seeds
    if not _seeds:
        _seeds = __import__("_random_seeds")
        _seeds.next_chance()
    _seed(_seeds.first_state(a))


class _Draws:
    """The functions that are built on the simple ones, for this module and for `Random`."""

    choice: Any
    getrandbits: Any
    random: Any
    randrange: Any

    def shuffle(self, x: list[Any]) -> None:
        below = self.randrange
        for last in range(len(x) - 1, 0, -1):
            other = below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
        if counts is not None:
            if len(counts) != len(population):
                raise ValueError("there must be a count for each item")
            population = [item for item, count in zip(population, counts) for _ in range(count)]
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        moved: dict[int, int] = {}  # a shuffle of the indexes, without a list of them all
        picked = []
        for last in range(size - 1, size - 1 - k, -1):
            index = self.randrange(last + 1)
            picked.append(population[moved.get(index, index)])
            moved[index] = moved.get(last, last)
        return picked

    def choices(
        self, population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if weights is not None:
            if cum_weights is not None:
                raise TypeError("Cannot specify both weights and cumulative weights")
            cum_weights = []
            total = 0
            for weight in weights:
                total += weight
                cum_weights.append(total)
        if cum_weights is None:
            return [self.choice(population) for _ in range(k)]
        if len(cum_weights) != len(population):
            raise ValueError("The number of weights does not match the population")
        if cum_weights[-1] <= 0:
            raise ValueError("Total of weights must be greater than zero")
        return [population[_weighted_index(cum_weights, self.getrandbits(23))] for _ in range(k)]

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        angle, rest = _math.tau * self.random(), 1 - self.random()
        return mu + sigma * _math.cos(angle) * _math.sqrt(-2 * _math.log(rest))

    normalvariate = gauss

    def expovariate(self, lambd: float = 1.0) -> float:
        return -_math.log(1 - self.random()) / lambd

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        fraction = self.random()
        if low == high:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if fraction > peak:
            return high + (low - high) * _math.sqrt((1 - fraction) * (1 - peak))
        return low + (high - low) * _math.sqrt(fraction * peak)


def _weighted_index(limits: Sequence[float], drawn: int) -> int:
    total = limits[-1]
    point = drawn * total  # not a fraction, so that with whole weights every board picks alike
    index = 0
    while limits[index] * 0x800000 <= point and limits[index] < total:
        index += 1
    return index


_shared = _Draws()
_shared.choice, _shared.getrandbits = choice, getrandbits
_shared.random, _shared.randrange = random, randrange
shuffle = _shared.shuffle
sample = _shared.sample
choices = _shared.choices
gauss = _shared.gauss
normalvariate = gauss
expovariate = _shared.expovariate
triangular = _shared.triangular
