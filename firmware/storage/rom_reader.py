"""A ROM on the card: a ZIP of stored entries. See docs/internals/rom-format.md."""

import json
from array import array
from binascii import crc32
from struct import pack, unpack, unpack_from

from micropython import const

from firmware.storage import library
from firmware.storage.errors import DAMAGED, CardError, RomError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.interface import Card

    Entry = tuple[int, int, int]  # where its bytes start, their number, and their CRC

_FORMAT = const(1)
_SDK = const(3)
_MOST_ENTRIES = const(10_000)
_LARGEST_MANIFEST = const(4096)
_LEADING_ENTRIES = const(4)  # the manifest, the cover, and pictures of the title and author

_END_BYTES = const(22)
_LISTING_BYTES = const(46)  # an entry's header in the central directory
_LISTING_MAGIC = const(0x02014B50)
_HEADER_BYTES = const(30)  # and in front of its own bytes
_LONGEST_NAME = const(512)


class RomReader:
    """Raises RomError if it cannot be played. Unless `whole`, only the leading entries are found.

    All entries share one open file, because each open would search the roms/ folder again.
    """

    def __init__(self, card: "Card", name: bytes, whole: bool) -> None:
        self.packages = {""}  # the folders that hold code
        self._card = card
        self._path = library.FOLDER + b"/" + name
        # A dict of 4,096 names would take most of a game's heap. These take six bytes for each.
        self._tags = bytearray()
        self._places = array("I")
        self._open()
        self._index(whole)
        self.manifest = self._read_manifest()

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
        data = self.read(start, size) if start + size <= self._size else b""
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
        if self._volume is self._card.volume:
            try:
                self._file.seek(start)
                return getattr(self._file, method)(argument)
            except OSError:  # the card may have been out for a moment
                self._card.unmount()
        try:
            self._card.mount()
        except CardError as error:
            raise OSError(str(error))  # which is what a game expects of a file
        self._open()
        self._file.seek(start)
        return getattr(self._file, method)(argument)

    def _open(self) -> None:
        self._file = open(self._path, "rb")  # noqa: SIM115
        self._volume = self._card.volume

    def _index(self, whole: bool) -> None:
        file = self._file
        self._size = file.seek(0, 2)
        file.seek(max(self._size - _END_BYTES, 0))
        magic, count, size, start = self._unpack("<4s6xHII2x", _END_BYTES)
        if magic != b"PK\5\6" or start + size + _END_BYTES != self._size:
            raise RomError(DAMAGED)
        if count > _MOST_ENTRIES:
            raise RomError(DAMAGED if count * _LISTING_BYTES > size else "This game is too large")
        file.seek(start)
        for _ in range(count if whole else min(count, _LEADING_ENTRIES)):
            fields = self._unpack("<I6xH16xHHH8xI", _LISTING_BYTES)
            magic, compression, length, extra, comment, place = fields
            rest = length + extra + comment
            if magic != _LISTING_MAGIC or compression or rest > _LONGEST_NAME or place > start:
                raise RomError(DAMAGED)
            name = file.read(rest)[:length]
            self._tags.extend(_tag(name))
            self._places.append(place)
            if name.endswith(b".py") and not name.startswith(b"raw-data/"):
                self._note_packages(name)

    def _note_packages(self, name: bytes) -> None:
        try:
            folders = name.decode().split("/")[:-1]
        except UnicodeError:
            raise RomError(DAMAGED)
        for depth in range(len(folders)):
            self.packages.add("/".join(folders[: depth + 1]))

    def _unpack(self, layout: str, size: int) -> "tuple[Any, ...]":
        data = self._file.read(size)
        if len(data) < size:
            raise RomError(DAMAGED)
        return unpack(layout, data)

    def _read_manifest(self) -> "dict[str, Any]":
        entry = self.find("manifest.json")
        if not entry or entry[1] > _LARGEST_MANIFEST:
            raise RomError(DAMAGED)
        try:
            manifest: dict[str, Any] = json.loads(self.content(entry))
            is_newer = manifest["format"] > _FORMAT or manifest["sdk"] > _SDK
            is_sound = is_newer or type(manifest["title"]) is type(manifest["save"]) is str
        except (KeyError, TypeError, ValueError, RuntimeError):
            is_sound = False
        if not is_sound:
            raise RomError(DAMAGED)
        if is_newer:
            raise RomError("To play this game, update the firmware")
        return manifest


def _tag(name: bytes) -> bytes:
    return pack("<H", hash(name) & 0xFFFF)
