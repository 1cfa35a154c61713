"""The bundled games, with the replays and stretches that each supplies in tests/games/<name>/."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from statistics import median_low

from pillbox_emulator import paths
from pillbox_emulator.replay import Replay
from pillbox_tools.check.session import Session, Subject
from pillbox_tools.profiling.results import FrameCost
from pillbox_tools.rom import load_game

WORST_FRAME_PERCENT = 50


@dataclass(frozen=True)
class Game:
    name: str

    def subject(self) -> Subject:
        return Subject(load_game(paths.GAMES / self.name))

    def replay(self, name: str) -> Replay:
        return Replay.load(Path(__file__).parents[1] / "games" / self.name / f"{name}.replay")

    @property
    def hardest(self) -> range:
        """The frames of hardest.replay that are spent on the hardest level."""
        frames: range = importlib.import_module(f"tests.games.{self.name}.scenes").HARDEST
        return frames

    @property
    def demo(self) -> tuple[range, ...]:
        """The frames of demo.replay that the README shows."""
        frames: tuple[range, ...] = importlib.import_module(f"tests.games.{self.name}.scenes").DEMO
        return frames


GAMES = [Game(file.parent.name) for file in sorted(paths.GAMES.glob("*/rom.toml"))]


def worst_frame(session: Session) -> FrameCost:
    """Leaving out those that use the card."""
    return max((cost for cost in session.costs if not cost.used_card), key=lambda cost: cost.ns)


def typical_allocation(session: Session, frames: range) -> int:
    return median_low(session.costs[frame].allocated_bytes for frame in frames)
