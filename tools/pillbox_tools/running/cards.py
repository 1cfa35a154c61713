"""The card that a run plays on, and the stand-ins that keep replays and rewinds off it."""

import base64
import re
import shutil
from pathlib import Path

from pillbox_emulator import paths
from pillbox_emulator.console import Console
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.recording.saves import Saves, folder_on, read_saves
from pillbox_emulator.rom import Rom
from pillbox_emulator.saves import is_save_name
from pillbox_tools.rom import read_manifest

_GAME_SAVE = re.compile(r".*-[0-9a-f]{16}")
_IMAGE_SUFFIXES = (".img", ".bin", ".iso", ".raw")

_PRINT_FILES = """
import binascii, os
for folder in os.listdir("/sd") if "sd" in os.listdir("/") else ():
    if folder.lower() == {folder!r} and os.stat("/sd/" + folder)[0] & 0x4000:
        for name, kind, *_ in os.ilistdir(b"/sd/" + folder):
            if kind & 0x8000 and max(name) < 128:
                print(">" + name.decode())
                with open(b"/sd/" + folder + b"/" + name, "rb") as file:
                    while piece := file.read(768):
                        print(binascii.b2a_base64(piece).decode(), end="")
"""


def users_card() -> Path:
    return paths.data_folder() / "card"


def prepare(card: Path) -> Path:
    """A folder is made if it is missing. An image is not: nothing here formats a card."""
    if not card.exists():
        if card.suffix.lower() in _IMAGE_SUFFIXES:
            raise PillboxError(f"{card}: there is no such card image")
        card.mkdir(parents=True)
    return card


def saves_on(card: Path) -> Saves:
    if card.is_dir():
        return read_saves(card)
    files = _files_in_image(card, "saves")
    return {name: data for name, data in files.items() if is_save_name(name)}


def saves_for(game: Rom | None, saves: Saves) -> Saves:
    """Replays get sent to others, so the saves of other games are left out."""
    if game is None:
        return saves
    own = read_manifest(game.data)["save"]
    return {n: data for n, data in saves.items() if n == own or not _GAME_SAVE.fullmatch(n)}


def copy_roms(card: Path, stand_in: Path) -> None:
    if card.is_dir():
        if (roms := folder_on(card, "roms")).is_dir():
            shutil.copytree(roms, stand_in / "roms")
        return
    (stand_in / "roms").mkdir()
    for name, data in _files_in_image(card, "roms").items():
        (stand_in / "roms" / Path(name).name).write_bytes(data)


def _files_in_image(image: Path, folder: str) -> dict[str, bytes]:
    # The console is the one reader of FAT that we have.
    with Console(core="chip", card=image) as console:
        listing = console.boot().core.evaluate(_PRINT_FILES.format(folder=folder))
    entries = (entry.partition("\n") for entry in listing.split(">")[1:])
    return {name: base64.b64decode(encoded) for name, _, encoded in entries}
