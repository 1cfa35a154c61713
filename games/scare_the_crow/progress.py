"""What is kept on the card: the records, and the run in progress."""

from typing import Any

import tuning
from pillbox import saved
from run import Run

# A run is saved under these names. Raise FORMAT when they change, and convert in `resume`.
FORMAT = 2
FIELDS = (
    "difficulty letter_clock word_clock lives hints potions charms shuffle luck score dealt solved "
    "guesses misses frames cursor earlier_best word shown wrong draft finds hit_points letter_time "
    "word_time charm_time prize"
)
# Format 1 was a list of these values.
FIELDS_1 = (
    "charm_time charms cursor dealt difficulty draft earlier_best finds frames guesses hints "
    "hit_points letter letter_clock letter_time lives luck misses potions prize score shown "
    "shuffle solved whole word word_clock word_time wrong"
)


def records() -> list[int]:
    """The best score at each difficulty."""
    return saved.get("records", [0] * len(tuning.DIFFICULTIES))


def store(run: Run) -> bool:
    """Save the run as it stands, and return whether it reached the card.

    A record that it holds follows its score, which falls when a hint is bought.
    """
    scores = records()
    scores[run.difficulty] = max(run.score, run.earlier_best)
    fields = {name: getattr(run, name) for name in FIELDS.split()}
    return saved.put(
        format=FORMAT, run=None if run.over() else fields, records=scores, best=max(scores)
    )


def resume() -> Run | None:
    stored: Any = saved.get("run", None)
    version = saved.get("format", 0)
    if not stored or version not in (1, FORMAT):
        return None
    run = Run(0, letter_clock=False, word_clock=False)
    old_order = FIELDS_1.split()
    for name in FIELDS.split():
        setattr(run, name, stored[old_order.index(name) if version == 1 else name])
    record = records()[run.difficulty]
    if record > run.score:  # an older save may hold the run's peak, which stands
        run.earlier_best = record
    return run


def begin(difficulty: int, letter_clock: bool, word_clock: bool) -> Run:
    """A new run, yet to be dealt a word. The score of one that it replaces still counts."""
    if abandoned := resume():
        store(abandoned)
    run = Run(difficulty, letter_clock, word_clock)
    run.earlier_best = records()[difficulty]
    return run
