"""What becomes of rom.toml when an asset's file is renamed or deleted."""

import os
import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents.rom_toml import Key, values_in, with_settings, with_values
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.rom.project_assets import name_of, settings_of
from pillbox_tools.rom.rom_toml import Config


class MovedSettings:
    """Every file keeps the settings that it has. `new` is None for a file that is deleted."""

    def __init__(self, workspace: Workspace, old: Path, new: Path | None) -> None:
        self._config_from, self._folder = workspace.config_from, workspace.folder
        self._old, self._new = old, new
        # Where each file that stays will be.
        self._places = {path: path for path in workspace.files if path != old}
        if new:
            self._places[old] = new

    def applied_to(self, toml: bytes) -> bytes:
        config = self._config_from(toml)
        wanted = {place: self._wanted(config, path) for path, place in self._places.items()}
        for table in self._tables_of(config, self._old):
            is_own = "*" not in table and not self._readers(config, table, {*wanted} - {self._new})
            if self._new and is_own and table not in self._tables_of(config, self._new):
                toml = _with_heading(toml, table, self._own_table(config, self._new))
        toml = self._with_shared_tiles(toml, wanted)
        config = self._config_from(toml)
        for path, settings in wanted.items():
            found = self._settings(config, path)
            if extra := sorted(found.keys() - settings.keys()):
                raise PillboxError(f"By that name, rom.toml would set {extra[0]} for it.")
            if lacking := {key: each for key, each in settings.items() if found.get(key) != each}:
                toml = with_settings(toml, self._own_table(config, path), lacking)
        return self._without_unused(toml)

    def _wanted(self, config: Config, path: Path) -> dict[str, Any]:
        """A map names its tiles from its own folder."""
        settings = self._settings(config, path)
        if "tiles" in settings:
            tiles = Path(os.path.normpath(path.parent / settings["tiles"]))
            if self._old in (path, tiles):
                way = os.path.relpath(self._places.get(tiles, tiles), self._places[path].parent)
                settings["tiles"] = Path(way).as_posix()
        return settings

    def _with_shared_tiles(self, toml: bytes, wanted: dict[Path, dict[str, Any]]) -> bytes:
        """Changes `tiles` where it stands, if that suits every map which reads it there."""
        config, values = self._config_from(toml), defaultdict(set)
        for path, settings in wanted.items():
            holders = [
                each for each in self._tables_of(config, path) if "tiles" in config.assets[each]
            ]
            if holders and "tiles" in settings:
                values[holders[-1]].add(settings["tiles"])
        for table, (tiles, *others) in values.items():
            if not others and tiles != config.assets[table]["tiles"]:
                toml = with_settings(toml, table, {"tiles": tiles})
        return toml

    def _without_unused(self, toml: bytes) -> bytes:
        """The builder refuses a table or a key that only the old name used."""
        config = self._config_from(toml)
        unused: set[Key] = set()
        for table in self._tables_of(config, self._old):
            readers = self._readers(config, table, self._places.values())
            used = {key for path in readers for key in self._settings(config, path)}
            unused |= {("assets", table, key) for key in config.assets[table].keys() - used}
            if not readers:
                unused.add(("assets", table))
        gone: dict[Key, None] = {
            key: None for key in values_in(toml) if key[:2] in unused or key[:3] in unused
        }
        if gone and all(("assets", table) in unused for table in config.assets):
            gone["assets",] = None
        return with_values(toml, gone) if gone else toml

    def _own_table(self, config: Config, path: Path) -> str:
        """With the extension, if another file has the same name."""
        name = name_of(path, self._folder)
        stem = name.rpartition(".")[0] or name
        others = (name_of(each, self._folder) for each in self._places.values() if each != path)
        has_twin = any(each.rpartition(".")[0] == stem for each in others)
        return name if has_twin or name in config.assets else stem

    def _readers(self, config: Config, table: str, paths: Collection[Path]) -> list[Path]:
        return [path for path in paths if table in self._tables_of(config, path)]

    def _tables_of(self, config: Config, path: Path) -> list[str]:
        return config.patterns_for(name_of(path, self._folder))

    def _settings(self, config: Config, path: Path) -> dict[str, Any]:
        return dict(settings_of(path, self._folder, config))


def _with_heading(toml: bytes, old: str, new: str) -> bytes:
    """Renames a table where it stands, with its comments, if it has an ordinary heading."""
    heading = rb"""(\[\s*assets\s*\.\s*)(["']?)%s\2(?=\s*[.\]])""" % re.escape(old.encode())
    renamed = re.sub(heading, lambda found: found[1] + tomlkit.key(new).as_string().encode(), toml)
    meant = {
        ("assets", new, *key[2:]) if key[:2] == ("assets", old) else key: value
        for key, value in values_in(toml).items()
    }
    with suppress(PillboxError):
        if values_in(renamed) == meant:
            return renamed
    return toml
