"""Instruction counts on the chip core, which repeat exactly."""

from itertools import pairwise

from pillbox_base.board import load_board
from pillbox_emulator.console import run_script
from tests.sdk.stdlib.running import translated

TURNS = 100
OURS = """
import math, random
from dataclasses import dataclass
from enum import Enum
@dataclass
class Point:
    x: int
    y: int = 0
class State(Enum):
    OVER = 2
state = None
"""
BUILT_IN_OR_WRITTEN_OUT = """
import urandom as random
math = __import__("math")
class Point:
    def __init__(self, x, y=0):
        self.x = x
        self.y = y
class State:
    OVER = 2
state = 1
"""


def costs(setup, statements):
    """Instructions for each turn of each statement, as the builder adapts it."""
    count = f"machine.mem32[{load_board().chip['mailbox'] + 4 * 19}] = 1"
    script = f"import gc, machine\n{setup}\n"
    for statement in ["pass", *statements]:
        script += f"def run():\n for _ in range({TURNS}): {statement}\n"
        script += f"gc.collect(); {count}; run(); {count}\n"
    marks = [mark.instructions for mark in run_script(translated(script)[0], "chip")[1].marks]
    idle, *spent = [after - before for before, after in pairwise(marks)][::2]
    return [(each - idle) / TURNS for each in spent]


def test_the_distance_between_two_points_costs_little_more_than_its_formula():
    formula = "x = p[0] - q[0]; y = p[1] - q[1]; math.sqrt(x * x + y * y)"
    ours, written_out = costs(
        "import math\np, q = (1.5, 2.5), (4.0, 6.0)", ["math.dist(p, q)", formula]
    )
    assert ours < 1.5 * written_out


def test_ours_cost_what_the_built_in_and_the_written_out_do():
    most = {"math.sin(1)": 1.05, "random.randint(1, 1)": 1.05, "state == State.OVER": 1}
    most["Point(1)"] = 1.2  # its class holds more names to look through
    ours, theirs = costs(OURS, most), costs(BUILT_IN_OR_WRITTEN_OUT, most)
    for use, our_cost, their_cost in zip(most, ours, theirs, strict=True):
        assert 0 < our_cost < their_cost * most[use], use
