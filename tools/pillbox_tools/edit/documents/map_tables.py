"""Chooses the table of rom.toml for a setting, so that no other map takes harm from it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pillbox_tools.edit.documents.rom_toml import with_settings
from pillbox_tools.rom.convert.source import Settings
from pillbox_tools.rom.rom_toml import Config

FLAGS = ("solid", "one_way")
MEANINGS = ("legend", *FLAGS, "objects")  # the settings that maps with one tile set may share


class Subject(NamedTuple):
    name: str  # of its file, below assets/
    new_table: str  # what its own table would be called
    tile_file: Path | None


class Tables:
    def __init__(self, config: Config, subjects: Mapping[Path, Subject]) -> None:
        """`subjects` has every text map, and any other file that is to be configured."""
        self._tables = config.assets
        self._subjects = subjects
        self._patterns = {path: config.patterns_for(each.name) for path, each in subjects.items()}

    def configured(self, content: bytes, settings: Mapping[Path, Settings]) -> bytes:
        placed: dict[str, dict[str, Any]] = {}
        for path, values in settings.items():
            for key, value in values.items():
                placed.setdefault(self._shared(path, key) or self._own(path), {})[key] = value
        for table, values in placed.items():
            content = with_settings(content, table, values)
        return content

    def _own(self, path: Path) -> str:
        exact = (each for each in reversed(self._patterns[path]) if "*" not in each)
        return next(exact, self._subjects[path].new_table)

    def _shared(self, path: Path, key: str) -> str | None:
        """Only if it means the same to every map that would read it there."""
        if key not in MEANINGS:
            return None
        table, legend = self._holder(path, key, "legend"), self._holder(path, "legend")
        for other, subject in self._subjects.items():
            if subject.tile_file is None:
                continue
            same_legend = self._holder(other, "legend") == legend
            same_tiles = subject.tile_file == self._subjects[path].tile_file
            if same_legend and not same_tiles and key != "objects":
                return None
            reads_it = self._holder(other, key, instead=table) == table
            if reads_it and not (
                same_legend and self._holder(other, key) == self._holder(path, key)
            ):
                return None
        return table

    def _holder(self, path: Path, *keys: str, instead: str | None = None) -> str | None:
        """The last of a file's tables that has one of these keys, or that is `instead`."""
        for table in reversed(self._patterns[path]):
            if table == instead or self._tables[table].keys() & keys:
                return table
        return None
