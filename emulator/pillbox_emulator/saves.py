"""Saves on a card that is a folder on the PC, read and written by the console's own code."""

import builtins
import re
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from pillbox._savedata import decode, encode
from pillbox_emulator import paths
from pillbox_emulator.errors import PillboxError

FOLDER = "saves"
FILE_BYTES = 8192
MAX_DATA_BYTES = 4082  # a slot less its header


def save_names(card_folder: Path) -> list[str]:
    """Leaves out what the console has set aside (`name~`) and what a PC has left there."""
    files = (card_folder / FOLDER).glob("*")
    return sorted(file.name for file in files if file.is_file() and is_save_name(file.name))


def is_save_name(name: str) -> bool:
    return re.fullmatch(r"[\w-]+", name, re.ASCII) is not None


def read_save(card_folder: Path, name: str) -> Any:
    """The stored value. None if there is no save, or if both of its slots are damaged."""
    data = read_data(card_folder, name)
    return decode(data) if data else None


def read_data(card_folder: Path, name: str) -> bytes | None:
    """The newest sound slot's bytes, which for the settings are not JSON."""
    newest = _slots().read(str(card_folder / FOLDER), name)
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
    folder = card_folder / FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    slots = _slots()
    slots.write(str(folder), name, slots.read(str(folder), name), data, lambda: None)


@cache
def _slots() -> ModuleType:
    """firmware/slots.py. All that it needs of MicroPython is `const`."""

    def load(name: str, *rest: Any) -> object:
        if name == "micropython":
            return SimpleNamespace(const=lambda value: value)
        return __import__(name, *rest)

    file = paths.FIRMWARE / "slots.py"
    module = ModuleType("slots")
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": load}
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module
