import random
import statistics
from functools import cache

import pytest

from pillbox_emulator.cores.host.modules.random import Random
from tests.sdk.stdlib.running import PLACES, on_console, translated

SEQUENCE = """
import random, urandom
urandom.seed(5)  # as the firmware does
for turn in range(1, 9):
    print(random.getrandbits(turn), random.randint(-3, turn), random.randrange(turn), end=" ")
    print(random.choice("abc"), int(random.random() * 2**23), int(random.uniform(-1.1, 99) * 2**16))
"""
ADDED = """
import random, urandom
urandom.seed(5)
cards = list(range(9))
random.shuffle(cards)
print(cards, random.choices("abc", [1, 0, 5], k=9), random.choices("ab", cum_weights=[0.5, 2], k=9))
print(round(100 * random.triangular(1, 9, 2)), round(100 * random.expovariate(2)))
print(round(100 * random.gauss(5, 2)))
print(random.sample(range(10**6), 3), random.choices("abc", k=4), random.random() * 2**23 // 1 % 99)
"""
SEEDED = """
import random
from random import Random, randint
def draws(source):
    cards = list(range(5))
    source.shuffle(cards)
    whole = source.randint(-3, 99), source.randrange(9, 0, -2), source.getrandbits(32), cards
    return whole, int(source.random() * 2**23), source.choice("abc"), source.sample(range(99), 2)
for seed in (0, 1, -1, 2**32 + 1, 10**30, "cave", "é", b"cave!", 0.5):
    random.seed(seed)
    print(draws(random) == draws(Random(seed)), draws(Random(seed)))
own = Random(1)
state = own.getstate()
first = own.randrange(10**20), own.getrandbits(70), int(own.uniform(-1.1, 99) * 2**16)
own.setstate(state)
random.seed(a=1)
print(own.randrange(10**20) == first[0], first, random.randrange(2**40), random.getrandbits(64))
print(randint(b=2, a=2) == 2, random.randrange(0, 9, step=9), random.choice(seq="a"))
print(random.uniform(a=1, b=1) == 1, sorted(own.sample("ab", 3, counts=[2, 1])), randint(0, 2**32))
"""


@cache
def printed(place):
    return on_console([SEQUENCE, ADDED, translated(SEEDED)[0]], place)


def draws(expression, count=3000):
    script = f"import random\nrandom.seed(1)\nprint([{expression} for _ in range({count})])"
    return eval(on_console([script], "host")[0])


@pytest.mark.parametrize("place", PLACES)
def test_every_core_gives_the_numbers_of_micropython_with_single_floats(place):
    built_in = on_console([SEQUENCE.replace("random, ", "urandom as random, ")], "host")
    assert printed(place) == [*built_in, *printed("blackpill")[1:]]


def test_each_seed_has_its_own_sequence_which_a_generator_of_ones_own_repeats():
    lines = printed("blackpill")[2].splitlines()
    assert len(set(lines)) == 12
    assert all(line.startswith("True ") for line in lines)


def test_the_first_numbers_of_neighbouring_seeds_are_unrelated():
    firsts = draws("random.seed(_) or random.random()", 1000)
    assert abs(statistics.correlation(firsts[1:], firsts[:-1])) < 0.1
    tenths = [sum(int(10 * first) == tenth for first in firsts) for tenth in range(10)]
    assert 70 < min(tenths) <= max(tenths) < 130


def test_a_seed_that_is_left_out_follows_the_firmwares_and_not_the_games():
    script = """
import random, urandom
urandom.seed(%d)
for _ in range(2):
    random.seed(1)
    print(random.Random().getrandbits(30), random.seed() or random.getrandbits(30))
"""
    first, again, other = (on_console([script % seed], "host")[0].split() for seed in (7, 7, 8))
    assert first == again
    assert len({*first, *other}) == 8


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
