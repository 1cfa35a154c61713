"""What the command line asked of one run."""

from dataclasses import dataclass
from pathlib import Path

from pillbox_base.board import load_board
from pillbox_emulator.console import CoreName
from pillbox_emulator.replay import Replay


@dataclass(frozen=True, kw_only=True)
class Options:
    game: str | None = None
    core: CoreName | None = None
    board: str
    panel: str
    card: Path | None = None
    seed: int | None = None
    input: Path | None = None
    script: Replay | None = None  # what `input` holds
    record: Path | None = None
    watch: bool = False
    headless: bool = False
    frames: int | None = None
    screenshot: Path | None = None
    gif: Path | None = None
    wav: Path | None = None
    buzzer: bool = False

    @property
    def is_heard(self) -> bool:
        return not self.headless or self.wav is not None

    @property
    def plays_jack(self) -> bool:
        """Or else the buzzer."""
        return not self.buzzer and bool(load_board(self.board).wiring.get("jack"))
