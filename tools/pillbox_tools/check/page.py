"""Whether a game with `@compiled` code is light enough for the web page, which interprets it."""

from collections.abc import Iterator, Sequence
from statistics import fmean, median

from pillbox_tools.check.findings import Clause, Finding, Outcome, passed
from pillbox_tools.check.trial import Trial
from pillbox_tools.rom import machine_code

_FRAMES = 900  # at most, since bytecode may take several times as long to play
_STRETCH = 60
_MOST_PERCENT = 100  # pages are known to keep time on a slow device for games within this


def judge_page(trials: Sequence[Trial]) -> Iterator[Finding]:
    """Plays the run again as bytecode, up to an early busy stretch, if it has machine code."""
    trial = trials[0]
    rom = trial.game.rom
    if not any(outcome.size for outcome in machine_code.outcomes(rom)) or not trial.costs:
        return
    shares = [cost.budget_percent for cost in trial.costs[:_FRAMES]]
    starts = range(0, max(len(shares) - _STRETCH, 0) + 1, _STRETCH)
    first = max(starts, key=lambda at: median(shares[at : at + _STRETCH]))
    last = min(first + _STRETCH, len(shares)) - 1
    game = trial.game._replace(rom=machine_code.without(rom))
    plain = game.play("chip", trial.replay(last), undrawn=range(first))
    mean = round(fmean([cost.budget_percent for cost in plain.costs[first:]] or [0]))
    text = f"As bytecode, frames {first} to {last} take {mean}% of a frame on average."
    if plain.trouble:
        text = f"As bytecode, which is how the page runs it:\n{plain.trouble}"
    elif mean <= _MOST_PERCENT:
        yield passed(Clause.PAGE, text)
        return
    else:
        text += "\nThe page runs it so, and may be slow on a phone. Try `pillbox web` on one."
    yield Finding(Clause.PAGE, Outcome.NOTED, text)
