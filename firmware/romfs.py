"""A ROM, which is a ZIP of stored entries, as a read-only filesystem."""

import gc
import io
from binascii import crc32
from struct import unpack_from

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
_LITTER = const(750)  # about what reading a file leaves on the heap, besides its own size
_MOST_LITTER = const(7500)  # on an empty heap

interrupted = False  # by a Ctrl-C that import would have swallowed. `shell` raises it again


class RomFs:
    """All its files share one handle, because each open would search the roms/ folder again.

    `library` fills it in, so that the code for that need not stay in memory.
    """

    path: bytes
    file: "Any"
    volume: object  # the mount that `file` was opened on
    hashes: bytes  # the low byte of the hash of each entry's name
    places: "array[int]"  # where that entry starts << 3 | three more bits of the hash
    folders: "list[str]"  # only those with code
    data_file: "Any" = None  # the class for raw-data/, once a game has wanted it
    name: "bytes | None" = None  # of the entry found last, since import asks twice
    entry: "tuple[int, ...]"  # its CRC and its size
    start: int  # of its bytes
    litter = loaded = 0  # bytes since the last collection, and in all

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        global interrupted
        try:
            if path in self.folders:
                return (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
            if self.find(path.encode()[1:]):
                return (0x8000, 0, 0, 0, 0, 0, self.entry[1], 0, 0, 0)
        except KeyboardInterrupt:
            interrupted = True
            return self.stat(path)
        raise OSError(_ENOENT)  # not from within `try`, or a Ctrl-C could strike in `except`

    def open(self, path: str, mode: str) -> "Any":
        if mode not in ("rb", "r", "rt"):
            raise OSError(_EROFS)
        if not self.find(path.encode()[1:]):
            raise OSError(_ENOENT)
        if path.startswith("/raw-data/"):
            self.data_file = self.data_file or load("romdata").DataFile
            return self.data_file(self, mode)
        # A collection packs a game's parts together, but takes longer than loading a small one.
        # So they come more often as the heap fills.
        self.loaded += self.entry[1]
        self.litter += self.entry[1] + _LITTER
        if self.litter > _MOST_LITTER - self.loaded // 5:
            self.litter = 0
            gc.collect()
        return RomFile(self)

    def find(self, name: bytes) -> bool:
        """Whether there is such an entry. If so, `entry` and `start` describe it."""
        at = -1
        while name != self.name:
            at = self.hashes.find(bytes((hash(name) & 255,)), at + 1)
            if at < 0:
                return False
            if self.places[at] & 7 == hash(name) >> 8 & 7:
                self.look_at(self.places[at] >> 3, name)
        return True

    def look_at(self, start: int, name: bytes) -> None:
        """Make the entry that starts here the one found, if it has this name."""
        header = bytearray(_HEADER + len(name))
        self.fill(start, header)
        if header[26] | header[27] << 8 == len(name) and header.endswith(name):
            self.entry = unpack_from("<I4xI2xH", header, 14)
            self.start = start + len(header) + self.entry[2]
            self.name = name

    def fill(self, start: int, buffer: "Any") -> "Any":
        # A file does not keep its mount alive, so one from an earlier mount points at freed heap.
        if self.volume is card.volume:
            try:
                self.file.seek(start)
                return self.file.readinto(buffer)
            except OSError:  # the card may have been out for a moment
                card.reset()
        card.mount()
        self.file = open(self.path, "rb")  # noqa: SIM115
        self.volume = card.volume
        self.file.seek(start)
        return self.file.readinto(buffer)


class RomFile(io.IOBase):
    """An entry to be read once through, as import and the asset loaders do. Its CRC is checked."""

    def __init__(self, rom: RomFs) -> None:
        """Opens the entry that `rom` found last."""
        self.rom = rom
        self.at = rom.start
        self.end = rom.start + rom.entry[1]
        self.crc = 0
        self.checksum = rom.entry[0]

    def readinto(self, buffer: "Any") -> int:
        if self.at >= self.end:
            return 0
        if len(buffer) > self.end - self.at:
            buffer = memoryview(buffer)[: self.end - self.at]
        count: int = self.rom.fill(self.at, buffer)
        self.at += count
        if self.checksum:
            self.crc = crc32(buffer, self.crc)
        # The buffer's items may be words, so `count` may be more than its length.
        if count < len(buffer) or (self.at >= self.end and self.crc != self.checksum):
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
        while request == _CLOSE and self.at < self.end:
            self.read(64)
        return 255 if request == _BUFFER_SIZE else 0

    def __enter__(self) -> "RomFile":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    close = __exit__
