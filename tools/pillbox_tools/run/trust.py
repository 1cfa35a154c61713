"""Which core runs what. On the host core a ROM can reach the PC; on the chip core it cannot."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator.console import CoreName
from pillbox_tools.rom import bundled_games
from pillbox_tools.rom.thumby import NEEDS_A_CHIP, is_thumby_rom
from pillbox_tools.terminal import tell


class Refused(PillboxError):
    """A ROM was not run."""


class Trust:
    def __init__(self, core: CoreName | None, card: Path | None) -> None:
        if card and card.is_file():
            if core == "host":
                raise PillboxError(
                    f"{card}: a card image needs the chip core. "
                    "Leave out --core host, or give --card a folder."
                )
            core = "chip"
        self.while_asking: Callable[[], AbstractContextManager[None]] = nullcontext
        self._forced = core
        self._allowed: set[bytes] = set()

    def core_for(self, game: Rom | None) -> CoreName:
        """May ask in the terminal, or refuse."""
        if game and is_thumby_rom(game.data):
            if self._forced == "host":
                raise Refused(f"{game.file_name} {NEEDS_A_CHIP} Leave out --core host.")
            return "chip"
        if self._forced:
            return self._forced
        if game is None or game.source_folder or game.data in self._allowed:
            return "host"
        from pillbox_emulator.cores.chip import build

        if build.available():
            return "chip"
        self._ask(game)
        self._allowed.add(game.data)
        return "host"

    def allows_on_host(self, rom_file: Path) -> bool:
        """For a ROM that the launcher finds on the card. Its bytes decide, never its name."""
        data = rom_file.read_bytes()
        if self._forced == "host":
            return not is_thumby_rom(data)
        return data in self._allowed or any(data == game.data for game in bundled_games())

    def _ask(self, game: Rom) -> None:
        reason = (
            f"{game.file_name} is a program. The chip core would keep it away from your files, "
            "but that core has not been built."
        )
        if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
            with self.while_asking(), suppress(EOFError):
                tell(f"{reason}\nRun it on the host core, like any Python program? [y/N]")
                if input().strip().lower() in ("y", "yes"):
                    return
            reason = f"{game.file_name} was not started."
        raise Refused(
            f"{reason} Either build the chip core with `pillbox setup` (or `make setup`), "
            "or, if you trust this ROM, add --core host."
        )
