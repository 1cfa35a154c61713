"""The firmware's budgets. Those of speed are set for the slower board, and shown for both."""

from collections.abc import Iterator

from benchmarks.report import Row
from pillbox_base.board import board_names
from pillbox_tools.rom import bundled_games
from tests.support import budgets
from tests.support.budgets import FRAME_INSTRUCTIONS, FRAME_PERCENT, LAUNCH_MS, LAUNCHER_MS


def rows() -> Iterator[Row]:
    for board in board_names():
        for row in (*_heap(board), *_frames(board), *_launches(board)):
            yield row._replace(what=f"{board}: {row.what}")


def _heap(board: str) -> Iterator[Row]:
    for whole_sdk, loaded, target in (
        (False, "the SDK's core", budgets.HEAP_BYTES),
        (True, "the whole SDK", budgets.WHOLE_SDK_HEAP_BYTES),
    ):
        free, largest = budgets.heap(board, whole_sdk)
        measured = f"{free:,}; {largest:,} in one piece"
        what = f"heap for a game, with {loaded} loaded and a save made, bytes"
        yield Row(what, measured, f"{target:,}", free >= target)


def _frames(board: str) -> Iterator[Row]:
    for fps, update_us in ((60, 0), (60, 14_000), (30, 0), (30, 30_000)):
        rate, _ = budgets.frame_rate(board, update_us, fps)
        met = abs(rate / fps - 1) <= budgets.RATE_TOLERANCE
        yield Row(f"frames a second, updates of {update_us:,} us", f"{rate:.3f}", f"{fps}", met)
    for has_jack, most in (False, FRAME_PERCENT), (True, budgets.JACK_FRAME_PERCENT):
        work = budgets.frame_work(board, has_jack=has_jack)
        worst = budgets.frame_work(board, period=4, has_jack=has_jack).worst_percent
        for what, percent in (("mean", work.mean_percent), ("worst", worst)):
            sound = "four voices" if has_jack else "no jack"
            what = f"the firmware's {what} frame, with {sound}, bus included"
            yield Row(what, f"{percent:.1f}%", f"{most}%", percent <= most)
    allocated = work.allocated_bytes
    yield Row("its allocation in 120 frames, bytes", str(allocated), "0", allocated == 0)
    count = budgets.collecting_frame(board)
    what = "a small game's frame with a collection, instructions"
    yield Row(what, f"{count:,}", f"{FRAME_INSTRUCTIONS:,}", count <= FRAME_INSTRUCTIONS)


def _launches(board: str) -> Iterator[Row]:
    for game in bundled_games():
        launcher, launch = budgets.start_times(board, game)
        what = f"power-on to launcher, at {game.file_name} among 200 ROMs"
        yield Row(what, f"{launcher:.0f} ms", f"{LAUNCHER_MS:,} ms", launcher <= LAUNCHER_MS)
        for among, time in ((200, launch), (5, budgets.start_times(board, game, 5)[1])):
            what = f"press to its first frame, among {among}"
            yield Row(what, f"{time:.0f} ms", f"{LAUNCH_MS} ms", time <= LAUNCH_MS)
    sizes = len(set(budgets.heaps_after_launches(board, 200)))
    yield Row("different heap sizes in 200 launches", str(sizes), "1", sizes == 1)
