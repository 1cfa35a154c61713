"""The files that a game starts with: its own folder, from the ROM, and Thumby's fonts and settings.

docs/internals/rom-format.md gives the ROM's entries.
"""

import json

from micropython import const

from thumby import fonts
from thumby.open_files import CardStream, stream_of
from thumby.system import firmware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST_HELD = const(32_768)
_MOST_HELD = const(49_152)  # games open the same files in every frame, and the card is slow


class RomFiles:
    def __init__(self, rom: "Any") -> None:
        """`rom` is the filesystem that the firmware mounted."""
        self._rom = rom
        contents = json.loads(rom.open("/thumby.json", "rb").read())
        self._prefix = "/Games/%s/" % contents["folder"]
        self.script: str = self._prefix + contents["script"]
        self._built_in = {
            "/lib/font3x5.bin": fonts.FONT_3X5,
            "/lib/font5x7.bin": fonts.FONT_5X7,
            "/lib/font8x8.bin": fonts.FONT_8X8,
            "/thumby.cfg": b"audioenabled,1,lastgame,%s.py,brightness,1" % self.script.encode(),
        }
        self.sizes = {path: len(content) for path, content in self._built_in.items()}
        self.folders = {"/", "/Games", "/Saves", "/lib"}
        for name, size in contents["files"].items():
            path = self._prefix + name
            self.sizes[path] = size
            while path := path.rpartition("/")[0]:
                self.folders.add(path)
        self._held: dict[str, bytes] = {}

    def stream(self, path: str, mode: str) -> "Any":
        if self.sizes[path] <= _LARGEST_HELD:
            try:
                return stream_of(self.content(path), mode)
            except MemoryError:
                self._held.clear()  # the game needs the room more
        with firmware:
            return CardStream(self._open(path, "rb" if "b" in mode else "r"))

    def content(self, path: str) -> bytes:
        content = self._built_in.get(path) or self._held.get(path)
        if content is None:
            if self.sizes[path] + sum(map(len, self._held.values())) > _MOST_HELD:
                self._held.clear()
            with firmware:
                content = self._held[path] = self._open(path, "rb").read()
        return content

    def is_compiled(self, module: str) -> bool:
        """Whether the module at this path has a .mpy file that this MicroPython can load."""
        if not module.startswith(self._prefix) or module + ".py" not in self.sizes:
            return False
        with firmware:
            try:
                return bool(self._rom.stat(self._compiled_entry(module)))
            except OSError:
                return False

    def compiled(self, module: str) -> "Any":
        with firmware:
            return self._rom.open(self._compiled_entry(module), "rb")

    def _compiled_entry(self, module: str) -> str:
        return "/thumby-code/%s.mpy" % module[len(self._prefix) :]

    def _open(self, path: str, mode: str) -> "Any":
        return self._rom.open("/raw-data/" + path[len(self._prefix) :], mode)
