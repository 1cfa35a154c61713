"""crash.log on the card: text of a fixed size, in which a new crash takes the oldest one's place.

Each of its slots starts with "Crash" and a number, which is 0 until the slot is used.
"""

from errno import EIO

from micropython import const

from firmware.storage import fixed_file
from firmware.storage.errors import CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.interface import Card

_LOG = const("/sd/crash.log")
_SLOTS = const(8)
_SLOT_BYTES = const(1536)
_BLOCK = const(512)
_MARK = const(b"Crash ")


def add(card: "Card", entry: str) -> None:
    """The screen and the serial port tell of the crash too, so this may fail in silence."""
    try:
        card.mount(writing=True)
        latest = _latest_number(card)
        if latest < 0:
            fixed_file.create(_LOG, _slot(0, "(none)", _SLOTS))
            latest = 0
        start = latest % _SLOTS * _SLOT_BYTES
        fixed_file.overwrite(card.volume, _LOG, start, _slot(latest + 1, entry))
    except (CardError, MemoryError):
        pass
    except OSError:
        card.unmount()


def _latest_number(card: "Card") -> int:
    """-1 if there is no log of this form."""
    latest = -1
    if fixed_file.size(_LOG) == _SLOTS * _SLOT_BYTES:
        try:
            with open(_LOG, "rb") as log:
                for slot in range(_SLOTS):
                    log.seek(slot * _SLOT_BYTES)
                    start = log.read(16)
                    number = start[len(_MARK) :].split(b":")[0]
                    if start.startswith(_MARK) and number.isdigit():
                        latest = max(latest, int(number))
        except OSError as error:
            if error.errno != EIO or card.failed:
                raise
            return -1  # the file's entry is torn, and leads nowhere
    return latest


def _slot(number: int, entry: str, copies: int = 1) -> "Iterator[Any]":
    """A block at a time, in one buffer, since the crash may have been a full heap."""
    text = _MARK + ("%d: %s\n" % (number, entry)).encode()
    end = min(len(text), _SLOT_BYTES - 1)
    while end < len(text) and text[end] & 0xC0 == 0x80:  # not within a character
        end -= 1
    block, spaces = bytearray(_BLOCK), b" " * 64
    for index in range(copies * _SLOT_BYTES // _BLOCK):
        start = index * _BLOCK % _SLOT_BYTES
        for at in range(0, _BLOCK, len(spaces)):
            block[at : at + len(spaces)] = spaces
        piece = text[start : min(start + _BLOCK, end)]
        block[: len(piece)] = piece
        if start + _BLOCK == _SLOT_BYTES:
            block[-1] = ord("\n")
        yield block
