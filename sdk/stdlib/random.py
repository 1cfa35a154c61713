"""`random`, completed, and with one sequence on every board.

Replays depend on the draws that each function takes, so those never change.
"""

import array as _array  # private, or `from random import *` would hand them out
import math as _math

from urandom import choice, getrandbits, randint, randrange, seed  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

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


def shuffle(x: list[Any]) -> None:
    for last in range(len(x) - 1, 0, -1):
        other = randrange(last + 1)
        x[last], x[other] = x[other], x[last]


def sample(population: Sequence[Any], k: int) -> list[Any]:
    size = len(population)
    if not 0 <= k <= size:
        raise ValueError("Sample larger than population or is negative")
    moved: dict[int, int] = {}  # a shuffle of the indexes, without a list of them all
    picked = []
    for last in range(size - 1, size - 1 - k, -1):
        index = randrange(last + 1)
        picked.append(population[moved.get(index, index)])
        moved[index] = moved.get(last, last)
    return picked


def choices(
    population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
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
        return [choice(population) for _ in range(k)]
    if len(cum_weights) != len(population):
        raise ValueError("The number of weights does not match the population")
    if cum_weights[-1] <= 0:
        raise ValueError("Total of weights must be greater than zero")
    return [population[_weighted_index(cum_weights)] for _ in range(k)]


def _weighted_index(limits: Sequence[float]) -> int:
    total = limits[-1]
    # Not a fraction, so that with whole weights no board rounds its way to another pick.
    point = getrandbits(23) * total
    index = 0
    while limits[index] * 0x800000 <= point and limits[index] < total:
        index += 1
    return index


def gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    return mu + sigma * _math.cos(_math.tau * random()) * _math.sqrt(-2 * _math.log(1 - random()))


normalvariate = gauss


def expovariate(lambd: float = 1.0) -> float:
    return -_math.log(1 - random()) / lambd


def triangular(low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
    fraction = random()
    if low == high:
        return low
    peak = 0.5 if mode is None else (mode - low) / (high - low)
    if fraction > peak:
        return high + (low - high) * _math.sqrt((1 - fraction) * (1 - peak))
    return low + (high - low) * _math.sqrt(fraction * peak)
