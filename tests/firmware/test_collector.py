from itertools import pairwise
from statistics import mean

import pytest

from tests.support.budgets import probe_rom

GAME = """
draws = 0
{start}
def update():
    {update}
def draw():
    global draws
    draws += 1
"""
TUPLES = "for n in range(60): made = (n, n, n)"
FLOATS = "for n in range(150): made = n * 0.5 + 1.0"
NO_COLLECTOR = """
from firmware.collector import Collector
Collector.tidy = lambda self, spare_us: None
"""


def play(power_on, board, update, frames, start=""):
    """The instructions of each frame, and how many draws were dropped."""
    rom = probe_rom(GAME.format(start=start, update=update))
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
