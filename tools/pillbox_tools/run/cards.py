"""Reading a card, whether a folder or an image, and making temporary ones."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator.recording.starting_saves import Saves, folder_on, read_saves, write_saves
from pillbox_emulator.saves import MAX_FILE_BYTES, is_save_name, save_of
from pillbox_tools.rom import read_manifest
from pillbox_tools.rom.names import card_file_name

_GAME_SAVE = re.compile(r"-[0-9a-f]{16}\b")
_FAT_NAME = r'[^\x00-\x1f"*/:<>?\\|]*[^\x00-\x1f"*/:<>?\\|.]'  # a damaged image may hold others
_IMAGE_SUFFIXES = (".img", ".bin", ".iso", ".raw")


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
        if is_save_name(name) and len(data) <= MAX_FILE_BYTES
    }


def saves_for(game: Rom | None, saves: Saves) -> Saves:
    """Replays get sent to others, so the saves of other games are left out."""
    if game is None:
        return saves
    own = read_manifest(game.data)["save"]
    return {
        name: data
        for name, data in saves.items()
        if save_of(name) == own or not _GAME_SAVE.search(name)
    }


def save_name_in(game: Rom) -> str | None:
    """None for a damaged ROM."""
    with suppress(PillboxError):
        return str(read_manifest(game.data)["save"])
    return None


def files_of(save: str, saves: Saves) -> Saves:
    return {name: data for name, data in saves.items() if save_of(name) == save}


def read_rom(file: Path) -> Rom:
    """Unchecked, as the console has its own words for a damaged one."""
    return Rom(card_file_name(file.stem), file.read_bytes())


@contextmanager
def temporary(saves: Saves, roms_from: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="pillbox-") as folder:
        if roms_from:
            _copy_roms(roms_from, Path(folder))
        write_saves(Path(folder), saves)
        yield Path(folder)


def _copy_roms(card: Path, copy: Path) -> None:
    if card.is_dir():
        if (roms := folder_on(card, "roms")).is_dir():
            shutil.copytree(roms, copy / "roms")
        return
    (copy / "roms").mkdir()
    for name, data in _files_in_image(card, "roms").items():
        (copy / "roms" / name).write_bytes(data)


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
