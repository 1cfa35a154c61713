"""The list of ROMs on the card. File names are bytes, because FAT gives them in code page 437."""

import os
from binascii import crc32
from errno import ENOENT

from micropython import const

from firmware import mailbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FOLDER = b"/sd/roms"

_IS_FOLDER = const(0x4000)
_NAME_BYTES = const(32)  # that the mailbox has room for


def code(name: bytes) -> int:
    """What stands for a ROM in the mailbox."""
    checksum: int = crc32(name)
    return checksum & 0x3FFFFFFF | 1


def find(wanted: int) -> "bytes | None":
    """The name with this code. The last game's is given without a look at the card."""
    last = mailbox.read_bytes(mailbox.LAST_NAME, _NAME_BYTES).rstrip(b"\0")
    if code(last) == wanted:
        return last
    for name in listed():
        if code(name) == wanted:
            return name
    return None


def remember(name: bytes) -> None:
    """Make this the last game. With the start of its name at hand, most need no search."""
    mailbox.write(mailbox.LAST_GAME, code(name))
    mailbox.write_bytes(mailbox.LAST_NAME, (name + bytes(_NAME_BYTES))[:_NAME_BYTES])


def choose(name: bytes) -> None:
    """Have this ROM start after the next reset."""
    mailbox.write(mailbox.LAUNCH, code(name))


def listed() -> "Iterator[bytes]":
    try:
        entries: Any = os.ilistdir(FOLDER)
    except OSError as error:
        if error.errno == ENOENT:
            return
        raise
    for name, kind, _, size in entries:
        # macOS leaves a ._NAME of 4 KB beside every file. FAT may list it as _NAME~1.
        litter = name.startswith(b".") or (size == 4096 and name.startswith(b"_") and b"~" in name)
        if name[-4:].lower() == b".rom" and kind != _IS_FOLDER and not litter:
            yield name
