"""The bundled games and the examples, with the replays and stretches in their tests folders."""

import runpy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from pillbox_base import paths
from pillbox_base.board import DEFAULT_BOARD
from pillbox_emulator.console import CoreName, Draw
from pillbox_emulator.replay import Replay
from pillbox_tools.check.trial import GameOnBoard, Trial
from pillbox_tools.profiling.results import FrameCost
from pillbox_tools.rom import load_game
from pillbox_tools.rom.new_project import STARTER, example_folders


@dataclass(frozen=True)
class Game:
    name: str

    @property
    def folder(self) -> Path:
        return example_folders().get(self.name, paths.GAMES / self.name)

    def subject(self, board: str = DEFAULT_BOARD) -> GameOnBoard:
        return GameOnBoard(load_game(self.folder), board)

    @property
    def tests(self) -> Path:
        return self.folder / "tests"

    def replay(self, name: str) -> Replay:
        return Replay.load(self.tests / f"{name}.replay")

    def play_hardest(self, core: CoreName, board: str, frames: range | None = None) -> Trial:
        """Late frames drop their draws, as on a board. Nothing is drawn before `frames`."""
        replay = self.replay("hardest")
        frames = frames or range(replay.length)
        with self.subject(board).start(core, replay, weigh=not frames.start) as session:
            while session.running and session.frames < frames.stop:
                draw: Draw = "auto" if session.frames in frames else "never"
                session.step(replay.buttons_at(session.frames), draw)
        return session

    @property
    def hardest(self) -> range:
        """The frames of hardest.replay that are spent on the hardest level."""
        frames: range = self._scenes()["HARDEST"]
        return frames

    @property
    def demo(self) -> tuple[range, ...]:
        """The frames of demo.replay that the README shows."""
        frames: tuple[range, ...] = self._scenes()["DEMO"]
        return frames

    def _scenes(self) -> dict[str, Any]:
        return runpy.run_path(str(self.tests / "scenes.py"))


GAMES = [Game(file.parent.name) for file in sorted(paths.GAMES.glob("*/rom.toml"))]
EXAMPLES = [Game(name) for name in example_folders() if name != STARTER]


def worst_frame(session: Trial) -> FrameCost:
    """Leaving out those that use the card."""
    return max((cost for cost in session.costs if not cost.used_card), key=lambda cost: cost.ns)


def dropped_draws(session: Trial) -> list[int]:
    """Leaving out frames that use the card, and those that catch up after one."""
    dropped, excused = [], False
    for cost in session.costs:
        excused = cost.used_card or (excused and cost.dropped_draw)
        if cost.dropped_draw and not excused:
            dropped.append(cost.number)
    return dropped


def slow_but_for(name: str, games: list[Game]) -> list[Any]:
    """Parameters for a long test: `make test` takes this game, and `make slow` the others."""
    return [
        pytest.param(game, id=game.name, marks=[] if game.name == name else pytest.mark.slow)
        for game in games
    ]
