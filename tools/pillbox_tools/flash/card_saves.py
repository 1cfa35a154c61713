"""The saves on a card. They are changed as the console changes them: a slot at a time, in place."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pillbox_emulator import mailbox
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.saves import (
    BLANK_CRASH_LOG,
    CRASH_LOG,
    FILE_BYTES,
    FOLDER,
    data_in,
    is_save_name,
    read_data,
    write_data,
)
from pillbox_tools.flash.board_volume import BoardVolume
from pillbox_tools.flash.volume import Entry, Volume

SETTINGS = "settings"
OF_THE_CONSOLE = (SETTINGS, "selftest")

_SLOT = FILE_BYTES // 2
# Pillbox 0.1 set a save aside by renaming it, so its checksum is still of the first name.
_SET_ASIDE = re.compile(r"([\w-]+)\.pc-copy-\d+", re.ASCII)


def names(card: Volume) -> list[str]:
    """A FAT card may show a name in capitals, but a save's checksum is of the lower-case one."""
    entries = card.entries(FOLDER)
    return sorted(key for key in entries if is_save_name(key) and not entries[key].is_folder)


def read(card: Volume, name: str) -> bytes | None:
    """The stored data, which is empty if there is none yet. None if both slots are damaged."""
    with _mirror(name, card.read(f"{FOLDER}/{name}", FILE_BYTES)) as folder:
        return read_data(folder, name)


def read_all(card: Volume) -> dict[str, bytes | None]:
    """A save that was set aside gets a dash for its dot, so that it can be restored."""
    found = {name: read(card, name) for name in names(card)}
    for key, entry in card.entries(FOLDER).items():
        if (aside := _SET_ASIDE.fullmatch(key)) and not entry.is_folder:
            name = key.replace(".", "-")
            data = data_in(aside[1], card.read(f"{FOLDER}/{key}", FILE_BYTES))
            found[name] = found.get(name) or data
    return dict(sorted(found.items()))


def write(card: Volume, name: str, data: bytes) -> None:
    _write(card, card.entries(FOLDER), name, data)
    if name == SETTINGS and isinstance(card, BoardVolume):
        # The console reads its settings once after power-on, and would write its own back.
        # Without its check word, the mailbox is cleared at the next reset as at power-on.
        card.link.run(f"from firmware import mailbox\nmailbox.write({mailbox.CHECK}, 0)")


def reserve(card: Volume, wanted: Iterable[str]) -> None:
    """Make the files that are missing, so that the console never has to create one."""
    entries = card.entries(FOLDER)
    for name in wanted:
        entry = entries.get(name.lower())
        if not entry:
            _write(card, entries, name, b"")
        elif entry.size < FILE_BYTES and not entry.is_folder:  # its creation was interrupted
            _write(card, entries, name, read(card, name) or b"")
    _reserve_crash_log(card)


def _reserve_crash_log(card: Volume) -> None:
    space = card.space()
    if CRASH_LOG not in card.entries("") and space.taken_by([len(BLANK_CRASH_LOG)]) <= space.free:
        card.write(CRASH_LOG, BLANK_CRASH_LOG)


def _write(card: Volume, entries: dict[str, Entry], name: str, data: bytes) -> None:
    path, entry = f"{FOLDER}/{name}", entries.get(name.lower())
    old = card.read(path, FILE_BYTES) if entry else b""
    with _mirror(name, old) as folder:
        sound = read_data(folder, name) is not None
        write_data(folder, name, data)
        new = (folder / FOLDER / name).read_bytes().ljust(FILE_BYTES, b"\0")
    if sound:
        for start in (0, _SLOT):
            if (slot := new[start : start + _SLOT]) != old[start : start + _SLOT]:
                card.write(path, slot, at=start)
    else:
        card.make_folder(FOLDER)
        space = card.space()
        if space.taken_by([FILE_BYTES]) > space.free:
            raise PillboxError(
                f"The card has no room for the save file {name}. Make room with "
                "`pillbox roms remove`, and run this again."
            )
        if entry:
            aside = f"{name}~"
            while aside.lower() in entries:
                aside += "~"
            card.rearrange([(path, f"{FOLDER}/{aside}")])
        card.write(path, new)
    if not entry or entry.size <= FILE_BYTES:
        card.verify(path, new, path)


@contextmanager
def _mirror(name: str, content: bytes) -> Iterator[Path]:
    """A card folder with just this file, for the console's own code to work on."""
    with TemporaryDirectory(prefix="pillbox-") as temporary:
        folder = Path(temporary)
        (folder / FOLDER).mkdir()
        (folder / FOLDER / name).write_bytes(content)
        yield folder
