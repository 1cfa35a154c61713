"""The bundled games, with the replays and stretches that each supplies in its tests folder."""

import importlib
from dataclasses import dataclass
from pathlib import Path

from pillbox_emulator import paths
from pillbox_emulator.console import CoreName, Draw
from pillbox_emulator.replay import Replay
from pillbox_emulator.system.board import DEFAULT_BOARD
from pillbox_tools.check.session import Session, Subject
from pillbox_tools.profiling.results import FrameCost
from pillbox_tools.rom import load_game


@dataclass(frozen=True)
class Game:
    name: str

    def subject(self, board: str = DEFAULT_BOARD) -> Subject:
        return Subject(load_game(paths.GAMES / self.name), board)

    @property
    def tests(self) -> Path:
        return paths.GAMES / self.name / "tests"

    def replay(self, name: str) -> Replay:
        return Replay.load(self.tests / f"{name}.replay")

    def play_hardest(self, core: CoreName, board: str, frames: range | None = None) -> Session:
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
        frames: range = importlib.import_module(f"games.{self.name}.tests.scenes").HARDEST
        return frames

    @property
    def tested(self) -> range:
        """Those, or earlier ones if they take long to reach: its own tests then stage the worst."""
        scenes = importlib.import_module(f"games.{self.name}.tests.scenes")
        return getattr(scenes, "TESTED", self.hardest)

    @property
    def demo(self) -> tuple[range, ...]:
        """The frames of demo.replay that the README shows."""
        frames: tuple[range, ...] = importlib.import_module(f"games.{self.name}.tests.scenes").DEMO
        return frames


GAMES = [Game(file.parent.name) for file in sorted(paths.GAMES.glob("*/rom.toml"))]


def worst_frame(session: Session) -> FrameCost:
    """Leaving out those that use the card."""
    return max((cost for cost in session.costs if not cost.used_card), key=lambda cost: cost.ns)


def dropped_draws(session: Session) -> list[int]:
    """Leaving out frames that use the card, and those that catch up after one."""
    dropped, excused = [], False
    for cost in session.costs:
        excused = cost.used_card or (excused and cost.dropped_draw)
        if cost.dropped_draw and not excused:
            dropped.append(cost.number)
    return dropped
