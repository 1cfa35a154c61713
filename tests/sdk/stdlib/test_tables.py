"""Dicts and sets under random use, hostile keys and collections; and what a look-up costs."""

import pytest

from tests.sdk.stdlib.running import PLACES, on_console, on_cpython, translated
from tests.support import lookups

RANDOM_USE = """
import gc
from collections import namedtuple
from dataclasses import dataclass

Point = namedtuple("Point", "x y")

@dataclass(frozen=True)
class Cell:
    x: int
    y: str

class Clashing:
    def __init__(self, n): self.n = n
    def __hash__(self): return 5
    def __eq__(self, other): return isinstance(other, Clashing) and other.n == self.n
    def __repr__(self): return "c%%d" %% self.n

MAKERS = (
    lambda n: n, lambda n: "k%%d" %% n, lambda n: (n, 1), lambda n: Point(n, 1), lambda n: n / 4,
    lambda n: Cell(n, "c" * n), lambda n: (n, ("a", n << 33)), lambda n: Clashing(n %% 4),
)
state = %(seed)d

def draw(count):
    global state
    state = (state * 75 + 74) %% 65537
    return state %% count

def play(steps):
    table, members = {}, set()
    for step in range(steps):
        key, action = MAKERS[draw(8)](draw(%(spread)d)), draw(40)
        if action < 14:
            table[key] = [step]
            members.add(key)
        elif action < 22:
            print(table.pop(key, None), key in members)
            members.discard(key)
        elif action < 26:
            print(table.get(key), key in table, table.setdefault(key, [0]))
        elif action < 29 and table:
            print(table.popitem())
        elif action < 33 and table:
            del table[next(iter(table))]
        elif action < 35:
            table, members = table.copy() | {key: [1]}, members.copy() ^ {key}
        elif action < 36:
            table.update((each, [2]) for each in list(table)[::2])
            print(len(members & table.keys()), len(members - set(table)), table == dict(table))
        elif action < 37 and not draw(9):
            table.clear()
    print(table, len(table), len(members), all(each in members for each in list(members)))

collect_after = getattr(gc, "threshold", lambda size: None)
collect_after(%(threshold)d)
play(%(steps)d)
collect_after(-1)
"""
# CPython raises for most of these, so all that is asked is that the table stays whole.
MEDDLING = """
import gc

class Meddler:
    def __init__(self, act): self.act = act
    def __hash__(self): return 1
    def __eq__(self, other):
        act, self.act = self.act, None
        if act:
            act()
            gc.collect()
        return False
    def __repr__(self):
        self == 0
        return "meddler"

def grow():
    for n in range(len(table), len(table) + 20):
        table[n, n] = [n]

def is_whole():
    keys = list(table)
    return len(keys) == len(table) and all(key in table for key in keys)

for act in (grow, lambda: table.clear(), lambda: table.popitem(), lambda: table.pop(1, 0)):
    for use in (
        lambda: table.get(Meddler(None)),
        lambda: table.setdefault(Meddler(None), 1),
        lambda: table.pop(Meddler(None), 0),
        lambda: table.update({Meddler(None): 0, 2: 0}),
        lambda: repr(table),
        lambda: [act() for _ in zip(range(3), table.items())],
    ):
        table = {0: 0, 1: 1, 2: 2, 3: 3}
        table[Meddler(act)] = 4
        use()
        print(is_whole())
"""
WRONG_SELF = """
table, members = {1: 2}, {1}
for method in (type(table).get, type(table).pop, type(members).add, type(members).discard):
    for wrong in (None, 3, "text", [1], object()):
        try:
            method(wrong, 1)
        except TypeError:
            print("refused")
table[0] = table
try:
    repr(table)
except RuntimeError:
    print("refused")
"""


def random_use(seed, steps, spread, threshold=-1):
    return RANDOM_USE % {"seed": seed, "steps": steps, "spread": spread, "threshold": threshold}


def check_against_cpython(scripts, place):
    printed = on_console([translated(script)[0] for script in scripts], place)
    for script, ours in zip(scripts, printed, strict=True):
        assert "failed" not in ours
        assert ours.splitlines() == on_cpython(script).splitlines()


@pytest.mark.parametrize("place", PLACES[1:])
def test_random_use_gives_what_cpython_does(place):
    check_against_cpython([random_use(1, 400, 3), random_use(2, 600, 40)], place)


def test_random_use_with_a_collection_at_each_allocation(board):
    check_against_cpython([random_use(3, 80, 4, threshold=1)], board)


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES[1:])
def test_long_random_use(place):
    for seed in range(4, 7):  # each in a boot of its own, or the console would seem to hang
        check_against_cpython([random_use(seed, 2000, 6 * seed)], place)
        check_against_cpython([random_use(seed + 3, 200, 9, threshold=1)], place)


def test_a_table_stays_whole_when_a_key_or_a_loop_changes_it(board):
    meddling, wrong = on_console([translated(MEDDLING)[0], translated(WRONG_SELF)[0]], board)
    assert meddling.split() == ["True"] * 24
    assert wrong.split() == ["refused"] * 21


def test_a_look_up_among_1000_keys_is_quick_and_so_is_a_change():
    for keys, costs in lookups.costs(step=23).items():
        for use in lookups.LOOK_UPS:
            assert 0 < min(costs[use]) <= max(costs[use]) <= lookups.TARGET, (keys, use)
        assert max(costs[lookups.CHANGE]) <= 2 * lookups.TARGET, keys
