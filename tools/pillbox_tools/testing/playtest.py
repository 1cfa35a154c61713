"""A game in a console, with everything that a test or a bot wants to do to it."""

import sys
import tempfile
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from pillbox_base.board import DEFAULT_BOARD, DEFAULT_PANEL
from pillbox_base.errors import ConsoleHung
from pillbox_base.rom import Rom
from pillbox_emulator import mailbox, saves
from pillbox_emulator.console import Console, CoreName
from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.hardware import Hardware
from pillbox_emulator.mailbox import Status
from pillbox_emulator.picture import Picture
from pillbox_emulator.recording.starting_saves import read_saves
from pillbox_emulator.replay import Replay
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.testing import screens
from pillbox_tools.testing.constants import Constants
from pillbox_tools.testing.remote import Remote, RemoteHeap
from pillbox_tools.tracebacks import HEADING, Tracebacks

if TYPE_CHECKING:
    from pillbox_emulator.recording.sound import Samples

__tracebackhide__ = True  # pytest shows the test and the game, and not what lies between

_CRASHED = int(Status.CRASHED)
_SHORTEST_TONE = 2 * MILLISECOND
_KEEP: Any = object()


class GameCrashed(AssertionError):
    """The game raised an error. The message is the console's traceback."""


class Note(NamedTuple):
    frame: int
    hz: int


class Playtest:
    """`game` is a project folder, a `.rom` or a bundled game's name. It boots on first use."""

    def __init__(
        self,
        game: str | Path | Rom,
        *,
        core: CoreName | None = None,
        seed: int = 1,
        save: object = None,
        board: str = DEFAULT_BOARD,
        panel: str = DEFAULT_PANEL,
        draw: bool = True,
        listening: bool = False,
        pictures: Path = Path("pictures"),
        update_pictures: bool = False,
    ) -> None:
        self.rom = game if isinstance(game, Rom) else load_game(game)
        # On the host core a ROM can reach this computer, so a .rom goes there only if asked.
        self.core: CoreName = core or ("host" if self.rom.source_folder else "chip")
        self.seed = seed
        self.draw = draw  # False skips draw() and the panel, for speed
        self.held = 0
        self.sounds: list[Note] = []  # each tone that the buzzer has begun
        self.replay = Replay()  # the input since power-on
        self._options: dict[str, Any] = {"board": board, "panel": panel, "listening": listening}
        self._pictures = pictures
        self._update_pictures = update_pictures
        self._save_name = read_manifest(self.rom.data)["save"]
        self._constants = Constants(self.rom)
        self._card = tempfile.TemporaryDirectory(prefix="pillbox-")
        self._printed: list[str] = []
        self._drawn = True
        self._running: Console | None = None
        if save is not None:
            self.restart(save=save)

    # Buttons and time

    def hold(self, buttons: int) -> None:
        """Put these buttons down, beside those already held. No frame runs."""
        self.held |= buttons

    def release(self, buttons: int = -1) -> None:
        """Let go of these buttons, or of all. No frame runs."""
        self.held &= ~buttons

    def press(self, buttons: int, frames: int = 1) -> None:
        """Hold the buttons for `frames`, then run one more frame without them."""
        self.hold(buttons)
        self.step(frames)
        self.release(buttons)
        self.step()

    def step(self, frames: int = 1, *, hold: int | None = None) -> None:
        """Run frames. With `hold`, exactly those buttons are down from now on."""
        if hold is not None:
            self.held = hold
        console = self._running or self.emulator
        registers, tones = console.hardware.mailbox, console.hardware.buzzer.changes
        for _ in range(frames):
            self._drawn = self.draw
            try:
                console.step(self.held, 1, "always" if self.draw else "never")
            except ConsoleHung as hang:
                raise hang.with_traceback(None) from None
            self.replay.append(self.held)
            if tones or registers[mailbox.STATUS] == _CRASHED:
                self._after_frame(console, console.frame - 1)

    def step_until(self, condition: Callable[[], object], limit: int = 3600) -> int:
        """Run until `condition()` is true, and return how many frames that took."""
        frames = 0
        while not condition():
            if frames == limit:
                raise AssertionError(f"The condition was still false after {limit} frames.")
            self.step()
            frames += 1
        return frames

    @property
    def frame(self) -> int:
        """How many frames have run since power-on."""
        return self.emulator.frame

    @property
    def fps(self) -> int:
        """How many of the coming frames make a second: 30 in a game that asks for it, else 60."""
        return self.emulator.fps

    @property
    def status(self) -> Status:
        return self.emulator.status

    @property
    def exited(self) -> bool:
        """Whether the game has ended, and the launcher is showing."""
        return self.status == Status.LAUNCHER

    # The game's state

    def module(self, name: str) -> Any:
        """A module of the game or the SDK, whose variables can be read, set and called."""
        core = self.emulator.core
        module = core.module(name) if self.core == "host" else self._heap.module(name)
        if module is None:
            reason = "the game has exited" if self.exited else "the game has not imported it"
            raise LookupError(f"The console has no module {name!r}: {reason}.")
        return module

    @property
    def game(self) -> Any:
        """The game's main.py."""
        return self.module("main")

    @property
    def scene(self) -> Any:
        """The module or object that is being updated and drawn."""
        return self.module("pillbox._runtime").current_scene()

    @property
    def scene_name(self) -> str:
        """The name of the scene's class, or of its module."""
        scene = self.scene
        kind = scene._remote_kind if isinstance(scene, Remote) else type(scene).__name__
        return str(getattr(scene, "__name__", kind))

    def evaluate(self, code: str) -> str:
        """Run statements on the console between frames, and return what they print."""
        if self.core == "chip":
            self._constants.check_code(code)
        return self.emulator.core.evaluate(code)

    @property
    def output(self) -> str:
        """All that the game has printed."""
        self.emulator.boot()
        return "".join(self._printed)

    # Screen and sound

    @property
    def screen(self) -> Picture:
        """What the panel shows. Its `ink(x, y)`, `art()` and `image()` look closer."""
        if not self._drawn:
            raise RuntimeError("Nothing is being drawn. Set `draw = True` and step a frame first.")
        return self.emulator.picture()

    def find(self, art: str) -> list[tuple[int, int]]:
        """The top left corner of each place where the screen shows this ASCII art."""
        return screens.find(self.screen, screens.parse_art(art))

    def shows_text(self, text: str) -> bool:
        """Whether this is on the screen in a built-in font, at scale 1 to 4, in ink or paper."""
        screen = self.screen
        return any(screens.find(screen, rows) for rows in screens.renderings(text))

    def assert_art(self, art: str, x: int = 0, y: int = 0) -> None:
        """`#` is ink, `.` is paper and `?` is either. (x, y) is the art's top left corner."""
        if difference := screens.difference(self.screen, screens.parse_art(art), x, y):
            raise AssertionError(difference)

    def assert_picture(self, name: str) -> None:
        """Compare the screen with `name`.png in the pictures folder."""
        file = self._pictures / f"{name.removesuffix('.png')}.png"
        difference = "There is no such picture."
        if file.exists():
            difference = screens.difference(self.screen, screens.read_reference(file), 0, 0)
        if difference and self._update_pictures:
            self.screenshot(file)
        elif difference:
            raise AssertionError(
                f"{file}: {difference}\nIf the screen is right, run pytest --pillbox-update."
            )

    def screenshot(self, file: str | Path, scale: int = 1) -> None:
        screens.save_png(self.screen, Path(file), scale)

    @property
    def tone(self) -> int:
        """What the buzzer is playing now, in Hz. 0 is silence."""
        return round(self.hardware.buzzer.tone.hz)

    def take_samples(self) -> "Samples":
        """What the jack has played since the last call: 22,050 samples a second, of 16 bits."""
        from pillbox_emulator.recording.sound import take_from_jack

        if not self._options["listening"]:
            raise RuntimeError("Nothing is listening. Give the console `listening=True`.")
        return take_from_jack(self.emulator)

    # The card and the power switch

    @property
    def save(self) -> Any:
        """What is on the card: `save`'s value and the fields of `saved`, in one dict, or None."""
        if self._running:
            self._running.core.sync_card()
        return saves.read_save(Path(self._card.name), self._save_name)

    def restart(self, *, save: object = _KEEP, seed: int | None = None) -> None:
        """Switch off and on again, keeping the card. `save` replaces the game's save first."""
        if self._running:
            self._running.close()
        self._running = None
        self.held = 0
        self.sounds.clear()
        if seed is not None:
            self.seed = seed
        if save is None:
            Path(self._card.name, saves.FOLDER, self._save_name).unlink(missing_ok=True)
        elif save is not _KEEP:
            saves.write_save(Path(self._card.name), self._save_name, save)

    @property
    def emulator(self) -> Console:
        """The console underneath, switched on."""
        if self._running is None:
            card = Path(self._card.name)
            self._running = Console(
                self.rom,
                core=self.core,
                seed=self.seed,
                card=card,
                output=self._print,
                **self._options,
            )
            self._heap = RemoteHeap(self._running.core, self._constants)
            self.replay = Replay.recording(self.rom, self.seed, read_saves(card))
            self._after_frame(self._running.boot(), 0)
            self._running.hardware.dac.take()  # the samples start with frame 0
        return self._running

    @property
    def hardware(self) -> Hardware:
        return self.emulator.hardware

    def close(self) -> None:
        self.restart()
        self._card.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        state = f"frame {self._running.frame}" if self._running else "off"
        return f"<{self.rom.file_name} on the {self.core} core, seed {self.seed}, {state}>"

    def _print(self, text: str) -> None:
        self._printed.append(text)
        sys.stdout.write(text)

    def _after_frame(self, console: Console, frame: int) -> None:
        """Note what a frame played, and fail if it crashed."""
        tones = console.hardware.buzzer.changes
        if tones:
            # Setting a pitch takes the timer through states too short to hear.
            lasting = [a for a, b in pairwise(tones) if b.start - a.start >= _SHORTEST_TONE]
            self.sounds += (Note(frame, round(t.hz)) for t in (*lasting, tones[-1]) if t.hz)
            tones.clear()
        if console.status == Status.CRASHED:
            printed = Tracebacks(self.rom).explain("".join(self._printed))
            _, heading, rest = printed.rpartition(HEADING)
            cause = getattr(console.core, "last_error", None)
            while cause and (calls := cause.__traceback__) and _is_the_loops(calls):
                cause.__traceback__ = calls.tb_next
            raise GameCrashed(f"The game crashed in frame {frame}:\n{heading}{rest}") from cause


def _is_the_loops(call: TracebackType) -> bool:
    """Whether this is the firmware or the SDK on its way to the game's code."""
    package = call.tb_frame.f_globals.get("__name__", "").partition(".")[0]
    return call.tb_next is not None and package in ("firmware", "pillbox")
