"""What is kept on the card: the records, and the run in progress."""

import gc

from micropython import const

import tuning
from pillbox import saved
from run import Run

# A run is saved as its attributes' values in the order of their names, since the names themselves
# would make a save too large for a crowded heap. So raise this when those names change.
_FORMAT = const(1)


def records() -> "list[int]":
    """The best score at each difficulty."""
    return saved.get("records", [0] * len(tuning.DIFFICULTIES))


def keep(run: Run) -> bool:
    """Save the run as it stands, and return whether it reached the card."""
    gc.collect()  # so that the save's buffers do not split what is free
    values = None if run.over() else [getattr(run, name) for name in sorted(run.__dict__)]
    stored = saved.put(format=_FORMAT, run=values)
    gc.collect()  # now, while the game has stopped for the card anyway
    return stored


def record(run: Run) -> None:
    scores = records()
    if run.score > scores[run.difficulty]:
        scores[run.difficulty] = run.score
        saved.put(records=scores, best=max(run.score, saved.best()))


def resume() -> "Run | None":
    values: list[object] | None = saved.get("run", None)
    if not values or saved.get("format", 0) != _FORMAT:
        return None
    run = Run(0, False, False)
    for name, value in zip(sorted(run.__dict__), values):
        setattr(run, name, value)
    return run


def begin(difficulty: int, letter_clock: bool, word_clock: bool) -> Run:
    """A new run. The score of one that it replaces still counts."""
    abandoned = resume()
    if abandoned:
        record(abandoned)
    run = Run(difficulty, letter_clock, word_clock)
    run.earlier_best = records()[difficulty]
    return run
