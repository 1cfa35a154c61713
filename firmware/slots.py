"""A save file: two checksummed slots that take turns, so that a broken write spoils only one.

The file has its full size from the start, so later saves change neither FAT nor directory.
A slot is the CRC-32 of the file's name and of the rest, a format tag, a sequence number,
the data's length, and the data. The PC's tools use this module too.
"""

import os
from binascii import crc32
from struct import pack, unpack

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Record = tuple[int, bytes]  # sequence number, data

_FORMAT = const(b"PBS1")
_BLOCK = const(512)
_SLOT = const(4096)
_HEADER = const(14)
_ENOENT = const(2)
_EFBIG = const(27)
_ENOSPC = const(28)


def _size(path: str) -> int:
    """-1 if there is no such file."""
    try:
        return os.stat(path)[6]
    except OSError as error:
        if error.errno != _ENOENT:
            raise
        return -1


def read(folder: str, name: str) -> "Record | None":
    """The newest sound slot. Raises OSError if there is none but one could not be read."""
    path = folder + "/" + name
    newest = failure = None
    for start in range(0, min(_size(path), 2 * _SLOT), _SLOT):
        try:
            with open(path, "rb") as file:  # afresh, as an error sticks to an open file
                file.seek(start)
                header = file.read(_HEADER)
                if len(header) == _HEADER and header[4:8] == _FORMAT:
                    checksum, _, sequence, length = unpack("<IIIH", header)
                    data = file.read(min(length, _SLOT))
                    sound = checksum == crc32(data, crc32(name.encode() + header[4:]))
                    if sound and (not newest or sequence > newest[0]):
                        newest = sequence, data
        except OSError as error:
            failure = error  # a card may refuse to read a block that was torn
    if failure and not newest:
        raise failure
    return newest


def write(
    folder: str,
    name: str,
    newest: "Record | None",
    data: bytes,
    before_needless_close: "Callable[[], None]",
) -> None:
    """Store `data` after `newest`, which is what `read` has just returned."""
    if len(data) > _SLOT - _HEADER:
        raise OSError(_EFBIG)
    path = folder + "/" + name
    size = _size(path)
    if newest:
        sequence = newest[0] + 1
        with open(path, "r+b") as file:
            file.seek(sequence % 2 * _SLOT)
            file.write(_slot(name, sequence, data))
            # Whole blocks go straight to the card. Closing would only date the directory entry.
            if file.tell() <= size:
                before_needless_close()
        return
    if size >= 0:
        # A torn entry may claim another file's clusters, so it is neither rewritten nor removed.
        aside = path
        while _size(aside) >= 0:
            aside += "~"
        os.rename(path, aside)
    elif _size(folder) < 0:
        os.mkdir(folder)
    # No `with`: after a Ctrl-C the closing fails, and that error would take its place.
    file = open(path, "wb")  # noqa: SIM115
    try:
        for sequence in range(2):
            file.write(_slot(name, sequence, data))
            while file.tell() % _SLOT:
                file.write(bytes(_BLOCK))
        file.close()
    except BaseException as error:
        try:  # left open, it would be written in the middle of some later collection
            file.close()
        except OSError:
            pass
        if isinstance(error, OSError) and error.errno == _ENOSPC:
            os.remove(path)
        raise


def _slot(name: str, sequence: int, data: bytes) -> bytearray:
    header = _FORMAT + pack("<IH", sequence, len(data))
    end = _HEADER + len(data)
    slot = bytearray(end + -end % _BLOCK)
    slot[:_HEADER] = pack("<I", crc32(data, crc32(name.encode() + header))) + header
    slot[_HEADER:end] = data
    return slot
