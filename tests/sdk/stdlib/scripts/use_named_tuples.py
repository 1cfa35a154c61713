# ruff: noqa
# fmt: off
import copy
import json
from collections import namedtuple
from typing import NamedTuple

Point = namedtuple("Point", "x, y")
Item = namedtuple("Item", ["name", "cost", "weight"], defaults=(1, 0.5))
Size = NamedTuple("Size", [("width", int), ("height", int)])
point = Point(1, y=2)
print(point, [point], point._replace(y=5), Point._make([3, 4]), point._asdict(), Point._fields)
print(Item("axe"), Item("bow", weight=2), Item._field_defaults["cost"], Size(1, 2), Point.__match_args__)
print(point == (1, 2), (1, 2) == point, point != Point(1, 2), point < Point(1, 3), point.index(2))
print(point + (3,), point[::-1], "%d,%d" % point, isinstance(point, tuple), json.dumps([point]))
print({point: "here"}[1, 2], Point(1, 2) in set([(1, 2)]), copy.deepcopy(point), max(point, (0, 9)))
print((0,) + point)


class Tile(NamedTuple):
    """A place."""

    column: int
    row: int = 0
    KINDS = 3

    def beside(self, step=1):
        return self._replace(column=self.column + step)

    @classmethod
    def origin(cls):
        return cls(0)


class Vec(NamedTuple):
    x: int
    y: int = 0

    def __add__(self, other):
        return Vec(self.x + other.x, self.y + other.y)

    def __repr__(self):
        return f"<{self.x} {self.y}>"

    @property
    def length(self):
        return abs(self.x) + abs(self.y)


class Named(namedtuple("Named", "name score", defaults=[0])):
    def louder(self):
        return self._replace(name=self.name.upper())


print(Tile(2).beside(), Tile.origin(), Tile.KINDS, Tile._fields, type(Tile(1)) is Tile, Tile(row=1, column=2))
print(Vec(1) + Vec(2, 3), Vec(3, -4).length, Vec(1)._replace(y=2).length, {Vec(1): 0}[1, 0], *Vec(5))
print(Named("a").louder().louder(), sorted([Vec(2), Vec(1)]), Vec(1) in {(1, 0): 0}, copy.copy(Vec(1)))
path = (7,)
print(path + Vec(1, 2), path + Tile(2), path + path)
for wrong in (
    lambda: Point(1),
    lambda: Point(1, 2, 3),
    lambda: Item(),
    lambda: Item("a", name="b"),
    lambda: Item("a", colour=1),
    lambda: Vec(),
    lambda: Point._make([1]),
    lambda: point.z,
    lambda: setattr(point, "x", 0),
    lambda: setattr(Vec(1), "x", 0),
):
    attempt(wrong)
