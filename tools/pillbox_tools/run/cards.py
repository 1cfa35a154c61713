"""The card that a run plays on, and the stand-ins that keep replays and rewinds off it."""

import re
import shutil
from contextlib import closing
from pathlib import Path

from pillbox_emulator import paths
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.recording.starting_saves import (
    MAX_SAVE_BYTES,
    Saves,
    folder_on,
    read_saves,
    write_saves,
)
from pillbox_emulator.rom import Rom
from pillbox_emulator.saves import is_save_name
from pillbox_emulator.shared_saves import SharedSaves
from pillbox_tools.rom import read_manifest

_GAME_SAVE = re.compile(r".*-[0-9a-f]{16}")
_FAT_NAME = r'[^\x00-\x1f"*/:<>?\\|]*[^\x00-\x1f"*/:<>?\\|.]'  # a damaged image may hold others
_IMAGE_SUFFIXES = (".img", ".bin", ".iso", ".raw")


class StandIn:
    """Keeps a folder's saves the same as those of the card that it stands in for."""

    def __init__(self, folder: Path, card: Path) -> None:
        self._folder = folder
        self._shared = SharedSaves(card, read_saves(folder))

    def take_in(self) -> None:
        write_saves(self._folder, self._shared.news())

    def write_back(self) -> None:
        saves = read_saves(self._folder)
        for name, data in saves.items() - self._shared.known.items():
            self._shared.put(name, data)
        for name in self._shared.known.keys() - saves.keys():
            self._shared.remove(name)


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
    return {
        name: data
        for name, data in files.items()
        if is_save_name(name) and len(data) <= MAX_SAVE_BYTES
    }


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
        (stand_in / "roms" / name).write_bytes(data)


def _files_in_image(image: Path, folder: str) -> dict[str, bytes]:
    from pillbox_emulator.cores.chip.fat import FatError, Volume
    from pillbox_emulator.cores.chip.storage import FileStorage

    with closing(FileStorage(image)) as storage:
        volume = Volume(storage, str(image))
        try:
            volume.mount()
            files = (path for path, entry in volume.entries().items() if not entry.is_folder)
            matches = (re.fullmatch(rf"{folder}/({_FAT_NAME})", path, re.I) for path in files)
            return {match[1]: volume.read(match[0]) for match in matches if match}
        except FatError:
            return {}  # the console has its own words for a card that it cannot read
