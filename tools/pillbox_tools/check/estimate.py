"""A short run on the slower board, and what it cost in a line or two."""

from dataclasses import replace
from typing import NamedTuple

from pillbox_base.rom import Rom
from pillbox_emulator.cores.chip import build
from pillbox_emulator.replay import Replay
from pillbox_tools.check import memory, pace
from pillbox_tools.check.mashing import mash
from pillbox_tools.check.trial import GameOnBoard
from pillbox_tools.profiling.measure import DEFAULT_SEED
from pillbox_tools.rom.convert.source import HEAP_BYTES
from pillbox_tools.terminal import printable

_RANDOM_FRAMES = 300


class Estimate(NamedTuple):
    text: str
    is_warning: bool = True


def estimate(rom: Rom, given: Replay | None) -> Estimate:
    if not build.available():
        return Estimate("To see what the game would cost on the console, run `pillbox setup`.")
    start = given or Replay()
    if start.seed is None:
        start = replace(start, seed=DEFAULT_SEED)
    frames = start.length + _RANDOM_FRAMES
    trials = mash(GameOnBoard(rom), "chip", start, frames, confirm_leaks=False)
    if trouble := trials[-1].trouble:
        return Estimate(f"On the console: {printable(trouble)}")
    costs = [cost for trial in trials for cost in trial.costs]
    if not costs:
        return Estimate("On the console: it exits before it has shown a frame.")
    used = memory.most_used(trials) or 0
    heap = f"Heap: {used:,} of {HEAP_BYTES:,} bytes."
    if (finding := pace.judge_pace([trials])).failed:
        advice = finding.text.rpartition("\n")[2]
        return Estimate(f"On the console, too slow. {advice} {heap}")
    return Estimate(f"On the console: {pace.describe(costs)} {heap}", used > HEAP_BYTES)
