"""A project as the editor has it open: its list of assets, and a document for each."""

import functools
import os
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents import listing, png_file
from pillbox_tools.edit.documents.document import Document
from pillbox_tools.edit.documents.drafts import Drafts, Stamp, stamp_of
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.map_document import TextMapDocument, look_alike, open_tiled
from pillbox_tools.edit.documents.map_tables import Subject, Tables
from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.edit.documents.sprite_document import ArtSprite, open_picture
from pillbox_tools.edit.documents.tune_document import TuneDocument
from pillbox_tools.rom import heap
from pillbox_tools.rom.convert import (
    ART,
    BY_EXTENSION,
    CLIP,
    PICTURE,
    TEXT_MAP,
    TILED,
    TUNE,
    convert,
    converter_for,
    sheets_among,
)
from pillbox_tools.rom.convert.art import Section, read_art
from pillbox_tools.rom.convert.source import FileError, Settings, Source
from pillbox_tools.rom.convert.sprites import read_frames
from pillbox_tools.rom.convert.text_map import tile_set_of
from pillbox_tools.rom.project_assets import assets_folder, is_cover, name_of, settings_of
from pillbox_tools.rom.project_files import entries, files_below
from pillbox_tools.rom.rom_toml import Config

T = TypeVar("T")


class Workspace:
    def __init__(self, project: Path) -> None:
        self.project = project.resolve()
        self.toml = self.project / "rom.toml"
        if not self.toml.is_file():
            advice = "`pillbox new FOLDER` starts a project."
            raise FileError(project, f"this is not a folder with a rom.toml. {advice}")
        self.folder = assets_folder(self.project)
        self.drafts = Drafts()
        self.entries: list[Entry] = []
        self.problem = ""  # why the list may be incomplete
        self.files: dict[Path, Stamp] = {}
        self._sheets: dict[Path, str] = {}
        self._known: dict[Hashable, tuple[object, Any]] = {}
        self.check_disk()

    def check_disk(self) -> list[Path]:
        """Follows what other programs have done. Gives the open files that were reloaded."""
        reloaded = self.drafts.check_disk()
        self.problem = ""
        try:
            self.folder = assets_folder(self.project)
            found = [path for path in entries(self.project) if is_cover(path)]
            found += files_below(self.folder, self.project) if self.folder.is_dir() else []
        except PillboxError as error:
            self.problem = str(error)
            found = [path for path in self.files if path.exists()]
        files = {path: stamp_of(path) for path in (*self.drafts.unsaved, *found)}
        files.pop(self.toml, None)
        if files != self.files or reloaded:
            self.files = files
            with suppress(PillboxError):
                self._sheets = sheets_among(files)
            self.list_again()
        return reloaded

    def list_again(self) -> None:
        listed: list[Entry] = []
        for path in sorted(self.files):
            with suppress(PillboxError, UnicodeError):  # it has gone, or the build will name it
                raw = self.settings_of(path).get("raw", False)
                listed += listing.entries_in(path, self.folder, raw, self.sections_of)
        self.entries = sorted(listed, key=listing.order_of)

    def config(self) -> Config:
        content = self.drafts.read(self.toml)
        return self._cached("config", content, lambda: self.config_from(content))

    def config_from(self, content: bytes) -> Config:
        return Config(self.toml, Source(self.toml, drafts={self.toml: content}).text())

    def open(self, entry: Entry) -> Document:
        """Raises the builder's error for a broken file."""
        path = entry.path
        if entry.kind in ("font", "data"):
            reason = "This kind of file is not edited here. Use a text editor, or what made it."
            return Document(Source(path), reason)
        state: list[object] = [self.drafts.read(path), self.settings_of(path)]
        if path in self._sheets:
            state.append(self.files)
        if entry.kind == "map":
            tiles = self.tile_file(entry)
            state += [self.config(), self.drafts.read(tiles) if tiles else self.files]
        return self._cached(entry, state, lambda: self._read(entry))

    def tile_file(self, entry: Entry) -> Path | None:
        """A text map's tile set, if it has one."""
        if entry.kind != "map" or converter_for(entry.path) is not TEXT_MAP:
            return None
        try:
            return self._as_listed(tile_set_of(self._source(entry.path)).path)
        except PillboxError:
            return None

    def maps_using(self, path: Path) -> list[Entry]:
        """A broken Tiled map is among those of every picture, since it might be."""
        maps = [each for each in self.entries if each.kind == "map"]
        return [
            each for each in maps if self.tile_file(each) == path or self._tiled_uses(each, path)
        ]

    def change(self, entry: Entry, changes: Changes, gesture: Hashable = None) -> None:
        self.drafts.change(changes, entry, gesture, self._configured_by(changes))

    def change_shape(self, entry: Entry, changes: Changes, gesture: Hashable = None) -> None:
        """For a change that could pass a limit: refused if it spoils a file that was sound."""
        sprites = {each.path for each in self.entries if each.kind == "sprite"} & changes.keys()
        users = [each for path in sprites for each in self.maps_using(path)]
        for each in dict.fromkeys((entry, *users)):
            if (refusal := self.refusal(each, changes)) and not self.refusal(each, {}):
                raise refusal
            if not refusal and converter_for(each.path) is TILED:
                self._check_tiled(each, changes)
        readers = [*self._configured_by(changes), *(each.path for each in users)]
        self.drafts.change(changes, entry, gesture, readers)

    def refusal(self, entry: Entry, changes: Changes) -> PillboxError | None:
        """What the builder would say against the asset, after these changes."""
        drafts = self.drafts.contents | changes
        converter = converter_for(entry.path)
        try:
            config = self.config_from(changes[self.toml]) if self.toml in changes else self.config()
            settings = functools.partial(self._settings_in, config)
            if converter and not entry.is_cover:
                source = Source(entry.path, settings, drafts=drafts)
                for content in convert(source, converter.function).values():
                    heap.check_asset(entry.path, converter.kind, content)
        except PillboxError as error:
            return error
        return None

    def configure(self, settings: Mapping[Path, Settings], after: Changes | None = None) -> Changes:
        """Gives rom.toml with these settings for these files, on top of any other changes."""
        subjects = {}
        for entry in self.entries:
            if entry.kind == "map" or entry.path in settings:
                name = name_of(entry.path, self.folder)
                stem = name.rpartition(".")[0]
                twins = any(each.name == stem and each.path != entry.path for each in self.entries)
                subjects[entry.path] = Subject(name, name if twins else stem, self.tile_file(entry))
        tables = Tables(self.config(), subjects)
        content = (after or {}).get(self.toml, self.drafts.contents[self.toml])
        return {self.toml: tables.configured(content, settings)}

    def shown(self, message: object) -> str:
        """A message, with paths as they are seen from the project."""
        return str(message).replace(f"{self.project}{os.sep}", "")

    def _as_listed(self, path: Path) -> Path:
        """A map may name a file through a link, or in other letter case where that is the same."""
        plain = Path(os.path.normpath(path))
        if (plain in self.files and not plain.is_symlink()) or not (stamp := stamp_of(path)):
            return plain
        same = (each for each in self.files if stamp_of(each) == stamp)
        return next((each for each in same if not each.is_symlink() and each.samefile(path)), plain)

    def _tiled_uses(self, entry: Entry, path: Path) -> bool:
        if BY_EXTENSION.get(path.suffix.lower()) is not PICTURE:
            return False
        try:
            needs = self.open(entry).source.needs if converter_for(entry.path) is TILED else []
            return path in map(self._as_listed, needs)
        except PillboxError:
            return True

    def _check_tiled(self, entry: Entry, changes: Changes) -> None:
        """It cannot follow a change to its tiles' picture, so it must look the same without."""
        before = self._source(entry.path)
        after = replace(before, drafts=self.drafts.contents | changes, needs=[], maps=[])
        with suppress(FileError):  # it was broken, and the change mends it
            if not look_alike(open_tiled(before), open_tiled(after)):
                raise PillboxError(
                    f"{entry.path} would show other tiles, and cannot be written from here. "
                    "Change its tile set in Tiled."
                )

    def _configured_by(self, changes: Changes) -> list[Path]:
        """The maps to which these changes give other settings."""
        if self.toml not in changes:
            return []
        config = self.config_from(changes[self.toml])
        maps = (each.path for each in self.entries if each.kind == "map")
        return [path for path in maps if self._settings_in(config, path) != self.settings_of(path)]

    def _read(self, entry: Entry) -> Document:
        source, converter = self._source(entry.path), converter_for(entry.path)

        def configure(values: Settings) -> Changes:
            return self.configure({entry.path: values})

        if converter is ART:
            sections = self.sections_of(entry.path)
            return ArtSprite(source, sections, min(entry.section, len(sections) - 1), configure)
        if converter is PICTURE:
            return open_picture(source, configure)
        if converter in (TUNE, CLIP):
            return TuneDocument(source)
        if converter is TILED:
            return open_tiled(source)
        tables = self.config().assets.values()
        taken = {mark for table in tables for mark in table.get("objects", {})}
        return TextMapDocument(source, self._tiles(tile_set_of(source).path), taken, configure)

    def _tiles(self, path: Path) -> Cells:
        path = self._as_listed(path)

        def read() -> Cells:
            frames = read_frames(self._source(path))
            if any(frame.size != frames[0].size for frame in frames):
                raise FileError(path, "a map's tiles must all be of one size")
            return png_file.pixels_of(frames)

        return self._cached(("tiles", path), (self.drafts.read(path), self.settings_of(path)), read)

    def sections_of(self, path: Path) -> list[Section]:
        content = self.drafts.read(path)
        return self._cached(("sections", path), content, lambda: read_art(self._source(path)))

    def _source(self, path: Path) -> Source:
        return Source(path, self.settings_of, drafts=self.drafts.contents)

    def settings_of(self, path: Path) -> Settings:
        """A broken rom.toml stops the maps, which need it, but not the sprites and tunes."""
        try:
            return self._settings_in(self.config(), path)
        except PillboxError:
            return {}

    def _settings_in(self, config: Config, path: Path) -> Settings:
        sheet = {"sheet": self._sheets[path]} if path in self._sheets else {}
        return {**sheet, **settings_of(path, self.folder, config)}

    def _cached(self, key: Hashable, state: object, make: Callable[[], T]) -> T:
        """The last result or error, while the state from which it came is the same."""
        if key not in self._known or self._known[key][0] != state:
            try:
                self._known[key] = (state, make())
            except PillboxError as error:
                self._known[key] = (state, error)
        result: T | PillboxError = self._known[key][1]
        if isinstance(result, PillboxError):
            raise result.with_traceback(None)
        return result
