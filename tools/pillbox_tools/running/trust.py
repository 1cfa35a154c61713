"""Which core runs what. On the host core a ROM can reach the PC; on the chip core it cannot."""

import sys
from pathlib import Path

from pillbox_emulator.console import CoreName
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.rom import Rom
from pillbox_tools.rom import bundled_games


def _chip_core_problem() -> str | None:
    from pillbox_emulator.cores.chip import build

    return None if build.available() else "`make setup` or `pillbox setup` builds it"


class Trust:
    def __init__(self, core: CoreName | None, card: Path | None) -> None:
        if card and card.is_file():
            if core == "host":
                raise PillboxError(
                    f"{card}: a card image needs the chip core. "
                    "Leave out --core host, or give --card a folder."
                )
            core = "chip"
        self._forced = core
        self._allowed: set[bytes] = set()

    def core_for(self, game: Rom | None) -> CoreName:
        """May ask in the terminal, or refuse."""
        if self._forced:
            return self._forced
        if game is None or game.source_folder or game.data in self._allowed:
            return "host"
        problem = _chip_core_problem()
        if problem is None:
            return "chip"
        _ask(game, problem)
        self._allowed.add(game.data)
        return "host"

    def allows_on_host(self, rom_file: Path) -> bool:
        """For a ROM that the launcher finds on the card. Its bytes decide, never its name."""
        if self._forced == "host":
            return True
        data = rom_file.read_bytes()
        return data in self._allowed or any(data == game.data for game in bundled_games())


def _ask(game: Rom, problem: str) -> None:
    danger = (
        f"{game.file_name} is a program. The chip core would keep it away from your files, "
        "but that core is missing."
    )
    if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        question = "Run it on the host core, like any Python program? [y/N] "
        print(danger, question, sep="\n", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            return
        danger = f"{game.file_name} was not started."
    raise PillboxError(
        f"{danger} Either get the chip core ({problem}), or, if you trust this ROM, "
        "add --core host."
    )
