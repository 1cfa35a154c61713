"""What a check looks at, and what it says about each."""

from enum import Enum, StrEnum
from typing import NamedTuple

from PIL.Image import Image

from pillbox_base.board import DEFAULT_BOARD
from pillbox_emulator.replay import Replay


class Clause(StrEnum):
    BUILD = "Builds"
    HEAP = "Fits the heap"
    PACE = "Holds the frame rate"
    SURVIVAL = "Survives random input"
    SAVING = "Saves, and starts again from that"
    DRAW = "Changes nothing in draw()"
    CORES = "Same pixels on both cores"
    PAGE = "Light enough for the web page"


class Outcome(Enum):
    PASSED = "ok"
    FAILED = "FAIL"
    SKIPPED = "skip"
    NOTED = "note"  # it is fit for the console all the same


class Finding(NamedTuple):
    clause: Clause
    outcome: Outcome
    text: str
    replay: Replay | None = None  # from power-on up to the failure
    board: str = DEFAULT_BOARD  # on which the replay shows it
    picture: Image | None = None

    @property
    def failed(self) -> bool:
        return self.outcome is Outcome.FAILED


def passed(clause: Clause, text: str) -> Finding:
    return Finding(clause, Outcome.PASSED, text)


def failed(clause: Clause, text: str, replay: Replay | None, board: str = DEFAULT_BOARD) -> Finding:
    return Finding(clause, Outcome.FAILED, text, replay, board)


def skipped(clause: Clause, text: str = "It did not run for long enough to tell.") -> Finding:
    return Finding(clause, Outcome.SKIPPED, text)
