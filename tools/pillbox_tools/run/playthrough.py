"""A game, or the launcher and its games, from power-on: played, recorded, and able to go back.

One Console plays at a time, and all that it was booted with is noted, so that it can be run again
up to any frame. A new one is made at each return to the launcher, when a ROM on the card calls for
the other core, and when the launcher starts a game that another window has saved meanwhile.
Replays pass through here too, and so change consoles on the same frames.
"""

import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator import mailbox
from pillbox_emulator.console import Console, CoreName, Draw
from pillbox_emulator.devices import buttons
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.mailbox import Status
from pillbox_emulator.picture import Picture
from pillbox_emulator.recording.starting_saves import Saves, read_saves
from pillbox_emulator.replay import Replay
from pillbox_tools.rom import bundled_games
from pillbox_tools.run import cards
from pillbox_tools.run.card_slot import CardSlot
from pillbox_tools.run.catching_up import catch_up
from pillbox_tools.run.options import Options
from pillbox_tools.run.trust import Trust
from pillbox_tools.terminal import printable, show_output
from pillbox_tools.tracebacks import Printed

if TYPE_CHECKING:
    from pillbox_emulator.recording.sound import Recorder, Samples


class _NeedsNewConsole(Exception):
    def __init__(self, game: Rom) -> None:
        self.game = game


class CannotRewind(PillboxError):
    pass


class Played(NamedTuple):
    seconds: float  # of console time
    sound: "Samples | None"  # if the run is heard


@dataclass(frozen=True)
class _Start:
    """What a console is booted with."""

    game: Rom | None
    core: CoreName
    seed: int
    saves: Saves
    first_frame: int = 0
    held: int = 0
    registers: Sequence[int] = ()  # carried over, as they are by a soft reset


class Playthrough:
    def __init__(self, game: Rom | None, options: Options, trust: Trust) -> None:
        self.game = game
        self.options = options
        self.frame = 0
        self.saved_at = 0  # how many frames had run when the saves last changed
        self._trust = trust
        self._printed = Printed(game, show_output)
        self._is_catching_up = False
        self._recorder: Recorder | None = None
        self._is_in_mid_frame = False  # for good, once the console has hung or been aborted
        self._has_left_launcher = False
        self._console_cleanup = ExitStack()
        core = trust.core_for(game)
        with ExitStack() as cleanup:
            self._card = CardSlot(game, options, cleanup)
            script = options.script or Replay()
            seed = script.choose_seed(options.seed, secrets.randbelow(1 << 30))
            self._start = _Start(game, core, seed, self._card.saves)
            self.recording = Replay.recording(game, seed, cards.saves_for(game, self._start.saves))
            self.recording.bundled = game is None and self._shows_bundled_games()
            self._shown_roms = bundled_games() if self.recording.bundled else []
            self.console = self._power_on(self._start, self._card.path, self._console_cleanup)
            self._cleanup = cleanup.pop_all()

    @property
    def ended(self) -> bool:
        """Whether the game that was named has exited."""
        return self.game is not None and self.console.status == Status.LAUNCHER

    @property
    def crashed(self) -> bool:
        return self.console.status == Status.CRASHED

    @property
    def has_run_its_frames(self) -> bool:
        return self.frame == self.options.frames

    @property
    def is_wanted(self) -> bool:
        """Whether another window waits for this one to keep its progress, and close."""
        return bool(self._card.shared and self._card.shared.is_wanted)

    @property
    def can_rewind(self) -> bool:
        """After a rewind saves are copied to the card, which is safe only for a folder."""
        return self._card.path.is_dir()

    @property
    def rewind_limit(self) -> int:
        """Going back further would pass this console's start, or undo a save."""
        return max(self.saved_at, self._start.first_frame + 1)

    @property
    def moment(self) -> str:
        return f"on frame {self.frame - 1}" if self.frame else "while starting"

    @property
    def last_error(self) -> str:
        return printable(self._printed.last_error)

    @property
    def error_line(self) -> str:
        return self.last_error.rpartition("\n")[2]

    def boot(self) -> None:
        self._watch_card(self.console)
        self._boot(self.console, self._start)
        self._listen()
        self._has_left_launcher = False
        self._card.sync(self.console)

    def step(self, held: int = 0, draw: Draw = "always") -> Played:
        """Run a frame. `held` counts only once the input file has run out."""
        if script := self.options.script:
            live = held if self.frame >= script.length else 0
            held = script.buttons_at(self.frame) | live
        self.recording.append(held)
        self.frame += 1
        if self.console.status in (Status.GAME, Status.CRASHED):
            self._has_left_launcher = True
        began = self.console.hardware.clock.now
        self._is_in_mid_frame = True
        try:
            self.console.step(held, draw=draw)
        except _NeedsNewConsole as found:
            played = self._played_since(began)
            self._change_console(found.game, self._start.seed, held)
        else:
            played = self._played_since(began)
            if self._has_left_launcher and not self.game and self.console.status == Status.LAUNCHER:
                self._change_console(None, self.console.hardware.mailbox[mailbox.SEED], held)
        self._is_in_mid_frame = False
        return played

    def last_sound(self) -> "Samples | None":
        """What is still to be heard when the run ends."""
        if self._recorder is None:
            return None
        return self._recorder.take() if self._is_in_mid_frame else self._recorder.finish()

    def keep_progress(self) -> None:
        """Have the console save what Quit would. This is no frame, so a replay is unchanged."""
        self._is_in_mid_frame = True
        self.console.keep()
        self._is_in_mid_frame = False

    def keep_saves(self) -> None:
        """Put what the last frame saved on the PC's disk at once, and bar rewinds across it."""
        if self._card.needs_sync(self.console):
            before = self._card.saves
            self._card.sync(self.console)
            if cards.saves_for(self.game, self._card.saves) != cards.saves_for(self.game, before):
                self.saved_at = self.frame

    def rewind(self, frame: int, picture: Picture, progress: Callable[[float], None]) -> None:
        """Play again, on a copy of the card, up to the frame that showed `picture`."""
        self._card.sync(self.console)
        # Skipping the draws is fastest, but not right for a game that draws over its last picture.
        for draw in ("never", "auto"):
            with ExitStack() as cleanup:
                copy = cleanup.enter_context(self._card.copy_with(self._start.saves))
                console = self._power_on(self._start, copy, cleanup)
                shown = self._play_again(console, frame, draw, progress)
                console.core.sync_card()
                saved_again = read_saves(copy).items() - self._start.saves.items()
                if picture in shown and saved_again <= self._card.saves.items():
                    self._console_cleanup.close()
                    self._console_cleanup = cleanup.pop_all()
                    break
        else:
            raise CannotRewind("Cannot rewind: this game does not play the same way twice")
        self.console, self.frame = console, frame
        self._watch_card(console)
        self._card.change_to_copy(copy, console)
        self._listen()
        self._is_in_mid_frame = False
        self.recording.truncate(frame)

    def close(self) -> None:
        """Writes the --record file too, even if the rest fails."""
        try:
            with self._cleanup:
                self._close_console()
            self._printed.flush()
        finally:
            if self.options.record:
                self.recording.save(self.options.record)

    def _listen(self) -> None:
        if self.options.is_heard:
            from pillbox_emulator.recording import sound  # NumPy is slow to load

            kind = sound.JackRecorder if self.options.plays_jack else sound.BuzzerRecorder
            self._recorder = kind(self.console)

    def _played_since(self, began: int) -> Played:
        seconds = (self.console.hardware.clock.now - began) / SECOND
        return Played(seconds, self._recorder.take() if self._recorder else None)

    def _watch_card(self, console: Console) -> None:
        if self._card.shared:
            console.hardware.card.before_write = self._card.shared.check_room
            console.hardware.after_reset = self._claim_chosen_game

    def _claim_chosen_game(self) -> None:
        """At a reset: the launcher may have chosen a game, which has yet to read its save."""
        code = self.console.hardware.mailbox[mailbox.LAUNCH]
        if not (code and self._card.shared and self._start.game is None):
            return
        shown = (rom for rom in self._shown_roms if mailbox.launch_code(rom.file_name) == code)
        game = next(shown, None) or self._card.shared.find_rom(code)
        save = game and cards.save_name_in(game)
        if game and save and self._card.shared.claim(save):
            now, then = read_saves(self._card.path), self._start.saves
            if cards.files_of(save, now) != cards.files_of(save, then):
                raise _NeedsNewConsole(game)

    def _shows_bundled_games(self) -> bool:
        script = self.options.script
        if script and script.saves is not None:
            return script.bundled
        return not self.options.card and not self.options.headless

    def _power_on(self, start: _Start, card: Path, cleanup: ExitStack) -> Console:
        console = Console(
            start.game,
            core=start.core,
            board=self.options.board,
            panel=self.options.panel,
            card=card,
            roms=self._shown_roms,
            seed=start.seed,
            output=self._print,
            trusted=self._vet,
            listening=self.options.is_heard and self.options.plays_jack,
        )
        return cleanup.enter_context(console)

    def _boot(self, console: Console, start: _Start) -> None:
        carried = slice(mailbox.STATUS, len(start.registers))
        console.hardware.mailbox[carried] = start.registers[carried]
        console.hardware.buttons.hold(start.held & buttons.ALL)
        console.step(start.held & buttons.ALL, frames=0)

    def _change_console(self, game: Rom | None, seed: int, held: int) -> None:
        core = self._trust.core_for(game)
        registers = tuple(self.console.hardware.mailbox)
        self._close_console()
        if self._card.shared and game is None:
            self._card.shared.release()
        self._start = _Start(game, core, seed, self._card.saves, self.frame, held, registers)
        self.console = self._power_on(self._start, self._card.path, self._console_cleanup)
        self.boot()

    def _close_console(self) -> None:
        with self._console_cleanup:
            self._card.sync(self.console)
        self._card.leave_copy()

    def _play_again(
        self, console: Console, end: int, draw: Draw, progress: Callable[[float], None]
    ) -> list[Picture]:
        self._is_catching_up = True
        try:
            self._boot(console, self._start)
            frames = range(self._start.first_frame, end)
            return catch_up(console, self.recording, frames, draw, progress)
        finally:
            self._is_catching_up = False

    def _print(self, text: str) -> None:
        if not self._is_catching_up:
            self._printed.add(text)

    def _vet(self, rom_file: Path) -> bool:
        if not self._trust.allows_on_host(rom_file):
            raise _NeedsNewConsole(cards.read_rom(rom_file))
        return True
