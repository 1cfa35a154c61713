"""The ROMs on the card. File names are bytes, because FAT gives them in code page 437."""

import json
import os
from binascii import crc32

from micropython import const

from firmware.romfs import RomFs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_FORMAT = const(1)
_SDK = const(1)
_ENOENT = const(2)
_FOLDER = const(0x4000)
_LARGEST_MANIFEST = const(4096)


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
    for name in names():
        if code(name) == wanted:
            return name
    return None


def open_rom(name: bytes) -> "tuple[RomFs, dict[str, Any]]":
    """A ROM and its manifest. ValueError says in plain words why it cannot be played."""
    try:
        rom = RomFs(b"/sd/roms/" + name)
        file = rom.open("/manifest.json", "rb")
        manifest = json.loads(file.read(_LARGEST_MANIFEST))
        newer = manifest["format"] > _FORMAT or manifest["sdk"] > _SDK
        whole = newer or type(manifest["title"]) is type(manifest["save"]) is str
    except (KeyError, TypeError, ValueError, RuntimeError, MemoryError):
        whole = False
    except OSError as error:
        if error.errno != _ENOENT:
            raise
        whole = False
    if not whole:
        raise ValueError("This game's file is damaged. Copy it again")
    if newer:
        raise ValueError("To play this game, update the firmware")
    return rom, manifest
