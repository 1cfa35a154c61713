# ruff: noqa
# fmt: off
import dataclasses as dc
from dataclasses import asdict, astuple, dataclass, field, fields, is_dataclass, replace
from typing import ClassVar

@dataclass
class Point:
    """Its fields come after a docstring."""
    y: float
    x: float = 0
    made: ClassVar[int] = 0
    scale = 2

    def moved(self, dx): return Point(self.y, self.x + dx)

@dataclass
class Hero(Point):
    bag: list[str] = field(default_factory=list)
    x: float = 7
    hurt: int = field(default=3, repr=False, compare=False)
    name: str = field(init=False)
    seen: set = field(default_factory=set, init=False)
    lives: int = field(default=3, kw_only=True)

    def __post_init__(self): self.name = "hero%d" % self.y

@dc.dataclass(frozen=True, order=True, slots=True)
class Cell: row: int; column: int = 0

@dataclass(eq=False, repr=False)
class Plain:
    n: int
    def __repr__(self): return "plain"

@dataclass
class Empty: pass

@dataclass
class Trail:
    cells: list
    marks: dict = field(default_factory=dict)

a, b = Hero(1), Hero(1, hurt=9)
print(Point(1.5), Point(x=2, y=3).moved(1), Point.x, Point.made, Point.scale, Empty(), Plain(1))
print(a, a == b, a != b, a == Point(1, 7), a.bag is b.bag, a.hurt, b.hurt, Hero.hurt)
print([each.name for each in fields(Hero)], hasattr(Hero, "bag"), is_dataclass(a), is_dataclass(1))
print(replace(a, x=1, lives=0), Plain(1) == Plain(1), len({Plain(1), Plain(1)}), Empty() == Empty())
print(sorted([Cell(2), Cell(1, 5), Cell(1, 2)]), Cell(1) <= Cell(1), Cell(2) > Cell(3), Cell(1) >= Cell(0))
print(len({Cell(1), Cell(1, 0), Cell(2)}), {Cell(1): "a"}[Cell(1)], Cell(1) in [Cell(0), Cell(1)])
trail = Trail([Cell(1, 2)])
for word in ("zebra", "apple", "mango", "kiwi"):
    trail.marks[word] = 1
print(list(trail.marks), astuple(Point(1, 2)), list(asdict(Point(1, 2)).items()))
print(asdict(trail)["cells"] == [{"column": 2, "row": 1}], astuple(trail)[0])
attempt(lambda: Point())
attempt(lambda: Point(1, z=2))
attempt(lambda: Hero(1, 2, [], 3, 4))
attempt(lambda: hash(a))
attempt(lambda: Point(1) < Point(2))
attempt(lambda: setattr(Cell(1), "row", 2))
attempt(lambda: delattr(Cell(1), "row"))

@attempt
def shared_default():
    @dataclass
    class Bad:
        items: list = []

@attempt
def default_first():
    @dataclass
    class Bad:
        a: int = 0
        b: int


@dataclass(frozen=True)
class Cell:
    column: int
    row: int = 0
    floor_of_the_tower: int = 1


cells = {Cell(n, n % 3): n for n in range(20)}
print(cells[Cell(row=1, column=4)], Cell(4) in cells, Cell.__match_args__, Cell(1, floor_of_the_tower=2))
for wrong in (lambda: Cell(), lambda: Cell(1, column=2), lambda: Cell(1, 2, 3, 4), lambda: Cell(1, z=0)):
    attempt(wrong)
