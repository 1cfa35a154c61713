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
from pillbox_tools.check.session import Session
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
    yield memory.judge_heap([session for sessions in runs for session in sessions])
    yield judge_pace(runs)
    yield judge_survival(runs)
    yield judge_saving(runs)
    played = [sessions for sessions in runs if any(session.pictures for session in sessions)]
    if not played:
        yield skipped(Clause.DRAW)
        yield skipped(Clause.CORES)
        return
    sessions = max(played, key=lambda sessions: has_doubles(sessions[0].subject.board))
    if trust or rom.source_folder is not None:
        yield purity.judge_by_state(sessions)
        yield judge_cores(sessions)
    else:
        yield purity.judge_by_pictures(sessions)
        reason = "On the host core a ROM can reach your files. If you trust it, add --trust."
        yield skipped(Clause.CORES, reason)
    yield from judge_page(played[0])


def judge_survival(runs: Sequence[Sequence[Session]]) -> Finding:
    """`runs` has the sessions of each board."""
    lines = []
    for sessions in runs:
        last, board = sessions[-1], sessions[-1].subject.board
        if last.trouble and not last.out_of_memory:
            return failed(Clause.SURVIVAL, last.trouble, last.replay(), board)
        for session in sessions:
            if leak := memory.leak(session):
                return failed(Clause.SURVIVAL, leak, session.replay(), board)
        frames = sum(len(session.pictures) for session in sessions)
        if not frames and not last.out_of_memory:
            text = "It exits before it has shown a frame."
            return failed(Clause.SURVIVAL, text, last.replay(), board)
        line = f"{board}: no crash, hang or leak in {frames:,} frames."
        if exits := sum(session.exited for session in sessions):
            line += f" Exits to the launcher: {exits}."
        if last.cut_short:
            line += f" The run was cut short, because {last.cut_short}."
        lines.append(line)
    if any(sessions[-1].out_of_memory for sessions in runs):
        return skipped(Clause.SURVIVAL, "The run was cut short, because it ran out of memory.")
    return passed(Clause.SURVIVAL, "\n".join(lines))
