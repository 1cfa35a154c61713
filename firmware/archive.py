"""The modules of firmware.bin as a filesystem, so that they can be imported.

As separate files they would not fit the Black Pill's /flash. The image builder packs them (see
pillbox_emulator/archive.py for the layout) and appends this file to the `firmware` package, which
then finds its modules here.
"""

from binascii import crc32

import deflate
import vfs
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FILE = const("/flash/firmware.bin")
_MAGIC = const(b"PBA1")
_WINDOW_BITS = const(9)
_FOLDER = const(0)
_DEFLATED = const(2)
_ENOENT = const(2)


class _Archive:
    def mount(self, readonly: bool, mkfs: bool) -> None:
        with open(_FILE, "rb") as file:
            if file.read(4) != _MAGIC:
                raise OSError("flash the firmware again")
            self.index = file.read(7 * file.read(1)[0])

    def find(self, path: str) -> int:
        at = self.index.find(crc32(path.encode()).to_bytes(4, "big"))
        if at < 0:
            raise OSError(_ENOENT)
        return at + 4

    def stat(self, path: str) -> "tuple[int, ...]":
        return (0x4000 if self.index[self.find(path)] == _FOLDER else 0x8000,) * 10

    def open(self, path: str, mode: str) -> "Any":
        at = self.find(path)
        file = open(_FILE, "rb")  # noqa: SIM115
        # A .mpy file knows where it ends, so nothing needs to stop the reader there.
        file.seek(self.index[at + 1] << 8 | self.index[at + 2])
        if self.index[at] == _DEFLATED:
            return deflate.DeflateIO(file, deflate.RAW, _WINDOW_BITS, True)
        return file


vfs.mount(_Archive(), "/sys")
__path__ = "/sys/firmware"
