"""A save file's bytes: two checksummed slots that take turns, so a broken write spoils only one.

The file has its full size from the start, so later saves change neither FAT nor directory.
A slot is the CRC-32 of the file's name and of the rest, a format tag, a sequence number,
the data's length, and the data. The PC's tools use this module too.
"""

from binascii import crc32
from struct import pack, unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Record = tuple[int, bytes]  # sequence number, data

HEADER_BYTES = 14
SLOT_BYTES = 4096
SLOT_STARTS = (0, SLOT_BYTES)

_FORMAT = b"PBS1"
_BLOCK = 512


def data_length(header: bytes) -> int:
    """How much more of the slot that starts so is worth reading."""
    if len(header) < HEADER_BYTES or header[4:8] != _FORMAT:
        return 0
    length: int = unpack_from("<H", header, 12)[0]
    return min(length, SLOT_BYTES - HEADER_BYTES)


def newest(name: str, slots: "Iterable[bytes]") -> "Record | None":
    """What the newest sound slot holds."""
    records = []
    for slot in slots:
        if len(slot) >= HEADER_BYTES and slot[4:8] == _FORMAT:
            checksum, _, sequence = unpack_from("<III", slot)
            end = HEADER_BYTES + data_length(slot)
            if checksum == crc32(slot[4:end], crc32(name.encode())):
                records.append((sequence, slot[HEADER_BYTES:end]))
    return max(records) if records else None


def next_slot(name: str, before: "Record", data: bytes) -> "tuple[int, bytes]":
    """Where to write, and which whole blocks, so that `data` follows the newest record."""
    sequence = before[0] + 1
    return SLOT_STARTS[sequence % 2], _slot(name, sequence, data, _BLOCK)


def new_file(name: str, data: bytes) -> bytes:
    return _slot(name, 0, data, SLOT_BYTES) + _slot(name, 1, data, SLOT_BYTES)


def _slot(name: str, sequence: int, data: bytes, unit: int) -> bytes:
    if HEADER_BYTES + len(data) > SLOT_BYTES:
        raise ValueError("too large for a save file")
    body = _FORMAT + pack("<IH", sequence, len(data)) + data
    slot = pack("<I", crc32(body, crc32(name.encode()))) + body
    return slot + bytes(-len(slot) % unit)
