import random
import statistics
from functools import cache

import pytest

from pillbox_emulator.cores.host.modules.random import Random
from tests.sdk.stdlib.running import PLACES, on_console

SEQUENCE = """
import random
random.seed(5)
for turn in range(1, 9):
    print(random.getrandbits(turn), random.randint(-3, turn), random.randrange(turn), end=" ")
    print(random.choice("abc"), int(random.random() * 2**23), int(random.uniform(-1.1, 99) * 2**16))
"""
ADDED = """
import random
random.seed(5)
cards = list(range(9))
random.shuffle(cards)
print(cards, random.choices("abc", [1, 0, 5], k=9), random.choices("ab", cum_weights=[0.5, 2], k=9))
print(round(100 * random.triangular(1, 9, 2)), round(100 * random.expovariate(2)))
print(round(100 * random.gauss(5, 2)))
print(random.sample(range(10**6), 3), random.choices("abc", k=4), random.random() * 2**23 // 1 % 99)
"""


@cache
def printed(place):
    return on_console([SEQUENCE, ADDED], place)


def draws(expression, count=3000):
    script = f"import random\nrandom.seed(1)\nprint([{expression} for _ in range({count})])"
    return eval(on_console([script], "host")[0])


@pytest.mark.parametrize("place", PLACES)
def test_every_core_gives_the_numbers_of_micropython_with_single_floats(place):
    built_in = on_console([SEQUENCE.replace("import random", "import urandom as random")], "host")
    assert printed(place) == [*built_in, printed("blackpill")[1]]


def test_the_added_functions_draw_as_cpythons_do():
    """CPython's, when they are given our generator."""
    ours = Random(entropy=None, doubles=False)
    ours.seed(5)
    theirs = random.Random()
    theirs.random, theirs._randbelow = ours.random, ours.randrange
    cards = list(range(9))
    theirs.shuffle(cards)
    picks = theirs.choices("abc", [1, 0, 5], k=9), theirs.choices("ab", cum_weights=[0.5, 2], k=9)
    assert printed("blackpill")[1].splitlines()[:3] == [
        f"{cards} {picks[0]} {picks[1]}",
        f"{round(100 * theirs.triangular(1, 9, 2))} {round(100 * theirs.expovariate(2))}",
        f"{round(100 * theirs.gauss(5, 2))}",
    ]


def test_a_sample_has_no_repeats_and_favours_no_order():
    samples = draws("''.join(random.sample('abcd', 3))")
    assert all(len(set(sample)) == 3 for sample in samples)
    counts = [samples.count(sample) for sample in set(samples)]
    assert len(counts) == 24
    assert statistics.stdev(counts) < 2 * (3000 / 24) ** 0.5


@pytest.mark.parametrize(
    "call", ["sample('ab', 3)", "sample('a', -1)", "choices('ab', [1])", "choices('ab', [0, 0])"]
)
def test_impossible_requests(call):
    assert on_console([f"import random\nrandom.{call}"], "host")[0].startswith("failed: ValueError")
