"""Each bundled game: its cost on the Black Pill, both cores' speed, and long button-mashing."""

import time
from collections.abc import Iterator
from statistics import fmean

from benchmarks.report import Row
from pillbox_emulator.console import CoreName
from pillbox_emulator.replay import Replay
from pillbox_tools.check import memory
from pillbox_tools.check.cores import judge_cores
from pillbox_tools.check.mashing import mash
from pillbox_tools.check.verdict import judge_survival
from tests.support.catalog import GAMES, WORST_FRAME_PERCENT, Game, typical_allocation, worst_frame

HOST_FRAMES_A_SECOND = 2000
CHIP_TIMES_REAL_TIME = 5
# Only the chip core can run out of heap, but it is the slower by far.
MASHED_FRAMES: dict[CoreName, int] = {"host": 100_000, "chip": 20_000}


def rows() -> Iterator[Row]:
    for game in GAMES:
        for row in (*_hardest(game), *_mashed(game)):
            yield row._replace(what=f"{game.name}: {row.what}")


def _hardest(game: Game) -> Iterator[Row]:
    subject, replay = game.subject(), game.replay("hardest")
    chip = subject.play("chip", replay, weigh=True)
    if chip.trouble:
        yield Row("hardest replay", chip.trouble, "plays to its end", False)
        return
    worst = worst_frame(chip)
    yield Row(
        f"worst of {chip.frames:,} frames, card aside",
        f"{worst.budget_percent:.1f}% (frame {worst.number:,})",
        f"{WORST_FRAME_PERCENT}%",
        worst.budget_percent <= WORST_FRAME_PERCENT,
    )
    mean = fmean(chip.costs[frame].budget_percent for frame in game.hardest)
    yield Row("mean frame, hardest level", f"{mean:.1f}%")
    allocated = typical_allocation(chip, game.hardest)
    yield Row("allocated in a typical frame", f"{allocated} bytes", "0", allocated == 0)
    yield Row("most heap in use", f"{memory.most_used([chip]):,} bytes")
    cores = judge_cores([chip])
    yield Row("pixels on both cores", cores.text.splitlines()[0], "the same", not cores.failed)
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


def _mashed(game: Game) -> Iterator[Row]:
    for seed, (core, frames) in enumerate(MASHED_FRAMES.items(), 1):
        sessions = mash(game.subject(), core, Replay(seed), frames)
        survival = judge_survival([sessions])
        played = sum(session.frames for session in sessions)
        met = played >= frames and not survival.failed and not sessions[-1].trouble
        yield Row(
            f"mashing, {core} core",
            sessions[-1].trouble or survival.text,
            f"{frames:,} frames",
            met,
        )
        if core == "chip":
            yield Row(
                "most heap in use while mashing", f"{memory.most_used(sessions) or 0:,} bytes"
            )
