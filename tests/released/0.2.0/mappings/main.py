# ruff: noqa: B023, RUF005, SIM300, UP031
"""Gives the mappings of `collections` and `asdict` to MicroPython's own functions."""

import copy
import json
from collections import Counter, OrderedDict, defaultdict, namedtuple
from dataclasses import asdict, dataclass
from enum import IntEnum

from pillbox import save


@dataclass
class Hero:
    name: str
    hp: int
    bag: dict


class Tile(IntEnum):
    ROCK = 1


class Tally(Counter):
    def top(self):
        return self.most_common(1)


def attempt(name, action):
    try:
        print(name, action())
    except Exception as error:
        print(name, type(error).__name__)


def stored(value):
    save.store(value)
    return sorted(save.load().items())


def updated(table, more):
    table.update(more)
    return sorted(table.items())


def joined(table, more):
    table |= more
    return sorted(table.items())


counts = Counter(["hp", "name", "hp"])
groups = defaultdict(int)
groups["name"] += 1
groups["hp"] += 2
Point = namedtuple("Point", "x y")
for table in (counts, groups, asdict(Hero("Al", 3, {"gem": 1}))):
    attempt("dumps", lambda: json.dumps(table))
    attempt("nested", lambda: json.dumps([table]))
    attempt("save", lambda: stored(table))
    attempt("percent", lambda: "%(hp)d" % table)
    attempt("shown", lambda: "%s" % (table,))
    attempt("repr", lambda: repr(table))
    attempt("update", lambda: updated({"a": 0}, table))
    attempt("joined", lambda: joined({"a": 0}, table))
    attempt("or", lambda: sorted(({"a": 0} | table).items()))
    attempt("dict", lambda: sorted(dict(table).items()))
    attempt("ordered", lambda: list(OrderedDict(table)))
    attempt("kind", lambda: (isinstance(table, OrderedDict), isinstance(table, dict)))
    attempt("equal", lambda: (table == {"hp": 2, "name": 1}, {"hp": 2, "name": 1} == table))
    attempt("keywords", lambda: "{hp}".format(**table))
    attempt("copy", lambda: list(copy.deepcopy(table).items()))
    attempt("views", lambda: list(table.values()))
point = Point(1, 2)
attempt("point", lambda: (point, json.dumps(point), "%s" % (point,), (0,) + point))
attempt("point saved", lambda: stored({"p": tuple(point)}))
attempt("member", lambda: (Tile.ROCK, str(Tile.ROCK), json.dumps([Tile.ROCK])))
attempt("subclass", lambda: Tally("aab").top())


def update():
    pass


def draw():
    pass
