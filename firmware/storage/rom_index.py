"""Opens a ROM: reads its list of entries and its manifest, and checks them."""

import json
from struct import unpack

from micropython import const

from firmware.storage import library
from firmware.storage.errors import DAMAGED, RomError
from firmware.storage.rom_reader import RomReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.interface import Card

_FORMAT = const(1)
_SDK = const(3)
_MOST_ENTRIES = const(10_000)
_LARGEST_MANIFEST = const(4096)
_LEADING_ENTRIES = const(4)  # the manifest, the cover, and pictures of the title and author

_END_BYTES = const(22)
_LISTING_BYTES = const(46)  # an entry's header in the central directory
_LISTING_MAGIC = const(0x02014B50)
_LONGEST_NAME = const(512)


def open_rom(card: "Card", name: bytes, whole: bool) -> RomReader:
    """Raises RomError if it cannot be played. Unless `whole`, only the first entries are found."""
    rom = RomReader(card, library.FOLDER + b"/" + name)
    _index(rom, whole)
    rom.manifest = _manifest(rom)
    return rom


def _index(rom: RomReader, whole: bool) -> None:
    file = rom.file
    file.seek(max(rom.size - _END_BYTES, 0))
    magic, count, size, start = _unpack(rom, "<4s6xHII2x", _END_BYTES)
    if magic != b"PK\5\6" or start + size + _END_BYTES != rom.size:
        raise RomError(DAMAGED)
    if count > _MOST_ENTRIES:
        raise RomError(DAMAGED if count * _LISTING_BYTES > size else "This game is too large")
    file.seek(start)
    for _ in range(count if whole else min(count, _LEADING_ENTRIES)):
        fields = _unpack(rom, "<I6xH16xHHH8xI", _LISTING_BYTES)
        magic, compression, length, extra, comment, place = fields
        rest = length + extra + comment
        if magic != _LISTING_MAGIC or compression or rest > _LONGEST_NAME or place > start:
            raise RomError(DAMAGED)
        name = file.read(rest)[:length]
        rom.add(name, place)
        if name.endswith(b".py") and b"/" in name and not name.startswith(b"raw-data/"):
            _note_packages(rom, name)


def _note_packages(rom: RomReader, name: bytes) -> None:
    try:
        folders = name.decode().split("/")[:-1]
    except UnicodeError:
        raise RomError(DAMAGED)
    for depth in range(len(folders)):
        rom.packages.add("/".join(folders[: depth + 1]))


def _unpack(rom: RomReader, layout: str, size: int) -> "tuple[Any, ...]":
    data = rom.file.read(size)
    if len(data) < size:
        raise RomError(DAMAGED)
    return unpack(layout, data)


def _manifest(rom: RomReader) -> "dict[str, Any]":
    entry = rom.find("manifest.json")
    if not entry or entry[1] > _LARGEST_MANIFEST:
        raise RomError(DAMAGED)
    try:
        manifest: dict[str, Any] = json.loads(rom.content(entry))
        is_newer = manifest["format"] > _FORMAT or manifest["sdk"] > _SDK
        is_sound = is_newer or type(manifest["title"]) is type(manifest["save"]) is str
    except (KeyError, TypeError, ValueError, RuntimeError):
        is_sound = False
    if not is_sound:
        raise RomError(DAMAGED)
    if is_newer:
        raise RomError("To play this game, update the firmware")
    return manifest
