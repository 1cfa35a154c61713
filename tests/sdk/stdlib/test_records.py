"""Dataclasses, named tuples and enumerations where they meet machine code and the SDK."""

from pillbox_tools.rom.language import carried
from tests.sdk.stdlib.running import on_console, on_cpython, translated
from tests.support import compiled

RECORDS = """
import gc
from collections import namedtuple
from dataclasses import dataclass, replace

@dataclass(frozen=True)
class Cell:
    name: str
    parts: tuple = ()

@dataclass
class Box:
    width: float
    label: str = ""
    def __post_init__(self):
        self.label += "%.1f" % self.width

collect_after = getattr(gc, "threshold", lambda size: None)
collect_after(1)
Item = namedtuple("Item", "name cost", defaults=[[1]])
cells = {Cell("c%d" % n, parts=(n, "p%d" % n)): Item("i%d" % n) for n in range(6)}
print(cells[replace(Cell("c4"), parts=(4, "p4"))]._replace(name="x" * 3), cells)
print(Box(1.5) == Box(label="", width=1.5), Box(2.5, "w" * 2))
collect_after(-1)
"""
COMPILED = """
from enum import IntEnum
from pillbox import compiled

class Rank(IntEnum):
    LOW = 0
    HIGH = 2

@compiled
def rank(whole: int, number: int | float, real: float, member, limit):
    print(whole + 1, number * 2, real / 4, limit < member, limit >= number, max(member, 0) + 0)

@compiled
def count(words: list, known: dict, wanted: set) -> dict:
    lengths = {word: len(word) for word in words if word not in known}
    print(sorted(set(len(word) for word in words) & wanted), sorted({n for n in wanted}))
    return {"z": 0, **lengths, "a": dict((word, 0) for word in words)}

def main():
    rank(Rank.HIGH, Rank.HIGH, Rank.HIGH, Rank.HIGH, 1)
    print(count(["yy", "b", "x"], {"x": 0}, {1, 5}))
"""
DRAWING = """
from enum import IntEnum
from pillbox import buttons, screen

class N(IntEnum):
    ONE = 1
    FIVE = 5
    NINE = 9

def draw():
    one, five, nine = {numbers}
    screen.pixel(five, one, one)
    screen.line(one, nine, nine, five)
    screen.fill_rect(nine, nine, five, five, one)
    screen.circle(nine * 4, nine, five)
    screen.text(nine, nine * 6, five)
    screen.pixel(7, 20, not buttons.held(one))

def update(): pass
"""


def test_records_survive_a_collection_at_each_allocation(board):
    assert on_console([translated(RECORDS)[0]], board) == [on_cpython(RECORDS)]


def test_compiled_code_takes_an_int_enums_member_and_makes_dicts_and_sets():
    text = translated(COMPILED)[0]
    helpers = carried.imported_by(text)
    result = compiled.compare(
        {name: carried.sources()[name] for name in helpers} | {"subject": text}
    )
    assert [outcome.reason for outcome in result.outcomes] == ["", ""]
    assert result.machine_code.splitlines() == [
        "3 4 0.5 True False 2",
        "[1] [1, 5]",
        "{'z': 0, 'yy': 2, 'b': 1, 'a': {'yy': 0, 'b': 0, 'x': 0}}",
    ]


def test_the_sdk_takes_an_int_enums_member_for_its_number(play):
    consoles = [play(DRAWING.format(numbers=each), core="chip") for each in ("N", "1, 5, 9")]
    for console in consoles:
        console.step(frames=2)
    assert consoles[0].output == ""
    assert consoles[0].picture() == consoles[1].picture()
