"""What the dicts and sets of a game cost, in instructions on the U585's chip core."""

from itertools import pairwise
from typing import NamedTuple

from tests.sdk.stdlib.running import translated
from tests.support import compiled

TARGET = 1500
KEYS = {
    "ints": "n * 8",
    "strings": "'key%d' % n",
    "tuples": "(n % 40, n // 40)",
    "named tuples": "Point(n % 40, n // 40)",
    "named tuples with operators": "Vec(n % 40, n // 40)",
    "frozen dataclasses": "Cell(n % 40, n // 40)",
}
LOOK_UPS = {
    "d[key]": "for key in present: table[key]",
    "d.get(key)": "for key in present: table.get(key)",
    "key in d, absent": "for key in absent: key in table",
    "key in s": "for key in present: key in members",
    "defaultdict": "for key in present: grouped[key]",
}
CHANGE = "del, and store"
_USES = {
    "idle": "for key in present: pass",
    **LOOK_UPS,
    CHANGE: "for key in present: del table[key]; table[key] = 0",
}
_SETUP = """
import gc
from collections import defaultdict, namedtuple
from dataclasses import dataclass
from typing import NamedTuple
from pillbox import compiled
Point = namedtuple("Point", "x y")
class Vec(NamedTuple):
    x: int
    y: int
    def __neg__(self): return Vec(-self.x, -self.y)
@dataclass(frozen=True)
class Cell:
    x: int
    y: int
@compiled
def use(table: dict, members: set, grouped: dict, present: list, absent: list, mark):
    mark()
{uses}
def measure(key_for):
    table = {{key_for(n): 0 for n in range(1000)}}
    members, grouped = set(table), defaultdict(int, table)
    # These equal the keys inside, but are other objects.
    present, absent = [[key_for(n) for n in range(at, at + 1000, {step})] for at in (0, 1000)]
    gc.collect()
    use(table, members, grouped, present, absent, mark)
def main():
    for key_for in [{makers}]:
        measure(key_for)
"""


class Cost(NamedTuple):
    compiled: float
    bytecode: float


def costs(step: int = 1) -> dict[str, dict[str, Cost]]:
    """By the kind of key and the use: the mean for every `step`th of 1,000 keys."""
    script = _SETUP.format(
        uses="".join(f"    {use}\n    mark()\n" for use in _USES.values()),
        makers=", ".join(f"lambda n: {key}" for key in KEYS.values()),
        step=step,
    )
    result = compiled.compare(translated(script)[0])
    assert result.machine_code == result.bytecode == "", result
    assert not any(outcome.reason for outcome in result.outcomes)
    marks, turns, means = iter(result.instructions), len(range(0, 1000, step)), []
    for _ in range(2 * len(KEYS)):
        idle, *spent = [b - a for a, b in pairwise([next(marks) for _ in range(len(_USES) + 1)])]
        means.append([(each - idle) / turns for each in spent])
    return {
        keys: dict(zip([*LOOK_UPS, CHANGE], map(Cost, ours, theirs), strict=True))
        for keys, ours, theirs in zip(KEYS, means, means[len(KEYS) :], strict=False)
    }
