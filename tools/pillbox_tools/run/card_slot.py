"""Which card a playthrough plays on, and keeping the PC's disk up to date with it."""

from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from pillbox_base.rom import Rom
from pillbox_emulator.console import Console
from pillbox_emulator.recording.starting_saves import Saves, read_saves, write_saves
from pillbox_tools.rom import read_manifest
from pillbox_tools.run import cards, owners
from pillbox_tools.run.options import Options
from pillbox_tools.run.shared_card import SharedCard


class CardSlot:
    """After a rewind the console plays on a copy, and what it saves there goes on to `path`."""

    def __init__(self, game: Rom | None, options: Options, cleanup: ExitStack) -> None:
        self._game = game
        self._copy: Path | None = None
        self._in_copy: Saves = {}  # at the last sync
        self._synced_use = 0
        self.shared: SharedCard | None = None
        self.path = self._choose(options, cleanup)
        self.saves = cards.saves_on(self.path)  # at the last sync. An image is read only once

    def copy_with(self, saves: Saves) -> AbstractContextManager[Path]:
        return self._temporary(saves, self.path)

    def change_to_copy(self, copy: Path, console: Console) -> None:
        self._copy, self._in_copy, self._synced_use = copy, read_saves(copy), _use(console)

    def leave_copy(self) -> None:
        self._copy = None

    def needs_sync(self, console: Console) -> bool:
        return _use(console) != self._synced_use

    def sync(self, console: Console) -> None:
        self._synced_use = _use(console)
        console.core.sync_card()
        if self._copy:
            saves = read_saves(self._copy)
            write_saves(self.path, dict(saves.items() - self._in_copy.items()))
            self._in_copy = saves
        if self.path.is_dir():
            self.saves = read_saves(self.path)

    def _choose(self, options: Options, cleanup: ExitStack) -> Path:
        card, script = options.card, options.script
        if script and script.saves is not None:
            like = card and cards.prepare(card)
            return cleanup.enter_context(self._temporary(script.saves, like))
        if not card and (script or options.headless):
            return cleanup.enter_context(self._temporary({}, None))
        card = cards.prepare(card or cards.users_card())
        if card.is_dir():
            self.shared = SharedCard(card)
            cleanup.callback(self.shared.release)
        if self._game:
            manifest = read_manifest(self._game.data)
            place = self._game.source_folder or Path(options.game or "").resolve()
            owners.check_owner(card, owners.Game(place, manifest["title"], manifest["save"]))
            if self.shared:
                self.shared.claim(manifest["save"])
        return card

    def _temporary(self, saves: Saves, like: Path | None) -> AbstractContextManager[Path]:
        """Only the launcher needs the ROMs."""
        return cards.temporary(saves, None if self._game else like)


def _use(console: Console) -> int:
    """Grows with every save. On the host core only its reads pass through the card's model."""
    card = console.hardware.card
    return card.writes + (card.reads if console.core_name == "host" else 0)
