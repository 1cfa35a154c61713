"""A ROM's data files. They stay on the card, so they may be far larger than the heap."""

from firmware.romfs import RomFile, RomFs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class DataFile(RomFile):
    """In text mode, sizes and positions still count bytes."""

    def __init__(self, rom: RomFs, mode: str) -> None:
        RomFile.__init__(self, rom)
        self.checksum = 0  # it may be read in any order, so it cannot be checked
        self.start = self.at
        self.text = "b" not in mode

    def read(self, size: "int | None" = -1) -> "Any":
        return self.finished(RomFile.read(self, -1 if size is None else size))

    def finished(self, data: bytes) -> "Any":
        """In text mode, decoded, with the rest of a character that `data` ends in."""
        while self.text and self.at < self.end:
            following = RomFile.read(self, 1)
            if following[0] & 0xC0 != 0x80:  # stop only between characters
                self.at -= 1
                break
            data += following
        return data.decode() if self.text else data

    def readline(self, size: int = -1) -> "Any":
        line = b""
        while self.at < self.end and not line.endswith(b"\n") and len(line) != size:
            piece = RomFile.read(self, min(32, size - len(line)) if size > 0 else 32)
            length = piece.find(b"\n") + 1 or len(piece)
            self.at -= len(piece) - length
            line += piece[:length]
        return self.finished(line)

    def readlines(self) -> "list[Any]":
        return list(self)

    def seek(self, offset: int, whence: int = 0) -> int:
        self.at = max((self.start, self.at, self.end)[whence] + offset, self.start)
        return self.tell()

    def tell(self) -> int:
        return self.at - self.start

    def __iter__(self) -> "Any":
        return self

    def __next__(self) -> "Any":
        line = self.readline()
        if not line:
            raise StopIteration
        return line
