"""What is kept on the card: the records, and the run in progress."""

import gc

from micropython import const

import tuning
from pillbox import saved
from run import Run

_FORMAT = const(1)


def records() -> "list[int]":
    """The best score at each difficulty."""
    return saved.get("records", [0] * len(tuning.DIFFICULTIES))


def keep(run: Run) -> bool:
    """Save the run as it stands, and return whether it reached the card."""
    stored = saved.put(format=_FORMAT, run=None if run.over() else run.__dict__)
    gc.collect()  # now, while the game has stopped for the card anyway
    return stored


def record(run: Run) -> None:
    scores = records()
    if run.score > scores[run.difficulty]:
        scores[run.difficulty] = run.score
        saved.put(records=scores, best=max(run.score, saved.best()))


def resume() -> "Run | None":
    fields: dict[str, object] | None = saved.get("run", None)
    if not fields or saved.get("format", 0) != _FORMAT:
        return None
    run = Run(0, False, False)
    for name in fields:
        setattr(run, name, fields[name])
    return run


def begin(difficulty: int, letter_clock: bool, word_clock: bool) -> Run:
    """A new run. The score of one that it replaces still counts."""
    abandoned = resume()
    if abandoned:
        record(abandoned)
    run = Run(difficulty, letter_clock, word_clock)
    run.earlier_best = records()[difficulty]
    return run
