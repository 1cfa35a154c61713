"""Plays random input on several boards at once, each on a processor of its own."""

import multiprocessing
import os
import signal
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.synchronize import Event

from pillbox_base.board import load_board
from pillbox_base.rom import Rom
from pillbox_emulator.replay import Replay
from pillbox_tools.check.mashing import mash
from pillbox_tools.check.trial import GameOnBoard, Trial

_cancelled: Event  # in a worker


def mash_on_each(
    rom: Rom, boards: Sequence[str], start: Replay, frames: int, confirm_leaks: bool
) -> list[list[Trial]]:
    """The trials of each board. Weighing is slow, so only the smallest heap is weighed."""
    smallest = min(boards, key=lambda board: load_board(board).chip["heap"])
    # Where workers are not forked, a game's select.py in this folder would be taken for Python's.
    os.environ["PYTHONSAFEPATH"] = "1"
    cancelled = multiprocessing.Event()
    with ProcessPoolExecutor(max(len(boards) - 1, 1), None, _start_worker, (cancelled,)) as pool:
        try:
            others = {
                board: pool.submit(_mash_in_worker, GameOnBoard(rom, board), start, frames)
                for board in boards
                if board != smallest
            }
            game = GameOnBoard(rom, smallest)
            own = mash(game, "chip", start, frames, confirm_leaks=confirm_leaks, then_quit=True)
            return [others[board].result() if board in others else own for board in boards]
        finally:
            cancelled.set()


def _start_worker(cancelled: Event) -> None:
    global _cancelled
    _cancelled = cancelled
    signal.signal(signal.SIGINT, lambda *_: cancelled.set())


def _mash_in_worker(game: GameOnBoard, start: Replay, frames: int) -> list[Trial]:
    return mash(
        game, "chip", start, frames, weigh=False, then_quit=True, cancelled=_cancelled.is_set
    )
