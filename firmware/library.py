"""The ROMs on the card. File names are bytes, because FAT gives them in code page 437."""

import gc
import json
import os
from array import array
from binascii import crc32
from struct import pack, unpack

from micropython import const

from firmware.parts import card, registers
from firmware.romfs import RomFs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_LAUNCH = const(0)
_LAST_GAME = const(9)
_LAST_NAME = const(10)  # and the next seven registers
_FORMAT = const(1)
_SDK = const(1)
_ENOENT = const(2)
_FOLDER = const(0x4000)
_LARGEST_MANIFEST = const(4096)
_HEADER = const(46)  # of an entry in the central directory
_ENTRY_MAGIC = const(0x02014B50)
_LONGEST_NAME = const(512)
_MOST_ENTRIES = const(4000)
_SIZE_BITS = const(27)
_DAMAGED = const("This game's file is damaged. Copy it again")


def names() -> "Iterator[bytes]":
    """The ROMs' file names, in no order."""
    try:
        entries: Any = os.ilistdir(b"/sd/roms")
        for name, kind, _, size in entries:
            # macOS leaves a ._NAME of 4 KB beside every file. FAT may list it as _NAME~1.
            litter = name[0] == 46 or (name[0] == 95 and b"~" in name and size == 4096)
            if name[-4:].lower() == b".rom" and kind != _FOLDER and not litter:
                yield name
    except OSError as error:
        if error.errno != _ENOENT:
            raise


def code(name: bytes) -> int:
    """What stands for a ROM in a mailbox register."""
    checksum: int = crc32(name)
    return checksum & 0x3FFFFFFF | 1


def find(wanted: int) -> "bytes | None":
    """The name with this code. The last game's is given without a look at the card."""
    words = (registers[index] & 0xFFFFFFFF for index in range(_LAST_NAME, _LAST_NAME + 8))
    name = pack("<8I", *words).rstrip(b"\0")
    if code(name) == wanted:
        return name
    for name in names():
        if code(name) == wanted:
            return name
    return None


def remember(name: bytes) -> None:
    """Make this the last game. With the start of its name at hand, most need no search."""
    registers[_LAST_GAME] = code(name)
    for index, word in enumerate(unpack("<8I", pack("32s", name))):
        registers[_LAST_NAME + index] = word


def choose(name: bytes) -> None:
    """Have this ROM start after the next reset."""
    registers[_LAUNCH] = code(name)


def open_rom(name: bytes, hidden: "bytes | None" = None) -> "tuple[RomFs, dict[str, Any]]":
    """A ROM, indexed as `index` does it, and its manifest.

    ValueError says in plain words why it cannot be played.
    """
    rom = RomFs()
    rom.path = b"/sd/roms/" + name
    rom.file = open(rom.path, "rb")  # noqa: SIM115
    rom.volume = card.volume
    try:
        index(rom, hidden)
        manifest = json.loads(rom.open("/manifest.json", "rb").read(_LARGEST_MANIFEST))
        newer = manifest["format"] > _FORMAT or manifest["sdk"] > _SDK
        whole = newer or type(manifest["title"]) is type(manifest["save"]) is str
    except (KeyError, TypeError, ValueError, RuntimeError, MemoryError):
        whole = False
    except OSError as error:
        if error.errno != _ENOENT:
            raise
        whole = False
    if not whole:
        raise ValueError(_DAMAGED)
    if newer:
        raise ValueError("To play this game, update the firmware")
    return rom, manifest


def index(rom: RomFs, hidden: "bytes | None") -> None:
    """Note where the entries are, but for the modules that end in `hidden`. With None, only the
    manifest and the cover.
    """
    file = rom.file
    end = file.seek(0, 2) - 22
    file.seek(max(end, 0))
    magic, _, count, size, start = unpack("<4s6sHII", _read(file, 20))
    if magic != b"PK\5\6" or start + size != end or count * _HEADER > size:
        raise ValueError(_DAMAGED)
    if count > _MOST_ENTRIES:
        raise ValueError("This game has too many files")
    if end >> _SIZE_BITS:
        raise ValueError("This game is too large")
    file.seek(start)
    hashes = bytearray()
    places = array("I")
    folders = {b""}
    header = bytearray(_HEADER)
    for _ in range(count if hidden else min(count, 2)):
        whole = file.readinto(header) == _HEADER
        magic, packed, length, extra, comment, place = unpack("<I6xH16xHHH8xI", header)
        size = length + extra + comment
        if not whole or magic != _ENTRY_MAGIC or packed or size > _LONGEST_NAME or place > start:
            raise ValueError(_DAMAGED)
        name = file.read(size)[:length]
        if name.endswith(b"py") and not name.startswith(b"raw-data/"):
            if hidden and name.endswith(hidden):
                continue
            folder = name
            while (folder := folder[: max(folder.rfind(b"/"), 0)]) not in folders:
                folders.add(folder)
        hashes.append(hash(name) & 255)
        places.append(place << 3 | hash(name) >> 8 & 7)
    if hidden:
        gc.collect()  # what stays then lands low in the heap
    rom.hashes = bytes(hashes)
    rom.places = places[:]
    rom.folders = ["/" + folder.decode() for folder in folders]
    rom.name = None


def _read(file: "Any", size: int) -> bytes:
    data: bytes = file.read(size)
    if len(data) < size:
        raise ValueError(_DAMAGED)
    return data
