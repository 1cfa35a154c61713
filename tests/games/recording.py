"""What the games' `record.py` scripts share."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TypeVar

from pillbox_tools.testing import Playtest
from tests.support.catalog import Game

LOOK_FRAMES = 60  # at a title or an end screen
HARDEST_FRAMES = 600

T = TypeVar("T")


def first_success(attempt: Callable[[int], T | None]) -> T:
    """Try seeds from 1 up, until `attempt` gives a result."""
    return next(filter(None, map(attempt, count(1))))


def keep(console: Playtest, name: str) -> None:
    """Save the input so far as one of the game's replays."""
    console.replay.rom = None  # so that it stays good through changes to the art or the SDK
    console.replay.save(Path(console.rom.source_folder, "tests", f"{name}.replay"))


def write_scenes(game: str, hardest: range, demo: tuple[range, ...]) -> None:
    Game(game).tests.joinpath("scenes.py").write_text(
        '"""Stretches of the replays, in frames. Written by record.py."""\n\n'
        f"HARDEST = {hardest}\nDEMO = {demo}\n",
        encoding="utf-8",
    )
