"""A ROM, which is a ZIP of stored entries, as a read-only filesystem."""

import gc
import io
from binascii import crc32
from struct import unpack

from micropython import const

from firmware.parts import card
from firmware.transient import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Any

_ENOENT = const(2)
_EROFS = const(30)
_CLOSE = const(4)
_BUFFER_SIZE = const(11)  # the ioctl by which import asks how much to read at once
_HEADER = const(30)  # of an entry

interrupted = False  # by a Ctrl-C that import would have swallowed. `shell` raises it again


class RomFs:
    """All its files share one handle, because each open would search the roms/ folder again.

    `library` fills it in, so that the code for that need not stay in memory.
    """

    path: bytes
    file: "Any"
    hashes: bytearray  # a byte for each entry's name
    places: "array[int]"  # and where that entry starts
    folders: "list[str]"  # only those with code
    data_file: "Any" = None  # the class for data/, once a game has wanted it

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        global interrupted
        try:
            if path in self.folders:
                return (0x4000,) + (0,) * 9
            if entry := self.find(path):
                return (0x8000, 0, 0, 0, 0, 0, entry[1], 0, 0, 0)
        except KeyboardInterrupt:
            interrupted = True
            return self.stat(path)
        raise OSError(_ENOENT)  # not from within `try`, or a Ctrl-C could strike in `except`

    def open(self, path: str, mode: str) -> "Any":
        if mode.strip("rbt"):
            raise OSError(_EROFS)
        entry = self.find(path)
        if not entry:
            raise OSError(_ENOENT)
        if path.startswith("/data/"):
            self.data_file = self.data_file or load("romdata").DataFile
            return self.data_file(self, entry, mode)
        if path.endswith("py"):
            gc.collect()  # so that a game's modules lie close together
        return RomFile(self, entry)

    def find(self, path: str) -> "tuple[int, int, int] | None":
        """Where an entry's bytes start, how many they are, and their CRC."""
        name = path[1:].encode()
        key = bytes((crc32(name) & 255,))
        index = self.hashes.find(key)
        while index >= 0:
            header = bytearray(_HEADER + len(name))
            self.fill(self.places[index], header)
            checksum, size, _, length, extra = unpack("<IIIHH", header[14:_HEADER])
            if length == len(name) and header[_HEADER:] == name:
                return self.places[index] + len(header) + extra, size, checksum
            index = self.hashes.find(key, index + 1)
        return None

    def fill(self, start: int, buffer: "Any") -> "Any":
        try:
            self.file.seek(start)
            return self.file.readinto(buffer)
        except OSError:  # the card may have been out for a moment
            card.reset()
            card.mount()
            self.file = open(self.path, "rb")  # noqa: SIM115
            self.file.seek(start)
            return self.file.readinto(buffer)


class RomFile(io.IOBase):
    """An entry to be read once through, as import and the asset loaders do. Its CRC is checked."""

    def __init__(self, rom: RomFs, entry: "tuple[int, int, int]") -> None:
        self.rom = rom
        self.at, size, self.checksum = entry
        self.end = self.at + size
        self.crc = 0

    def readinto(self, buffer: "Any") -> int:
        buffer = memoryview(buffer)[: max(self.end - self.at, 0)]
        count = len(buffer)
        whole = self.rom.fill(self.at, buffer) == count
        self.at += count
        if count and self.checksum:
            self.crc = crc32(buffer, self.crc)
            whole &= self.at < self.end or self.crc == self.checksum
        if not whole:
            self.at = self.end
            raise ValueError("this game's file is damaged")
        return count

    def read(self, size: int = -1) -> "Any":
        left = max(self.end - self.at, 0)
        buffer = bytearray(size if 0 <= size < left else left)
        self.readinto(buffer)
        return bytes(buffer)

    def ioctl(self, request: int, argument: int) -> int:
        # Damage could make import stop early, and run what has not been checked.
        while request == _CLOSE and self.read(64):
            pass
        return 255 if request == _BUFFER_SIZE else 0

    def __enter__(self) -> "RomFile":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    close = __exit__
