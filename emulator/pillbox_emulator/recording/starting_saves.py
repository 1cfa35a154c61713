"""The saves and settings on a card that is a folder, as files whose contents do not matter here."""

from pathlib import Path

from pillbox_base.files import write_bytes
from pillbox_emulator.saves import FOLDER, MAX_FILE_BYTES, is_save_name

Saves = dict[str, bytes]  # by file name


def folder_on(card: Path, name: str) -> Path:
    """FAT ignores letter case, so a card that was copied to a PC may spell it in any way."""
    return next((path for path in card.glob("*") if path.name.lower() == name), card / name)


def read_saves(card: Path) -> Saves:
    return {
        path.name: path.read_bytes()
        for path in folder_on(card, FOLDER).glob("*")
        if is_save_name(path.name) and path.is_file() and path.stat().st_size <= MAX_FILE_BYTES
    }


def write_saves(card: Path, saves: Saves) -> None:
    for name in sorted(saves, reverse=True):  # a large file before the small one that refers to it
        write_bytes(folder_on(card, FOLDER) / name, saves[name])
