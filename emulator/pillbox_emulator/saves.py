"""Saves on a card that is a folder on the PC, read and written by the console's own code."""

import re
import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from pillbox._savedata import decode, encode
from pillbox_emulator import paths
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.files import write_bytes

FOLDER = "saves"
FILE_BYTES = 8192
MAX_DATA_BYTES = 4082  # a slot less its header
CRASH_LOG = "crash.log"
BLANK_CRASH_LOG = (b"Crash 0: (none)\n".ljust(1535) + b"\n") * 8  # as the firmware would make it


def save_names(card_folder: Path) -> list[str]:
    """Leaves out what the console has set aside (`name~`) and what a PC has left there."""
    files = (card_folder / FOLDER).glob("*")
    return sorted(file.name for file in files if file.is_file() and is_save_name(file.name))


def is_save_name(name: str) -> bool:
    return re.fullmatch(r"[\w-]+", name, re.ASCII) is not None


def read_save(card_folder: Path, name: str) -> Any:
    """The stored value. None if there is no save, or if both of its slots are damaged."""
    data = read_data(card_folder, name)
    return decode(data) if data and data.strip() else None


def read_data(card_folder: Path, name: str) -> bytes | None:
    """The newest sound slot's bytes, which for the settings are not JSON."""
    newest = _newest(card_folder / FOLDER / name)
    return newest[1] if newest else None


def write_save(card_folder: Path, name: str, value: object) -> None:
    """Store `value` as the console would."""
    try:
        data = encode(value)
    except ValueError as error:
        raise PillboxError(f"{card_folder / FOLDER / name}: {error}") from error
    write_data(card_folder, name, data)


def reserve_save(card_folder: Path, name: str) -> None:
    """Make an empty save if there is none, so that the console never has to create the file."""
    if not (card_folder / FOLDER / name).exists():
        write_data(card_folder, name, b"")


def write_data(card_folder: Path, name: str, data: bytes) -> None:
    if not is_save_name(name):
        raise PillboxError(f"'{name}' is not the name of a save.")
    path = card_folder / FOLDER / name
    if newest := _newest(path):
        start, blocks = _save_file().next_slot(name, newest, data)
        with path.open("r+b") as file:
            file.seek(start)
            file.write(blocks)
        return
    content = file_of(name, data)
    aside = path
    while aside.exists():  # as on the console, a file with no sound slot is kept
        aside = aside.with_name(f"{aside.name}~")
    if aside != path:
        path.rename(aside)
    write_bytes(path, content)


def data_in(name: str, file: bytes) -> bytes | None:
    """As `read_data`, of a file's bytes."""
    size = _save_file().SLOT_BYTES
    newest = _save_file().newest(name, [file[at : at + size] for at in _save_file().SLOT_STARTS])
    return newest[1] if newest else None


def file_of(name: str, data: bytes) -> bytes:
    return bytes(_save_file().new_file(name, data))


def _newest(path: Path) -> tuple[int, bytes] | None:
    if not path.exists():
        return None
    with path.open("rb") as file:
        slots = [file.read(_save_file().SLOT_BYTES) for _ in _save_file().SLOT_STARTS]
    record: tuple[int, bytes] | None = _save_file().newest(path.name, slots)
    return record


@cache
def _save_file() -> SimpleNamespace:
    """The firmware's module for the format."""
    return SimpleNamespace(**runpy.run_path(str(paths.FIRMWARE / "storage" / "save_file.py")))
