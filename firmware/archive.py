"""The modules of firmware.bin as a filesystem, so that they can be imported.

As separate files they would not fit the Black Pill's /flash. The image builder packs them (see
pillbox_emulator/archive.py for the layout) and appends this file to the `firmware` package, which
is then itself the filesystem.
"""

import gc
import io
import sys
from binascii import crc32

import deflate
import vfs
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FILE = const("/flash/firmware.bin")
_MAGIC = const(b"PBA1")
_WINDOW_BITS = const(10)
_FOLDER = const(0)
_DEFLATED = const(2)
_ANYWHERE = const(3)

with io.open(_FILE, "rb") as file:  # noqa: UP020
    if file.read(4) != _MAGIC:
        raise OSError("flash the firmware again")
    _index = file.read(7 * file.read(1)[0])
del file


def _entry(path: str) -> "Any":
    """Its kind and the two bytes of its offset. To import, any exception means "not found"."""
    at = _index.index(crc32(path.encode()).to_bytes(4, "big"))
    return _index[at + 4 : at + 7]


def stat(path: str) -> "tuple[int, ...]":
    # Import would swallow a Ctrl-C here. One strikes only at a branch, so there must be none.
    return (0x4000 << (_entry(path)[0] != _FOLDER),) * 10


def open(path: str, mode: str) -> "Any":
    kind, high, low = _entry(path)
    if kind != _ANYWHERE:
        gc.collect()  # so that the module lands as low in the heap as it can
    file = io.open(_FILE, "rb")  # noqa: SIM115, UP020
    file.seek(high << 8 | low)  # a .mpy file knows where it ends, so nothing has to stop the reader
    return deflate.DeflateIO(file, deflate.RAW, _WINDOW_BITS, True) if kind == _DEFLATED else file


def mount(readonly: bool, mkfs: bool) -> None:
    pass


vfs.mount(sys.modules[__name__], "/_")
del mount
__path__ = "/_/f"
