"""Whether a game with `@compiled` code is light enough for the web page, which interprets it."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from pillbox_tools.check.findings import Clause, Finding, Outcome, passed
from pillbox_tools.check.session import Session
from pillbox_tools.rom import machine_code

_FRAMES = 240
_MOST_PERCENT = 100  # pages are known to keep time on a slow device for games within this


def judge_page(sessions: Sequence[Session]) -> Iterator[Finding]:
    """Plays the start of the run again as bytecode, if the game has any machine code."""
    session = sessions[0]
    rom = session.subject.rom
    if not any(outcome.size for outcome in machine_code.outcomes(rom)) or not session.pictures:
        return
    replay = session.replay(min(_FRAMES, len(session.pictures)) - 1)
    plain = session.subject._replace(rom=machine_code.without(rom)).play("chip", replay)
    mean = round(fmean(cost.budget_percent for cost in plain.costs)) if plain.costs else 0
    text = f"As bytecode, its first {len(plain.costs):,} frames take {mean}% of a frame on average."
    if plain.trouble:
        text = f"As bytecode, which is how the page runs it:\n{plain.trouble}"
    elif mean <= _MOST_PERCENT:
        yield passed(Clause.PAGE, text)
        return
    else:
        text += "\nThe page runs it so, and may be slow on a phone. Try `pillbox web` on one."
    yield Finding(Clause.PAGE, Outcome.NOTED, text)
