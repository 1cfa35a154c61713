"""A game's source, for showing the lines that tracebacks and profiles name."""

import ast
import io
import warnings
import zipfile
from contextlib import suppress
from functools import cached_property, lru_cache

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_tools.rom.convert.source import MAX_TEXT_BYTES, read_text

_LONGEST_LINE = 200


class GameCode:
    """From the project if there is one. A ROM's own copy has the same lines, but rewritten."""

    def __init__(self, rom: Rom | None) -> None:
        self._rom = rom
        self._texts: dict[str, str] = {}

    @cached_property
    def files(self) -> list[str]:
        """Only these are ever read, whatever a game prints."""
        with suppress(zipfile.BadZipFile):
            entries = self._archive().infolist()
            small = (entry.filename for entry in entries if entry.file_size <= MAX_TEXT_BYTES)
            return [name for name in small if name.endswith(".py")]
        return []

    def unused_modules(self) -> list[str]:
        """What the project has at its top, and the build left out since nothing imports it."""
        folder = self._rom and self._rom.source_folder
        return [file.stem for file in folder.glob("*.py")] if folder else []

    def text(self, file: str) -> str:
        if file not in self._texts and file in self.files:
            self._texts[file] = ""
            with suppress(PillboxError, zipfile.BadZipFile, NotImplementedError, RuntimeError):
                self._texts[file] = self._read(file)
        return self._texts.get(file, "")

    def line(self, file: str, number: int) -> str:
        """Empty if it is not known."""
        lines = self.text(file).split("\n")
        line = lines[number - 1].strip()[:_LONGEST_LINE] if 0 < number <= len(lines) else ""
        return "".join(filter(str.isprintable, line))

    def _read(self, file: str) -> str:
        if self._rom and self._rom.source_folder:
            return read_text(self._rom.source_folder / file)
        return self._archive().read(file).decode(errors="replace")

    def _archive(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(io.BytesIO(self._rom.data if self._rom else b""))


@lru_cache(maxsize=32)
def parsed(text: str) -> ast.Module:
    """Empty if it is no Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])
