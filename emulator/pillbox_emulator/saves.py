"""Saves on a card that is a folder on the PC, read and written by the console's own code."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pillbox._savedata import LIMIT, VALUE, SaveData
from pillbox._savejson import TooLong, encode
from pillbox_base import paths
from pillbox_base.console_modules import console_module
from pillbox_base.errors import PillboxError
from pillbox_base.files import write_bytes

save_file = console_module(paths.FIRMWARE / "storage" / "save_file.py")
SaveFile = Any  # of that module
Record = tuple[int, list[bytes], int]  # likewise

FOLDER = "saves"
SETTINGS = "settings"
MAX_DATA_BYTES: int = save_file.LargeFile.capacity
MAX_FILE_BYTES: int = 2 * save_file.LargeFile.slot_bytes
CRASH_LOG = "crash.log"
BLANK_CRASH_LOG = (b"Crash 0: (none)\n".ljust(1535) + b"\n") * 8  # as the firmware would make it


def save_names(card_folder: Path) -> list[str]:
    """Leaves out what the console has set aside (`name~`) and what a PC has left there."""
    files = (card_folder / FOLDER).glob("*")
    return sorted({save_of(f.name) for f in files if f.is_file() and is_save_name(f.name)})


def is_save_name(name: str) -> bool:
    return re.fullmatch(r"[\w-]+", name, re.ASCII) is not None


def save_of(file_name: str) -> str:
    """The save that this file is part of."""
    return file_name.removesuffix(save_file.LARGE_SUFFIX)


def read_save(card_folder: Path, name: str) -> Any:
    """Its `contents`. None if there is no save, or if both of its slots are damaged."""
    return contents(read_data(card_folder, name) or b"")


def contents(data: bytes) -> Any:
    """The keys of `save`'s value and the fields of `saved`, in one dict.

    A value that is no dict is given alone, and None stands for nothing at all.
    """
    save = SaveData(data)
    fields, value = save.fields(), save.value(None)
    if isinstance(value, dict):
        return value | fields
    return fields if fields and VALUE not in save.entries else value


def read_data(card_folder: Path, name: str) -> bytes | None:
    """The newest sound slot's bytes."""
    return data_from(name, lambda file: _content(card_folder, file))


def data_from(name: str, content_of: Callable[[SaveFile], bytes]) -> bytes | None:
    """As `read_data`, given a way to fetch each of the save's files."""
    record = save_file.record_of(name, lambda file: newest_in(file, content_of(file)))
    return b"".join(record[1]) if record else None


def newest_in(file: SaveFile, content: bytes) -> Record | None:
    record: Record | None = file.newest(lambda at, size: content[at : at + size])
    return record


def write_save(card_folder: Path, name: str, value: object) -> None:
    """Replace a save with one in which `save.load` finds `value`, and `saved.get` its keys."""
    try:
        data = b"".join(encode(value, LIMIT))
    except (TooLong, ValueError) as error:
        reason = str(error) or f"a save takes at most {LIMIT:,} bytes"
        raise PillboxError(f"{card_folder / FOLDER / name}: {reason}") from None
    write_data(card_folder, name, data)


def write_data(card_folder: Path, name: str, data: bytes) -> None:
    if not is_save_name(name):
        raise PillboxError(f"'{name}' is not the name of a save.")
    for file, chunks in save_file.writes_for(name, [data]):
        path = card_folder / FOLDER / file.name
        at, content = change_for(file, _content(card_folder, file), chunks)
        if at is None:
            if path.exists():
                path.rename(path.with_name(aside_name(file, os.listdir(path.parent))))
            write_bytes(path, content)
        else:
            with path.open("r+b") as stream:
                stream.seek(at)
                stream.write(content)


def change_for(file: SaveFile, old: bytes, data: list[bytes]) -> tuple[int | None, bytes]:
    """Where to write in a file that holds `old`, and what, so that it holds `data`.

    The place is None if it has no sound slot. Then it is set aside, and the bytes are a new file.
    """
    newest = newest_in(file, old)
    if not newest:
        return None, b"".join(file.new(data))
    at, blocks = file.next_slot(newest[0], data)
    content, size = b"".join(blocks), 2 * file.slot_bytes
    if len(old) < size:  # its creation was interrupted
        content += old.ljust(size, b"\0")[at + len(content) :]
    return at, content


def aside_name(file: SaveFile, taken: Iterable[str]) -> str:
    """As on the console: its own, with a `~` more than those that are taken."""
    name, others = f"{file.name}~", set(map(str.lower, taken))
    while name.lower() in others:
        name += "~"
    return name


def _content(card_folder: Path, file: SaveFile) -> bytes:
    path: Path = card_folder / FOLDER / file.name
    if not path.exists():
        return b""
    with path.open("rb") as stream:
        return stream.read(MAX_FILE_BYTES)
