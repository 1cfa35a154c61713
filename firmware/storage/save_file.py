"""A save's files. Each has two checksummed slots that take turns, so a broken write spoils one.

A file has its full size from the start, so later saves change neither FAT nor directory. Data that
is too long for the small file goes in a large one, to which the small one then refers.
docs/internals/save-format.md gives the bytes. The PC's tools use this module too.

Data comes and goes in chunks, because a game's heap may have no gap that would hold it whole.
"""

from binascii import crc32
from struct import pack, unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    Chunks = Sequence[bytes]
    Record = tuple[int, Chunks, int]  # sequence number, data, its checksum
    Read = Callable[[int, int], bytes]  # from a start, up to a length

LARGE_SUFFIX = "-large"
IN_LARGE_FILE = [b">"]  # the small file's data, then

_BLOCK = 512
_PIECE = 4096  # bytes in one read or write


class SaveFile:
    slot_bytes = 4096
    capacity = 4082
    _tag = b"PBS1"
    _layout = "<4sIH"  # after the checksum: the tag, the sequence number and the length

    def __init__(self, name: str) -> None:
        self.name = name

    def newest(self, read: "Read", whole: bool = True) -> "Record | None":
        """What the newest sound slot holds. Unless `whole`, only its first chunks are kept."""
        slots, first = [], self.slot_bytes - self.capacity
        for start in 0, self.slot_bytes:
            header = read(start, first)
            if len(header) == first:
                tag, sequence, length = unpack_from(self._layout, header, 4)
                if tag == self._tag and length <= self.capacity:
                    # The rest of this block is at hand now, and would later be read again.
                    data = [read(start + first, min(length, _BLOCK - first))]
                    slots.append((sequence, start, first + length, header, data))
        slots.sort(reverse=True)
        for sequence, start, end, header, data in slots:
            of_data = crc32(data[0])
            of_slot = crc32(data[0], crc32(self.name.encode() + header[4:]))
            for at in range(_BLOCK, end, _PIECE):
                chunk = read(start + at, min(end - at, _PIECE))
                of_data, of_slot = crc32(chunk, of_data), crc32(chunk, of_slot)
                if whole or at == _BLOCK:
                    data.append(chunk)
            if header.startswith(pack("<I", of_slot)):
                return sequence, data, of_data
        return None

    def next_slot(self, newest: int, data: "Chunks") -> "tuple[int, Iterator[bytes]]":
        """Where to write, and which whole blocks, so that `data` follows that sequence number."""
        size = self.slot_bytes - self.capacity + length_of(data)
        start = (newest + 1) % 2 * self.slot_bytes
        return start, self._slot(newest + 1, data, size + -size % _BLOCK)

    def new(self, data: "Chunks") -> "Iterator[bytes]":
        for sequence in 0, 1:
            yield from self._slot(sequence, data, self.slot_bytes)

    def _slot(self, sequence: int, data: "Chunks", size: int) -> "Iterator[bytes]":
        piece = self._header(sequence, data)
        for chunk in data:
            for at in range(0, len(chunk), _PIECE):
                piece += chunk[at : at + _PIECE]
                if len(piece) >= _PIECE:
                    yield piece[:_PIECE]
                    piece, size = piece[_PIECE:], size - _PIECE
        if piece:
            piece += bytes(-len(piece) % _BLOCK)
            yield piece
        # A first save may come in a full heap, so a small file's zeros take little of it.
        most = min(self.slot_bytes // 4, _PIECE)
        for left in range(size - len(piece), 0, -most):
            yield bytes(min(left, most))

    def _header(self, sequence: int, data: "Chunks") -> bytes:
        fields = pack(self._layout, self._tag, sequence, length_of(data))
        return pack("<I", checksum_of(data, crc32(self.name.encode() + fields))) + fields


class LargeFile(SaveFile):
    slot_bytes = 69_632
    capacity = 69_616
    _tag = b"PBL1"
    _layout = "<4sII"


def large_file(save: str) -> LargeFile:
    return LargeFile(save + LARGE_SUFFIX)


def length_of(data: "Chunks") -> int:
    return sum(map(len, data))


def checksum_of(data: "Chunks", checksum: int = 0) -> int:
    for chunk in data:
        checksum = crc32(chunk, checksum)
    return checksum


def record_of(save: str, newest: "Callable[[SaveFile], Record | None]") -> "Record | None":
    """The one with a save's data, given a way to read its files."""
    record = newest(SaveFile(save))
    return newest(large_file(save)) if record and record[1] == IN_LARGE_FILE else record


def writes_for(save: str, data: "Chunks") -> "list[tuple[SaveFile, Chunks]]":
    """What to put in which file. In this order, the old data loads until the new is whole."""
    small = SaveFile(save)
    if length_of(data) <= small.capacity:
        return [(small, [b"".join(data)])]
    large = large_file(save)
    if length_of(data) > large.capacity:
        raise ValueError("too large for a save file")
    return [(large, data), (small, IN_LARGE_FILE)]
