from itertools import pairwise
from statistics import mean

import pytest

from tests.support import bouncing
from tests.support.budgets import probe_rom

GAME = """
draws = 0
{start}
def update():
    {update}
def draw():
    global draws
    draws += 1
    {draw}
"""
TUPLES = "for n in range(60): made = (n, n, n)"
FLOATS = "for n in range(150): made = n * 0.5 + 1.0"
NO_COLLECTOR = """
from firmware.collector import Collector
Collector.tidy = lambda self: None
"""


def play(power_on, board, update, frames, start="", draw=""):
    """The instructions of each frame, and how many draws were dropped."""
    rom = probe_rom(GAME.format(start=start, update=update, draw=draw))
    console = power_on(rom, core="chip", board=board).boot()
    totals = [console.core.usage().instructions]
    for _ in range(frames):
        console.step(0, 1, "auto")
        totals.append(console.core.usage().instructions)
    draws = int(console.core.evaluate("import main; print(main.draws)"))
    return [after - before for before, after in pairwise(totals)], frames - draws


def test_objects_of_several_blocks_stay_cheap_to_make(power_on, board):
    managed, dropped = play(power_on, board, TUPLES, 120)
    left_alone, _ = play(power_on, board, TUPLES, 30, NO_COLLECTOR)
    assert dropped == 0
    assert mean(managed) / 60 < 5000
    assert left_alone[-1] / 60 > 15_000, "the trap has gone, and the collector can be simpler"


@pytest.mark.parametrize("start", ["", "kept = [[n] * 8 for n in range(500)]"])
def test_a_game_with_time_to_spare_drops_no_draw_for_its_garbage(power_on, board, start):
    costs, dropped = play(power_on, board, FLOATS, 200, start)
    stalls = [frame for frame, cost in enumerate(costs) if cost > 1_000_000]
    assert len(stalls) >= 3, "nothing was collected"
    assert min(later - earlier for earlier, later in pairwise(stalls)) >= 30
    assert dropped == 0


def test_a_busy_game_neither_slows_as_its_garbage_grows_nor_drops_a_draw_for_it(power_on):
    start = """
from time import sleep_us
def roomy(a=0, b=0, c=0, d=0, e=0, f=0, g=0, h=0, i=0, j=0, k=0):
    return bytes(3000), a + 0.5  # with so many locals, a call keeps them in the heap
"""
    costs, dropped = play(power_on, "blackpill", "roomy()", 200, start, draw="sleep_us(10_000)")
    stalls = [frame for frame, cost in enumerate(costs) if cost > 1_000_000]
    assert len(stalls) >= 2, "nothing was collected"
    # It is about 175,000 if the collector's own calls leave a gap from which each search starts.
    assert mean(costs[stalls[-2] + 1 : stalls[-1]]) < 145_000
    assert dropped == 0


def test_a_game_that_allocates_nothing_is_not_stalled(power_on):
    costs, _ = play(power_on, "blackpill", "for n in range(300): pass", 200)
    assert max(costs) < 400_000


def test_what_a_game_builds_does_not_riddle_the_heap(power_on):
    start = """
import random
things = [[random.uniform(0, 9) for _ in range(4)] for _ in range(1000)]
room = bytearray(60_000)
"""
    assert play(power_on, "h743", "pass", 1, start)[1] == 0


def test_230_objects_with_float_positions_keep_60_hz():
    assert bouncing.pace(bouncing.SDK, bouncing.GOAL).keeps_up
