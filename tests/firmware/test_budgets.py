"""benchmarks/firmware.py has the figures."""

from pillbox_tools.rom import load_game
from tests.support import budgets


def test_a_game_has_320000_bytes_with_the_whole_sdk_loaded(board):
    free, largest = budgets.heap(board)
    assert free >= budgets.HEAP_BYTES
    assert largest >= free * 3 // 4


def test_the_mean_frame_with_music_and_a_new_picture_takes_a_tenth_and_no_heap():
    work = budgets.frame_work("blackpill")
    assert work.mean_percent <= budgets.FRAME_PERCENT
    assert work.allocated_bytes == 0


def test_the_largest_game_starts_in_time_among_200():
    launcher, launch = budgets.start_times("blackpill", load_game("scare_the_crow"))
    assert launcher <= budgets.LAUNCHER_MS
    assert launch <= budgets.LAUNCH_MS


def test_every_launch_leaves_the_same_heap(board):
    """200 take minutes on the chip core, so the benchmark does those."""
    heaps = budgets.heaps_after_launches(board, 5)
    assert heaps[0]
    assert heaps == [heaps[0]] * 5
