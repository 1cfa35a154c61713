"""A game, or the launcher and its games, from power-on: played, recorded, and able to go back.

It is made of takes. A take is one Console, and notes all that it started from, so that it can be
run again up to any frame. A new take begins at each return to the launcher, when a ROM on the card
calls for the other core, and when the launcher starts a game that another window has saved
meanwhile. Replays pass through here too, and so meet the same takes.
"""

import secrets
import tempfile
from collections import deque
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
from pillbox_emulator.recording.starting_saves import Saves, read_saves, write_saves
from pillbox_emulator.replay import Replay, fingerprint
from pillbox_tools.rom import bundled_games, read_manifest
from pillbox_tools.rom.names import card_file_name
from pillbox_tools.run import cards, owners
from pillbox_tools.run.lasting_card import LastingCard
from pillbox_tools.run.options import Options
from pillbox_tools.run.trust import Trust
from pillbox_tools.terminal import printable, show_output
from pillbox_tools.tracebacks import HEADING, Tracebacks

if TYPE_CHECKING:
    from pillbox_emulator.recording.sound import Recorder, Samples

_KEPT_PRINTS = 200
_STALEST_PICTURE = 16  # frames: a console that is late drops at most this many draws


class _NeedsOwnTake(Exception):
    def __init__(self, game: Rom) -> None:
        self.game = game


class CannotRewind(PillboxError):
    pass


class Played(NamedTuple):
    seconds: float  # of console time
    sound: "Samples | None"  # if the run is heard


@dataclass(frozen=True)
class _Take:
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
        self.script = options.script
        self.frame = 0
        self.saved_at = 0  # how many frames had run when the saves last changed
        self._options = options
        self._trust = trust
        self._printed: deque[str] = deque(maxlen=_KEPT_PRINTS)
        self._tracebacks = Tracebacks(game)
        self._muted = False
        self._recorder: Recorder | None = None
        self._played = False
        self._stand_in: cards.StandIn | None = None  # after a rewind
        self._lasting: LastingCard | None = None
        self._saves: Saves = {}  # on the card, at the last look
        self._take_cleanup = ExitStack()
        core = trust.core_for(game)
        with ExitStack() as cleanup:
            self._card = self._choose_card(cleanup)
            seed = self._choose_seed()
            self._take = _Take(game, core, seed, cards.saves_on(self._card))
            self.recording = Replay(
                seed=seed,
                saves=cards.saves_for(game, self._take.saves),
                frames=0,
                rom=fingerprint(game) if game else None,
                bundled=game is None and self._shows_bundled_games(),
            )
            self._shown_roms = bundled_games() if self.recording.bundled else []
            self.console = self._power_on(self._take, self._card, self._take_cleanup)
            self._cleanup = cleanup.pop_all()

    @property
    def ended(self) -> bool:
        """Whether the game that was named has exited."""
        return self.game is not None and self.console.status == Status.LAUNCHER

    @property
    def crashed(self) -> bool:
        return self.console.status == Status.CRASHED

    @property
    def is_wanted(self) -> bool:
        """Whether another window waits for this one to keep its progress, and close."""
        return bool(self._lasting and self._lasting.is_wanted)

    @property
    def can_rewind(self) -> bool:
        """After a rewind saves are copied to the card, which is safe only for a folder."""
        return self._card.is_dir()

    @property
    def rewind_limit(self) -> int:
        """Going back further would leave this take, or undo a save."""
        return max(self.saved_at, self._take.first_frame + 1)

    @property
    def moment(self) -> str:
        return f"on frame {self.frame - 1}" if self.frame else "while starting"

    @property
    def last_error(self) -> str:
        """The traceback that was printed last, or else the last line."""
        text = printable("".join(self._printed)).rstrip()
        start = text.rfind(HEADING)
        return text[start:] if start >= 0 else text.rpartition("\n")[2]

    def boot(self) -> None:
        self._watch_card(self.console)
        self._boot(self.console, self._take)
        self._listen()
        self._played = False
        self._sync()

    def step(self, held: int = 0, draw: Draw = "always") -> Played:
        """Run a frame. `held` counts only once the input file has run out."""
        if self.script:
            live = held if self.frame >= self.script.length else 0
            held = self.script.buttons_at(self.frame) | live
        self.recording.append(held)
        self.frame += 1
        self._played = self._played or self.console.status in (Status.GAME, Status.CRASHED)
        start = self.console.hardware.clock.now
        try:
            self.console.step(held, draw=draw)
        except _NeedsOwnTake as found:
            played = self._played_since(start)
            self._next_take(found.game, self._take.seed, held)
            return played
        played = self._played_since(start)
        if self._played and self.game is None and self.console.status == Status.LAUNCHER:
            self._next_take(None, self.console.hardware.mailbox[mailbox.SEED], held)
        return played

    def last_sound(self) -> "Samples | None":
        """What is still to be heard when the run ends."""
        return self._recorder.finish() if self._recorder else None

    def keep_progress(self) -> None:
        """Have the console save what Quit would. This is no frame, so a replay is unchanged."""
        self.console.keep()

    def keep_saves(self) -> None:
        """Put what the last frame saved on the PC's disk at once, and bar rewinds across it."""
        if self._card_use() != self._synced_use:
            before = self._saves
            self._sync()
            if cards.saves_for(self.game, self._saves) != cards.saves_for(self.game, before):
                self.saved_at = self.frame

    def rewind(self, frame: int, picture: Picture, progress: Callable[[float], None]) -> None:
        """Play this take again on a stand-in card, up to where it showed `picture`."""
        self._sync()
        # Skipping the draws is fastest, but not right for a game that draws over its last picture.
        for draw in ("never", "auto"):
            with ExitStack() as cleanup:
                stand_in = self._temporary_card(cleanup, self._card, self._take.saves)
                console = self._power_on(self._take, stand_in, cleanup)
                shown = self._play_again(console, frame, draw, progress)
                console.core.sync_card()
                saved_again = read_saves(stand_in).items() - self._take.saves.items()
                if picture in shown and saved_again <= self._saves.items():
                    self._take_cleanup.close()
                    self._take_cleanup = cleanup.pop_all()
                    break
        else:
            raise CannotRewind("Cannot rewind: this game does not play the same way twice")
        self.console, self.frame = console, frame
        self._watch_card(console)
        self._stand_in = cards.StandIn(stand_in, self._card)
        self._listen()
        self._synced_use = self._card_use()
        self.recording.truncate(frame)

    def close(self) -> None:
        with self._cleanup:
            self._end_take()
        if self._tracebacks.waiting:
            show_output(self._tracebacks.waiting)

    def _listen(self) -> None:
        if self._options.is_heard:
            from pillbox_emulator.recording import sound  # NumPy is slow to load

            kind = sound.JackRecorder if self._options.plays_jack else sound.BuzzerRecorder
            self._recorder = kind(self.console.hardware)

    def _played_since(self, start: int) -> Played:
        seconds = (self.console.hardware.clock.now - start) / SECOND
        return Played(seconds, self._recorder.take() if self._recorder else None)

    def _choose_card(self, cleanup: ExitStack) -> Path:
        card, script = self._options.card, self.script
        if script and script.saves is not None:
            return self._temporary_card(cleanup, card and cards.prepare(card), script.saves)
        if not card and (script or self._options.headless):
            return self._temporary_card(cleanup, None, {})
        card = cards.prepare(card or cards.users_card())
        if card.is_dir():
            self._lasting = LastingCard(card)
            cleanup.callback(self._lasting.release)
        if self.game:
            manifest = read_manifest(self.game.data)
            place = self.game.source_folder or Path(self._options.game or "").resolve()
            owners.check_owner(card, owners.Game(place, manifest["title"], manifest["save"]))
            if self._lasting:
                self._lasting.claim(manifest["save"])
        return card

    def _watch_card(self, console: Console) -> None:
        if self._lasting:
            console.hardware.card.before_write = self._lasting.check_room
            console.hardware.after_reset = self._claim_chosen_game

    def _claim_chosen_game(self) -> None:
        """At a reset: the launcher may have chosen a game, which has yet to read its save."""
        code = self.console.hardware.mailbox[mailbox.LAUNCH]
        if not (code and self._lasting and self._take.game is None):
            return
        shown = (rom for rom in self._shown_roms if mailbox.launch_code(rom.file_name) == code)
        game = next(shown, None) or self._lasting.find_rom(code)
        save = game and cards.save_name_in(game)
        if game and save and self._lasting.claim(save):
            now, then = read_saves(self._card), self._take.saves
            if cards.files_of(save, now) != cards.files_of(save, then):
                raise _NeedsOwnTake(game)

    def _choose_seed(self) -> int:
        recorded = self.script.seed if self.script else None
        seeds = (self._options.seed, recorded, secrets.randbelow(1 << 30))
        return next(seed for seed in seeds if seed is not None)

    def _shows_bundled_games(self) -> bool:
        if self.script and self.script.saves is not None and self.game is None:
            return self.script.bundled
        return not self._options.card and not self._options.headless

    def _temporary_card(self, cleanup: ExitStack, roms_from: Path | None, saves: Saves) -> Path:
        card = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="pillbox-")))
        if roms_from and self.game is None:
            cards.copy_roms(roms_from, card)
        write_saves(card, saves)
        return card

    def _power_on(self, take: _Take, card: Path, cleanup: ExitStack) -> Console:
        console = Console(
            take.game,
            core=take.core,
            board=self._options.board,
            panel=self._options.panel,
            card=card,
            roms=self._shown_roms,
            seed=take.seed,
            output=self._print,
            trusted=self._vet,
        )
        return cleanup.enter_context(console)

    def _boot(self, console: Console, take: _Take) -> None:
        console.hardware.mailbox[mailbox.STATUS : len(take.registers)] = take.registers[
            mailbox.STATUS :
        ]
        console.hardware.buttons.hold(take.held & buttons.ALL)
        console.step(take.held & buttons.ALL, frames=0)

    def _next_take(self, game: Rom | None, seed: int, held: int) -> None:
        core = self._trust.core_for(game)
        registers = tuple(self.console.hardware.mailbox)
        self._end_take()
        if self._lasting and game is None:
            self._lasting.release()
        self._take = _Take(game, core, seed, self._saves, self.frame, held, registers)
        self.console = self._power_on(self._take, self._card, self._take_cleanup)
        self.boot()

    def _end_take(self) -> None:
        with self._take_cleanup:
            self._sync()
        self._stand_in = None

    def _play_again(
        self, console: Console, end: int, draw: Draw, progress: Callable[[float], None]
    ) -> list[Picture]:
        """Gives the last few pictures."""
        first, shown = self._take.first_frame, []
        self._muted = True
        try:
            self._boot(console, self._take)
            for frame in range(first, end):
                near_end = end - frame <= _STALEST_PICTURE
                held = self.recording.buttons_at(frame)
                console.step(held, draw="always" if near_end and draw == "never" else draw)
                if near_end:
                    shown.append(console.picture())
                progress((frame - first) / (end - first))
        finally:
            self._muted = False
        return shown

    def _card_use(self) -> int:
        """Grows with every save. On the host core only its reads pass through the card's model."""
        card = self.console.hardware.card
        return card.writes + (card.reads if self.console.core_name == "host" else 0)

    def _sync(self) -> None:
        self._synced_use = self._card_use()
        self.console.core.sync_card()
        if self._stand_in:
            self._stand_in.write_back()
        if self._card.is_dir():
            self._saves = read_saves(self._card)

    def _print(self, text: str) -> None:
        if not self._muted and (text := self._tracebacks.explain(text)):
            self._printed.append(text[-2000:])
            show_output(text)

    def _vet(self, rom_file: Path) -> bool:
        if not self._trust.allows_on_host(rom_file):
            raise _NeedsOwnTake(Rom(card_file_name(rom_file.stem), rom_file.read_bytes()))
        return True
