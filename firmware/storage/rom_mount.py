"""A ROM as the read-only filesystem at /rom, from which a game's modules and assets load."""

import io
import sys
from errno import ENOENT

from micropython import const

from firmware import for_starting
from firmware.storage.errors import EROFS, CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.storage.rom_reader import Entry, RomReader

_SMALL_ASSET_BYTES = const(4096)

_FOLDER = const(0x4000)
_FILE = const(0x8000)
_ARMV7EMSP = const(7)
_ARMV7EMDP = const(8)


class RomMount:
    @for_starting
    def __init__(self, rom: "RomReader") -> None:
        self.interrupted = False  # by a Ctrl-C that import would have swallowed
        self.manifest = rom.manifest
        self._rom = rom
        self._latest: tuple[str, Entry | None] = "", None
        self._folders = [""]  # where a module may be, the best first
        if getattr(sys.implementation, "_mpy", 0) >> 10 and rom.find("machine-code/report.json"):
            from pillbox import _machine

            if _machine.link:
                self._folders.insert(0, _machine.FOLDER)

    def is_readable(self) -> bool:
        """Whether its card is in the slot, and sound."""
        try:
            if not self._rom.card.failed:
                self._rom.card.mount()
                return self._rom.find("manifest.json") is not None
        except (CardError, OSError):
            pass
        return False

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        try:
            if path[1:] in self._rom.packages:
                return (_FOLDER, 0, 0, 0, 0, 0, 0, 0, 0, 0)
            entry = self._find(path[1:])
            if entry:
                return (_FILE, 0, 0, 0, 0, 0, entry[1], 0, 0, 0)
        except KeyboardInterrupt:
            self.interrupted = True
            return self.stat(path)
        raise OSError(ENOENT)  # not from within `try`, or a Ctrl-C could strike in `except`

    def open(self, path: str, mode: str) -> "Any":
        if mode not in ("rb", "r", "rt"):
            raise OSError(EROFS)
        name = path[1:]
        entry = (self._loadable(name) if _is_code(name, ".mpy") else None) or self._rom.find(name)
        if not entry:
            raise OSError(ENOENT)
        is_small = mode == "rb" and entry[1] <= _SMALL_ASSET_BYTES and name.startswith("assets/")
        # All of a module is checked before any of it runs.
        if is_small or _is_code(name, ".mpy") or _is_code(name, ".py"):
            return io.BytesIO(self._rom.content(entry))
        from firmware.storage.rom_file import RomFile  # which many games never need

        return RomFile(self._rom, entry, text="b" not in mode)

    def _find(self, name: str) -> "Entry | None":
        """Import prefers a module's source. So that shows only if its .mpy will not load."""
        if _is_code(name, ".mpy"):
            return self._loadable(name)
        if _is_code(name, ".py") and self._loadable(name[:-2] + "mpy"):
            return None
        return self._rom.find(name)

    def _loadable(self, name: str) -> "Entry | None":
        """The best .mpy of this name that runs here. It is remembered, as import asks thrice."""
        if name != self._latest[0]:
            for folder in self._folders:
                entry = self._rom.find(folder + name)
                if entry and _can_load(self._rom.read(entry[0], 4)):
                    break
            else:
                entry = None
            self._latest = name, entry
        return self._latest[1]


def _is_code(name: str, ending: str) -> bool:
    # Not by splitting it: each new string is searched for among all of MicroPython's names.
    return name.endswith(ending) and not name.startswith("raw-data/")


def _can_load(header: bytes) -> bool:
    """Whether this MicroPython takes a .mpy file that starts so."""
    ours = getattr(sys.implementation, "_mpy", 0)
    if len(header) < 4 or header[0] != ord("M") or header[1] != ours & 0xFF or header[3] > 31:
        return False
    architecture, revision = header[2] >> 2, header[2] & 3
    if not architecture:  # bytecode alone
        return True
    runs_here = _ARMV7EMSP <= architecture <= ours >> 10 & 15 <= _ARMV7EMDP
    return runs_here and revision == ours >> 8 & 3
