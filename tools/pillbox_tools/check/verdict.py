"""Puts a game through every clause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pillbox_base.board import board_names
from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator.replay import Replay
from pillbox_tools.check import memory, purity
from pillbox_tools.check.boards import mash_on_each
from pillbox_tools.check.cores import has_doubles, judge_cores
from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.pace import judge_pace
from pillbox_tools.check.page import judge_page
from pillbox_tools.check.saving import judge_saving
from pillbox_tools.check.trial import Trial
from pillbox_tools.profiling.measure import DEFAULT_SEED
from pillbox_tools.rom.thumby import is_thumby_rom

RANDOM_FRAMES = 3600


def check_game(
    rom: Rom,
    given: Replay | None = None,
    frames: int | None = None,
    seed: int | None = None,
    trust: bool = False,
    boards: Sequence[str] = (),
) -> Iterator[Finding]:
    """The clauses after the build. Only a project folder, or with `trust`, meets the host core."""
    if is_thumby_rom(rom.data):
        raise PillboxError(f"{rom.file_name} is a Thumby game, and the checks are for Pillbox's.")
    given = given or Replay()
    runs = mash_on_each(
        rom,
        boards or board_names(),
        replace(given, seed=given.choose_seed(seed, DEFAULT_SEED)),
        frames or given.length + RANDOM_FRAMES,
        confirm_leaks=frames is None,
    )
    yield memory.judge_heap([trial for trials in runs for trial in trials])
    yield judge_pace(runs)
    yield judge_survival(runs)
    yield judge_saving(runs)
    played = [trials for trials in runs if any(trial.pictures for trial in trials)]
    if not played:
        yield skipped(Clause.DRAW)
        yield skipped(Clause.CORES)
        return
    trials = max(played, key=lambda trials: has_doubles(trials[0].game.board))
    if trust or rom.source_folder is not None:
        yield purity.judge_by_state(trials)
        yield judge_cores(trials)
    else:
        yield purity.judge_by_pictures(trials)
        reason = "On the host core a ROM can reach your files. If you trust it, add --trust."
        yield skipped(Clause.CORES, reason)
    yield from judge_page(played[0])


def judge_survival(runs: Sequence[Sequence[Trial]]) -> Finding:
    """`runs` has the trials of each board."""
    lines = []
    for trials in runs:
        last, board = trials[-1], trials[-1].game.board
        if last.trouble and not last.out_of_memory:
            return failed(Clause.SURVIVAL, last.trouble, last.replay(), board)
        for trial in trials:
            if leak := memory.leak(trial):
                return failed(Clause.SURVIVAL, leak, trial.replay(), board)
        frames = sum(len(trial.pictures) for trial in trials)
        if not frames and not last.out_of_memory:
            text = "It exits before it has shown a frame."
            return failed(Clause.SURVIVAL, text, last.replay(), board)
        line = f"{board}: no crash, hang or leak in {frames:,} frames."
        if exits := sum(trial.exited for trial in trials):
            line += f" Exits to the launcher: {exits}."
        if last.cut_short:
            line += f" The run was cut short, because {last.cut_short}."
        lines.append(line)
    if any(trials[-1].out_of_memory for trials in runs):
        return skipped(Clause.SURVIVAL, "The run was cut short, because it ran out of memory.")
    return passed(Clause.SURVIVAL, "\n".join(lines))
