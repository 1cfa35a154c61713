"""Installs a folder of Thumby games. One that cannot go on the card does not stop the rest."""

from collections.abc import Sequence
from pathlib import Path

from pillbox_tools.flash import card_roms
from pillbox_tools.flash.progress import say
from pillbox_tools.flash.volume import Volume
from pillbox_tools.rom import thumby
from pillbox_tools.rom.convert.source import FileError


def install_collection(card: Volume, folders: Sequence[Path], replace: bool) -> None:
    left_out = {}
    for number, folder in enumerate(folders, 1):
        say(f"[{number}/{len(folders)}] ", end="")
        try:
            card_roms.install(card, thumby.build_game(folder), replace)
        except (FileError, card_roms.NameTaken) as error:
            say(f"Left out {folder.name}.")
            left_out[folder.name] = str(error).removeprefix(str(folder)).lstrip("/\\: ")
    say(f"\n{len(folders) - len(left_out)} of {len(folders)} games are on the card.")
    if left_out:
        say("Left out:")
    for name, reason in left_out.items():
        say(f"  {name}: {reason}")
