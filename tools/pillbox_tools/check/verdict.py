"""Puts a game through every clause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pillbox_emulator.replay import Replay
from pillbox_tools.check import memory, purity
from pillbox_tools.check.cores import judge_cores
from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.mashing import mash
from pillbox_tools.check.pace import judge_pace
from pillbox_tools.check.session import Session, Subject
from pillbox_tools.profiling.measure import DEFAULT_SEED

RANDOM_FRAMES = 3600


def check_game(
    subject: Subject,
    given: Replay | None = None,
    frames: int | None = None,
    seed: int | None = None,
    trust: bool = False,
) -> Iterator[Finding]:
    """The clauses after the build. Only a project folder, or with `trust`, meets the host core."""
    given = given or Replay()
    seed = next(choice for choice in (seed, given.seed, DEFAULT_SEED) if choice is not None)
    sessions = mash(
        subject,
        "chip",
        replace(given, seed=seed),
        frames or given.length + RANDOM_FRAMES,
        confirm_leaks=frames is None,
    )
    yield memory.judge_heap(sessions)
    yield judge_pace(sessions)
    yield judge_survival(sessions)
    on_host = trust or subject.rom.source_folder is not None
    if not any(session.pictures for session in sessions):
        yield skipped(Clause.DRAW, "It did not run for long enough to tell.")
    elif on_host:
        yield purity.judge_by_state(subject, sessions)
    else:
        yield purity.judge_by_pictures(subject, sessions)
    if on_host:
        yield judge_cores(subject, sessions)
    else:
        reason = "On the host core a ROM can reach your files. If you trust it, add --trust."
        yield skipped(Clause.CORES, reason)


def judge_survival(sessions: Sequence[Session]) -> Finding:
    last = sessions[-1]
    if last.trouble and not last.out_of_memory:
        return failed(Clause.SURVIVAL, last.trouble, last.replay())
    for session in sessions:
        if leak := memory.leak(session):
            return failed(Clause.SURVIVAL, leak, session.replay())
    if last.out_of_memory:
        return skipped(Clause.SURVIVAL, "It ran out of memory first.")
    frames = sum(len(session.pictures) for session in sessions)
    if not frames:
        return failed(Clause.SURVIVAL, "It exits before it has shown a frame.", last.replay())
    text = f"No crash, hang or leak in {frames:,} frames."
    if exits := sum(session.exited for session in sessions):
        text += f" Exits to the launcher: {exits}."
    return passed(Clause.SURVIVAL, text)
