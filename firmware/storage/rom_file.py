"""An open entry of a ROM. It stays on the card, so it may be far larger than the heap."""

import io
from binascii import crc32

from micropython import const

from firmware.storage.errors import DAMAGED, RomError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.storage.rom_reader import Entry, RomReader

_LINE_PIECE = const(64)


class RomFile(io.IOBase):
    """One that is read straight through has its CRC checked. Sizes count bytes, even in text."""

    def __init__(self, rom: "RomReader", entry: "Entry", text: bool) -> None:
        self._rom = rom
        self._start, self._size, self._checksum = entry
        self._text = text
        self._at = 0
        self._checked = self._crc = 0  # how many bytes, from the first, and their CRC

    def readinto(self, buffer: "Any") -> int:
        if self._at >= self._size:
            return 0
        if len(buffer) > self._size - self._at:
            buffer = memoryview(buffer)[: self._size - self._at]
        count = self._rom.readinto(self._start + self._at, buffer)
        # The buffer's items may be words, so `count` may be more than its length.
        self._advance(buffer, count, is_whole=count >= len(buffer))
        return count

    def read(self, size: "int | None" = -1) -> "Any":
        return self._decoded(self._bytes(-1 if size is None else size))

    def readline(self, size: int = -1) -> "Any":
        line = b""
        while self._at < self._size and not line.endswith(b"\n") and len(line) != size:
            piece = self._bytes(min(_LINE_PIECE, size - len(line)) if size > 0 else _LINE_PIECE)
            length = piece.find(b"\n") + 1 or len(piece)
            self._at -= len(piece) - length
            line += piece[:length]
        return self._decoded(line)

    def readlines(self) -> "list[Any]":
        return list(self)

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = max((0, self._at, self._size)[whence] + offset, 0)
        return self._at

    def tell(self) -> int:
        return self._at

    def close(self) -> None:
        pass

    def ioctl(self, request: int, argument: int) -> int:
        """Built-in readers, such as json.load, ask through this."""
        return 0

    def __enter__(self) -> "RomFile":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> "Any":
        return self

    def __next__(self) -> "Any":
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def _bytes(self, size: int) -> bytes:
        left = max(self._size - self._at, 0)
        size = size if 0 <= size < left else left
        data = self._rom.read(self._start + self._at, size) if size else b""
        self._advance(data, len(data), is_whole=len(data) == size)
        return data

    def _advance(self, data: "Any", count: int, is_whole: bool) -> None:
        if self._at == self._checked:
            self._crc = crc32(data, self._crc)
            self._checked += count
        self._at += count
        if not is_whole or (self._checked == self._size and self._crc != self._checksum):
            raise RomError(DAMAGED)

    def _decoded(self, data: bytes) -> "Any":
        """In text mode, a string, with the rest of a character that `data` ends in."""
        if not self._text:
            return data
        while self._at < self._size:
            following = self._bytes(1)
            if following[0] & 0xC0 != 0x80:  # stop only between characters
                self._at -= 1
                break
            data += following
        return data.decode()
