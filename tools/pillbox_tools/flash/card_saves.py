"""The saves on a card. They are changed as the console changes them: a slot at a time, in place."""

import re
from collections.abc import Collection, Iterable

from pillbox_base.errors import PillboxError
from pillbox_emulator import mailbox
from pillbox_emulator.saves import (
    BLANK_CRASH_LOG,
    CRASH_LOG,
    FOLDER,
    SETTINGS,
    SaveFile,
    aside_name,
    change_for,
    data_from,
    is_save_name,
    newest_in,
    save_file,
    save_of,
)
from pillbox_tools.flash.board_volume import BoardVolume
from pillbox_tools.flash.volume import Entry, Volume

OF_THE_CONSOLE = (SETTINGS, "selftest")

# A file that was set aside by renaming still has the checksum of its first name.
_RENAMED = re.compile(r"([\w-]+)(?:\.(pc-copy-\d+)|(~+))", re.ASCII)
_COPY = re.compile(r"erased\d+-(.+)|(.+?)-(?:pc-copy|copy|aside)-\d+")


def names(card: Volume) -> list[str]:
    """A FAT card may show a name in capitals, but a save's checksum is of the lower-case one."""
    entries = card.entries(FOLDER)
    return sorted({save_of(n) for n in entries if is_save_name(n) and not entries[n].is_folder})


def original_of(name: str) -> str | None:
    """The save that this one is an erased or set-aside copy of."""
    copy = _COPY.fullmatch(name)
    return copy and (copy[1] or copy[2])


def read(card: Volume, name: str) -> bytes | None:
    """The stored data, which is empty if there is none yet. None if both slots are damaged."""
    return _read(card, card.entries(FOLDER), name)


def read_all(card: Volume) -> dict[str, bytes | None]:
    """Files that were set aside by renaming get names that a backup can hold."""
    entries = card.entries(FOLDER)
    found = {name: _read(card, entries, name) for name in names(card)}
    for key, entry in entries.items():
        if (renamed := _RENAMED.fullmatch(key)) and not entry.is_folder:
            save = save_of(renamed[1])
            file = save_file.SaveFile(save) if save == renamed[1] else save_file.large_file(save)
            record = newest_in(file, card.read(f"{FOLDER}/{key}", 2 * file.slot_bytes))
            if record and record[1] == save_file.IN_LARGE_FILE:
                continue
            data = record and b"".join(record[1])
            # The console itself sets aside only what it cannot read, which is mostly nothing.
            if data or renamed[2]:
                name = f"{save}-{renamed[2] or f'aside-{len(renamed[3])}'}"
                found[name] = found.get(name) or data
    return dict(sorted(found.items()))


def write(card: Volume, name: str, data: bytes) -> None:
    entries = card.entries(FOLDER)
    for file, content in save_file.writes_for(name, [data]):
        _write(card, entries, file, content)
    if name == SETTINGS and isinstance(card, BoardVolume):
        # The console reads its settings once after power-on, and would write its own back.
        # Without its check word, the mailbox is cleared at the next reset as at power-on.
        card.link.run(f"from firmware import mailbox\nmailbox.write({mailbox.CHECK}, 0)")


def reserve(card: Volume, wanted: Iterable[str], small: Collection[str] = ()) -> None:
    """Make the files that are missing, so that the console never has to create one.

    The crash log and the games' large files, which most never need, are left out of a full card.
    The saves named in `small` get no large file.
    """
    entries, wanted = card.entries(FOLDER), list(wanted)
    for name in wanted:
        _reserve(card, entries, save_file.SaveFile(name))
    if CRASH_LOG not in card.entries("") and _has_room(card, len(BLANK_CRASH_LOG)):
        card.write(CRASH_LOG, BLANK_CRASH_LOG)
    for name in wanted:
        file = save_file.large_file(name)
        if name not in (*OF_THE_CONSOLE, *small) and _has_room(card, 2 * file.slot_bytes):
            _reserve(card, entries, file)


def _reserve(card: Volume, entries: dict[str, Entry], file: SaveFile) -> None:
    entry = entries.get(file.name.lower())
    if not entry or (entry.size < 2 * file.slot_bytes and not entry.is_folder):
        record = newest_in(file, _content(card, entries, file))  # its creation was interrupted
        _write(card, entries, file, record[1] if record else [])


def _has_room(card: Volume, size: int) -> bool:
    space = card.space()
    return space.taken_by([size]) <= space.free


def _read(card: Volume, entries: dict[str, Entry], name: str) -> bytes | None:
    return data_from(name, lambda file: _content(card, entries, file))


def _content(card: Volume, entries: dict[str, Entry], file: SaveFile) -> bytes:
    if file.name.lower() not in entries:
        return b""
    return card.read(f"{FOLDER}/{file.name}", 2 * file.slot_bytes)


def _write(card: Volume, entries: dict[str, Entry], file: SaveFile, data: list[bytes]) -> None:
    path, entry = f"{FOLDER}/{file.name}", entries.get(file.name.lower())
    old, size = _content(card, entries, file), 2 * file.slot_bytes
    at, content = change_for(file, old, data)
    if at is None:
        card.make_folder(FOLDER)
        if not _has_room(card, size):
            raise PillboxError(
                f"The card has no room for the save file {file.name}. Make room with "
                "`pillbox roms remove`, and run this again."
            )
        if entry:
            card.rearrange([(path, f"{FOLDER}/{aside_name(file, entries)}")])
    card.write(path, content, at=at)
    if at is not None:
        content = old[:at].ljust(at, b"\0") + content + old[at + len(content) :]
    if not entry or entry.size <= size:
        card.verify(path, content, path)
