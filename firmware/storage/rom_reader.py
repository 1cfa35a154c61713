"""A ROM on the card: a ZIP of stored entries. See docs/internals/rom-format.md."""

from array import array
from binascii import crc32
from struct import pack, unpack_from

from micropython import const

from firmware import for_starting
from firmware.storage.errors import DAMAGED, CardError, RomError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.interface import Card

    Entry = tuple[int, int, int]  # where its bytes start, their number, and their CRC

_HEADER_BYTES = const(30)  # in front of an entry's own


class RomReader:
    """It comes from `rom_index.open_rom`, which tells it of the entries.

    They all share one open file, because each open would search the roms/ folder again.
    """

    manifest: "dict[str, Any]"

    @for_starting
    def __init__(self, card: "Card", path: bytes) -> None:
        self.packages = {""}  # the folders that hold code
        self.card = card
        self._path = path
        # A dict of 4,096 names would take most of a game's heap. These take six bytes for each.
        self._tags = bytearray()
        self._places = array("I")
        self._open()
        self.size = self.file.seek(0, 2)

    @for_starting
    def add(self, name: bytes, place: int) -> None:
        """Note where an entry's header is."""
        self._tags.extend(_tag(name))
        self._places.append(place)

    def find(self, name: str) -> "Entry | None":
        wanted = name.encode()
        tag = _tag(wanted)
        at = self._tags.find(tag)
        while at >= 0:
            if at % 2 == 0:
                place = self._places[at // 2]
                header = self.read(place, _HEADER_BYTES + len(wanted))
                if header[_HEADER_BYTES:] == wanted:
                    checksum, size, length, extra = unpack_from("<I4xIHH", header, 14)
                    if length == len(wanted):
                        return place + len(header) + extra, size, checksum
            at = self._tags.find(tag, at + 1)
        return None

    def content(self, entry: "Entry") -> bytes:
        start, size, checksum = entry
        data = self.read(start, size) if start + size <= self.size else b""
        if crc32(data) != checksum:
            raise RomError(DAMAGED)
        return data

    def read(self, start: int, size: int) -> bytes:
        data: bytes = self._at(start, "read", size)
        return data

    def readinto(self, start: int, buffer: "Any") -> int:
        count: int = self._at(start, "readinto", buffer)
        return count

    def _at(self, start: int, method: str, argument: object) -> "Any":
        # A file does not keep its mount alive, so one from an earlier mount is not safe to try.
        if self._volume is self.card.volume:
            try:
                self.file.seek(start)
                return getattr(self.file, method)(argument)
            except OSError:  # the card may have been out for a moment
                self.card.unmount()
        try:
            self.card.mount()
        except CardError as error:
            raise OSError(str(error))  # which is what a game expects of a file
        self._open()
        self.file.seek(start)
        return getattr(self.file, method)(argument)

    def _open(self) -> None:
        self.file = open(self._path, "rb")  # noqa: SIM115
        self._volume = self.card.volume


def _tag(name: bytes) -> bytes:
    return pack("<H", hash(name) & 0xFFFF)
