"""A ROM, which is a ZIP of stored entries, as a read-only filesystem."""

import io
from binascii import crc32
from struct import unpack

from micropython import const

from firmware.parts import card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ENOENT = const(2)
_EROFS = const(30)
_BUFFER_SIZE = const(11)  # the ioctl by which import asks how much to read at once
_HEADER = const(46)  # of an entry in the central directory
_RUN = const(8)  # entries from one mark to the next
_DAMAGED = const("This game's file is damaged")


class RomFs:
    """Keeps a byte and a half for each entry, and reads the rest of the index from the card.

    All its files share one handle, because each open would search the whole roms/ folder again.
    """

    def __init__(self, path: bytes) -> None:
        self._path = path
        self.file = open(path, "rb")  # noqa: SIM115
        self.hidden = b".mpy"  # the ending of the modules that import must not see
        self._folders = [b""]  # only those with code, or data/ would hide a data.py
        end = self.file.seek(0, 2) - 22
        magic, _, count, size, place = unpack("<4s6sHII", self._read(end, 20))
        if magic != b"PK\5\6" or place + size != end or count * _HEADER > size:
            raise ValueError(_DAMAGED)
        self._hashes = bytearray(count)
        self._marks = [0] * (count // _RUN + 1)
        for index in range(count):
            if not index % _RUN:
                self._marks[index // _RUN] = place
            place, name, _ = self._entry(place)
            self._hashes[index] = crc32(name) & 255
            if name.endswith(b".py"):
                while b"/" in name:
                    name = name[: name.rfind(b"/")]
                    if name not in self._folders:
                        self._folders.append(name)

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        if path.strip("/").encode() in self._folders:
            return (0x4000,) + (0,) * 9
        return (0x8000, 0, 0, 0, 0, 0, self._find(path)[1], 0, 0, 0)

    def open(self, path: str, mode: str) -> "Any":
        if mode.strip("rbt"):
            raise OSError(_EROFS)
        crc, size, place = self._find(path)
        place += 30 + sum(unpack("<HH", self._read(place + 26, 4)))
        # Damaged machine code could hang the console. Data may be too large to check.
        if not path.startswith("/data/"):
            found = 0
            for offset in range(0, size, 256):
                found = crc32(self._read(place + offset, min(256, size - offset)), found)
            if found != crc:
                raise ValueError(_DAMAGED)
        return RomFile(self, place, size, "b" not in mode)

    def fill(self, place: int, buffer: "Any") -> None:
        try:
            self.file.seek(place)
            count = self.file.readinto(buffer)
        except OSError:  # the card may have been out for a moment
            card.reset()
            card.mount()
            self.file = open(self._path, "rb")  # noqa: SIM115
            self.file.seek(place)
            count = self.file.readinto(buffer)
        if count != len(buffer):
            raise ValueError(_DAMAGED)

    def _read(self, place: int, size: int) -> bytes:
        buffer = bytearray(size)
        self.fill(max(place, 0), buffer)
        return bytes(buffer)

    def _entry(self, place: int) -> "tuple[int, bytes, tuple[int, int, int]]":
        """The place of the next entry, this one's name, and its CRC, size and place."""
        fields = unpack("<4s6sH4sI4sIHHH8sI", self._read(place, _HEADER))
        if fields[0] != b"PK\1\2" or fields[2] or fields[7] > 255:
            raise ValueError(_DAMAGED)
        place += _HEADER
        name = self._read(place, fields[7])
        return place + sum(fields[7:10]), name, (fields[4], fields[6], fields[11])

    def _find(self, path: str) -> "tuple[int, int, int]":
        wanted = path.lstrip("/").encode()
        if wanted.startswith(b"data/") or not wanted.endswith(self.hidden):
            key = bytes((crc32(wanted) & 255,))
            index = self._hashes.find(key)
            while index >= 0:
                place = self._marks[index // _RUN]
                for _ in range(index % _RUN + 1):
                    place, name, found = self._entry(place)
                if name == wanted:
                    return found
                index = self._hashes.find(key, index + 1)
        raise OSError(_ENOENT)


class RomFile(io.IOBase):
    """An entry, open for reading. It stays on the card, so it may be larger than the heap."""

    def __init__(self, rom: RomFs, start: int, size: int, text: bool) -> None:
        self._rom = rom
        self._start = start
        self._size = size
        self._text = text
        self._at = 0

    def readinto(self, buffer: "Any") -> int:
        count = max(self._size - self._at, 0)
        if count < len(buffer):
            buffer = memoryview(buffer)[:count]
        self._rom.fill(self._start + self._at, buffer)
        self._at += len(buffer)
        return len(buffer)

    def read(self, size: int = -1) -> "Any":
        left = max(self._size - self._at, 0)
        data = self._take(left if size < 0 else min(size, left))
        while self._text and self._at < self._size:  # never stop inside a character
            if self._rom._read(self._start + self._at, 1)[0] & 0xC0 != 0x80:
                break
            data += self._take(1)
        return data.decode() if self._text else data

    def readline(self) -> "Any":
        line = b""
        while self._at < self._size and not line.endswith(b"\n"):
            piece = self._take(min(32, self._size - self._at))
            end = piece.find(b"\n") + 1 or len(piece)
            self._at -= len(piece) - end
            line += piece[:end]
        return line.decode() if self._text else line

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
        return 255 if request == _BUFFER_SIZE else 0

    def __iter__(self) -> "Any":
        return self

    def __next__(self) -> "Any":
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def __enter__(self) -> "RomFile":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def _take(self, size: int) -> bytes:
        self._at += size
        return self._rom._read(self._start + self._at - size, size)
