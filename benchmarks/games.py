"""Each bundled game: its cost on each board, both cores' speed, and long button-mashing."""

import time
from collections.abc import Iterator
from statistics import fmean

from benchmarks.report import Row
from pillbox_base.board import DEFAULT_BOARD, board_names
from pillbox_emulator.console import CoreName
from pillbox_emulator.replay import Replay
from pillbox_tools.check import memory
from pillbox_tools.check.cores import has_doubles, judge_cores
from pillbox_tools.check.mashing import mash
from pillbox_tools.check.trial import Trial
from pillbox_tools.check.verdict import judge_survival
from tests.support.catalog import GAMES, Game, dropped_draws, worst_frame

HOST_FRAMES_A_SECOND = 2000
CHIP_TIMES_REAL_TIME = 5
# Only the chip core can run out of heap, but it is the slower by far.
MASHED_FRAMES: dict[CoreName, int] = {"host": 100_000, "chip": 20_000}


def rows() -> Iterator[Row]:
    for game in GAMES:
        for board in board_names():
            for row in (*_hardest(game, board), *_mashed(game, "chip", board)):
                yield row._replace(what=f"{game.name}, {board}: {row.what}")
        for row in (*_speeds(game), *_mashed(game, "host")):
            yield row._replace(what=f"{game.name}: {row.what}")


def _hardest(game: Game, board: str) -> Iterator[Row]:
    chip = game.play_hardest("chip", board)
    if chip.trouble:
        yield Row("hardest replay", chip.trouble, "plays to its end", False)
        return
    yield _dropped("hardest replay", [chip])
    mean = fmean(chip.costs[frame].budget_percent for frame in game.hardest)
    yield Row("mean frame, hardest level", f"{mean:.0f}%")
    yield Row("most heap in use", f"{memory.most_used([chip]):,} bytes")
    if has_doubles(board):
        cores = judge_cores([chip])
        yield Row("pixels on both cores", cores.text.splitlines()[0], "the same", not cores.failed)


def _dropped(what: str, sessions: list[Trial]) -> Row:
    dropped = sum(len(dropped_draws(session)) for session in sessions)
    frames = sum(session.frames for session in sessions)
    worst = max(worst_frame(session).budget_percent for session in sessions if session.costs)
    measured = f"{dropped} of {frames:,}; the worst frame takes {worst:.0f}%"
    return Row(f"{what}: draws dropped, card aside", measured, "0", not dropped)


def _speeds(game: Game) -> Iterator[Row]:
    host = _frames_a_second(game, "host")
    yield Row(
        "host core",
        f"{host:,.0f} frames a second",
        f"{HOST_FRAMES_A_SECOND:,}",
        host >= HOST_FRAMES_A_SECOND,
    )
    times = _frames_a_second(game, "chip") / 60
    yield Row(
        "chip core",
        f"{times:.1f}x real time",
        f"{CHIP_TIMES_REAL_TIME}x",
        times >= CHIP_TIMES_REAL_TIME,
    )


def _frames_a_second(game: Game, core: CoreName) -> float:
    """On the hardest level, with every frame drawn."""
    replay = game.replay("hardest")
    with replay.console(game.subject().rom, core=core) as console:
        for _ in replay.play(console, game.hardest.start):
            pass
        start = time.process_time()
        frames = sum(1 for _ in replay.play(console, game.hardest.stop))
        return frames / (time.process_time() - start)


def _mashed(game: Game, core: CoreName, board: str = DEFAULT_BOARD) -> Iterator[Row]:
    frames = MASHED_FRAMES[core]
    sessions = mash(game.subject(board), core, Replay(seed=1), frames)
    survival = judge_survival([sessions])
    played = sum(session.frames for session in sessions)
    met = played >= frames and not survival.failed and not sessions[-1].trouble
    yield Row(
        f"mashing, {core} core", sessions[-1].trouble or survival.text, f"{frames:,} frames", met
    )
    if core == "chip":
        yield _dropped("mashing", sessions)
        yield Row("most heap in use while mashing", f"{memory.most_used(sessions) or 0:,} bytes")
