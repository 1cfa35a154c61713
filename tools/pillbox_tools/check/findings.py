"""What a check looks at, and what it says about each."""

from enum import Enum, StrEnum
from typing import NamedTuple

from PIL.Image import Image

from pillbox_emulator.replay import Replay


class Clause(StrEnum):
    BUILD = "Builds"
    HEAP = "Fits the heap"
    PACE = "Holds the frame rate"
    SURVIVAL = "Survives random input"
    DRAW = "Changes nothing in draw()"
    CORES = "Same pixels on both cores"


class Outcome(Enum):
    PASSED = "ok"
    FAILED = "FAIL"
    SKIPPED = "skip"


class Finding(NamedTuple):
    clause: Clause
    outcome: Outcome
    text: str
    replay: Replay | None = None  # from power-on up to the failure
    picture: Image | None = None

    @property
    def failed(self) -> bool:
        return self.outcome is Outcome.FAILED


def passed(clause: Clause, text: str) -> Finding:
    return Finding(clause, Outcome.PASSED, text)


def failed(clause: Clause, text: str, replay: Replay | None) -> Finding:
    return Finding(clause, Outcome.FAILED, text, replay)


def skipped(clause: Clause, text: str) -> Finding:
    return Finding(clause, Outcome.SKIPPED, text)
