"""Packs compiled modules into firmware.bin, which firmware/archive.py serves to `import`.

The file is "PBA1", the number of entries, the entries, and the modules. An entry is the CRC-32 of
a path, its kind and its offset, big-endian.
"""

import struct
import zlib
from collections.abc import Mapping
from enum import IntEnum
from pathlib import PurePosixPath

_MAGIC = b"PBA1"
_ENTRY = struct.Struct(">IBH")
_WINDOW_BITS = 10  # the console needs a window of this size on its heap while it imports

# Inflating takes time, which matters least for these: no game waits for them.
_UNHURRIED = (
    *("selftest", "rescue", "crash"),
    *("launcher", "shelf", "widgets", "tiny", "panels", "panel_start"),
)

# It also takes 2.5 KB of heap, which may not be there for these, in the middle of a game.
_CRAMPED = (
    *("menu", "header", "settings", "kept", "notice", "sleep", "romdata"),
    *("card_saves", "_savedata", "card_start", "sdcard_start"),
)

# These are small or gone again before a game starts, so it matters little where they land.
_ANYWHERE = (
    *("config", "startup", "card_start", "sdcard_start", "library", "kept", "settings"),
    *("buttons", "scene", "save"),
)


class _Kind(IntEnum):
    FOLDER = 0
    STORED = 1
    DEFLATED = 2
    ANYWHERE = 3  # stored, and loaded without a collection first


def pack(modules: Mapping[str, bytes], room: int) -> bytes:
    """Deflates only as many modules as it takes to fit `room`, or all if that is not enough."""
    folders = sorted({str(up) for name in modules for up in PurePosixPath(name).parents[:-1]})
    start = len(_MAGIC) + 1 + _ENTRY.size * (len(folders) + len(modules))
    deflated = {name: zlib.compress(data, 9, -_WINDOW_BITS) for name, data in modules.items()}

    def reluctance(name: str) -> tuple[bool, bool, float]:
        stem = PurePosixPath(name).stem
        return stem in _CRAMPED, stem not in _UNHURRIED, len(deflated[name]) / len(modules[name])

    contents = {
        name: (_Kind.ANYWHERE if PurePosixPath(name).stem in _ANYWHERE else _Kind.STORED, data)
        for name, data in sorted(modules.items())
    }
    for name in sorted(contents, key=reluctance):
        too_large = start + sum(len(data) for _, data in contents.values()) > room
        if too_large and len(deflated[name]) < len(modules[name]):
            contents[name] = _Kind.DEFLATED, deflated[name]

    index, body = b"", b""
    for name, (kind, data) in (dict.fromkeys(folders, (_Kind.FOLDER, b"")) | contents).items():
        index += _ENTRY.pack(zlib.crc32(f"/{name}".encode()), kind, start + len(body))
        body += data
    return _MAGIC + bytes([len(index) // _ENTRY.size]) + index + body
