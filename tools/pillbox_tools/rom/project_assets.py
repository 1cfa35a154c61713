"""Converts a project's assets/ folder and its cover into the entries of a ROM."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_tools.rom import heap
from pillbox_tools.rom.archive import MAX_ROM_BYTES
from pillbox_tools.rom.cache import Cache
from pillbox_tools.rom.conversions import Conversions
from pillbox_tools.rom.convert import (
    ART,
    BY_EXTENSION,
    CLIP,
    PICTURE,
    Converter,
    converter_for,
    sheets_among,
)
from pillbox_tools.rom.convert.source import (
    MAX_FILE_BYTES,
    FileError,
    Settings,
    read_bytes,
    read_text,
    suggest,
    warn,
)
from pillbox_tools.rom.documents import unexported
from pillbox_tools.rom.ignored import Ignored
from pillbox_tools.rom.numbering import check_numbering
from pillbox_tools.rom.project_files import (
    MAX_FILES,
    check_link,
    entries,
    files_below,
    folders_below,
)
from pillbox_tools.rom.rom_toml import Config, asset_name
from pillbox_tools.rom.scan import AssetUse

RAW_FOLDER = "raw-data/"
_TEXT_DATA = (".txt", ".csv", ".tsv", ".json")
PARTS_OF_MAPS = (".tsx", ".tsj", ".tx", ".tj")
_ONLY_INPUT = (*PARTS_OF_MAPS, ".ldtk")
_KIND_BY_CALL = {"sprite": "sprite", "tilemap": "map", "font": "font", "tune": "tune"}
_LONGEST_NAME = 120


@dataclass(frozen=True)
class Asset:
    kind: str  # "sprite", "map", "font", "tune" or "data"
    name: str  # as the game asks for it
    path: Path
    content: bytes

    @property
    def entry(self) -> str:
        return RAW_FOLDER + self.name if self.kind == "data" else f"assets/{self.name}.{self.kind}"


def assets_folder(project: Path) -> Path:
    found = (path for path in entries(project) if path.name.lower() == "assets" and path.is_dir())
    return next(found, project / "assets")


def is_cover(path: Path) -> bool:
    """Of a file in assets/ itself, or beside it."""
    return path.stem.lower() == "cover" and BY_EXTENSION.get(path.suffix.lower()) in (PICTURE, ART)


def name_of(path: Path, folder: Path) -> str:
    """With its extension. `folder` is assets/, beside which only the cover stands."""
    base = folder.parent if path.parent == folder.parent else folder
    return asset_name(os.path.relpath(path, base).replace(os.sep, "/"))


def settings_of(path: Path, folder: Path, config: Config) -> Settings:
    """A wildcard may match files of other kinds, so each file takes only what it knows."""
    converter = BY_EXTENSION.get(path.suffix.lower()) or converter_for(path)
    known = ("raw", "numbered", *(converter.settings if converter else ()))
    return {
        key: value
        for pattern in config.patterns_for(name_of(path, folder))
        for key, value in config.assets[pattern].items()
        if key in known
    }


class Assets:
    """All the assets of a project, converted."""

    def __init__(self, config: Config, cache: Cache) -> None:
        self._config = config
        self._conversions = Conversions(cache, self._settings_of)
        self._project = config.path.parent
        self._ignored = Ignored(self._project)
        self._inputs: list[Path] = []  # data files that served a converter, and are not packed
        covers = filter(is_cover, entries(self._project))
        beside = [path for path in covers if not self._ignored.skips(path)]
        self._folder = assets_folder(self._project)
        self._found: dict[tuple[str, str], Asset] = {}
        self._needed: set[str] = set()  # files that went into others, such as tile sets
        self._refused: dict[Path, FileError] = {}

        walk = (self._folder, self._project, self._ignored.skips)
        files = files_below(*walk) if self._folder.is_dir() else []
        if sum(path.stat().st_size for path in files) > MAX_ROM_BYTES:
            raise FileError(self._folder, f"it holds more than {MAX_ROM_BYTES // 2**20} MB")
        self._sheets = self._find_sheets(files)
        documents = unexported(folders_below(*walk))
        self._documents = {path: documents[path] for path in documents if path not in self._ignored}
        cover = self._find_cover([*beside, *(p for p in files if p.parent == self._folder)])
        self._check_settings([*files, cover] if cover else files)
        self._needed.update(
            os.path.realpath(picture.with_name(name))
            for picture, name in self._sheets.items()
            if picture in self._ignored or not self._settings_of(picture).get("raw")
        )
        self.cover = self._convert(cover, "sprites.convert_cover")[""] if cover else None
        self._add_files(files)
        for path, error in self._refused.items():
            # A cover or a tile set has served its purpose, even if it is too large for a sprite.
            if path != cover and os.path.realpath(path) not in self._needed:
                raise error
        for path, advice in self._documents.items():
            if not self._settings_of(path).get("raw"):
                warn(path, f"the build does not convert this kind of file. {advice}")

    def entries(self) -> dict[str, bytes]:
        return dict(sorted((asset.entry, asset.content) for asset in self._found.values()))

    def named_by(self, use: AssetUse, module: Path) -> Asset:
        """The asset that a call such as `assets.sprite("hero")` will load."""
        kind, name = _KIND_BY_CALL.get(use.call, "data"), asset_name(use.name)
        asset = self._found.get((kind, name.casefold()))
        if asset and asset.name == name:
            return asset
        for path, error in self._refused.items():
            if kind == "sprite" and self._name_of(path).rpartition(".")[0] == name:
                raise error
        if reason := self._why_left_out(name, kind):
            raise FileError(module, reason, use.line)
        what = "data file" if kind == "data" else kind
        reason = f'there is no {what} "{use.name}" in {self._folder}.'
        raise FileError(module, reason + self._advice(kind, name), use.line)

    def _why_left_out(self, name: str, kind: str) -> str:
        for path in self._inputs:
            if kind == "data" and self._name_of(path) == name:
                reason = f"{path.name} is left out of the ROM, as it is input for another asset."
                return reason + self._how_to_pack_raw(path)
        for path in self._ignored.skipped_files():
            file_name = self._name_of(path)
            stem = file_name.rpartition(".")[0]
            if file_name == name or (kind != "data" and f"{name}/".startswith(f"{stem}/")):
                return self._ignored.why(path)
        return ""

    def _find_sheets(self, files: list[Path]) -> dict[Path, str]:
        """Ignored files count too: else a picture would lose its frames, or its JSON be packed."""
        skipped = sorted(self._ignored.skipped)
        sheets = sheets_among(
            [*(each for each in skipped if each.suffix.lower() != ".json"), *files]
        )
        for path in skipped:
            if path.suffix.lower() == ".json":
                beside = [each for each in files if each.parent == path.parent]
                with suppress(FileError):  # nothing else about an ignored file matters
                    sheets = sheets_among([*beside, path]) | sheets
        return sheets

    def _advice(self, kind: str, name: str) -> str:
        if kind != "data" and (advice := self._how_to_export(name, kind == "map")):
            return advice
        calls = {kind: call for call, kind in _KIND_BY_CALL.items()}
        for asset in self._found.values():
            file_name = self._name_of(asset.path)
            if name in (asset.name, file_name, file_name.rpartition(".")[0]):
                call = calls.get(asset.kind, "open")
                advice = f' {asset.path.name} is loaded by assets.{call}("{asset.name}").'
                if kind == "data" and asset.kind != "data":
                    advice += self._how_to_pack_raw(asset.path)
                return advice
        return suggest(name, (asset.name for asset in self._found.values() if asset.kind == kind))

    def _how_to_export(self, name: str, is_map: bool = False) -> str:
        """An LDtk project holds levels of any name."""
        for path, advice in self._documents.items():
            file_name = self._name_of(path)
            stem, _, extension = file_name.rpartition(".")
            if (
                name in (file_name, stem)
                or name.startswith(f"{stem}/")
                or (is_map and extension == "ldtk")
            ):
                return f" {path.name} must be exported first. {advice}"
        return ""

    def _how_to_pack_raw(self, path: Path) -> str:
        table = f'[assets."{self._name_of(path)}"]'
        return f" To pack {path.name} as data, set raw = true under {table} in rom.toml."

    def _name_of(self, path: Path) -> str:
        return name_of(path, self._folder)

    def _settings_of(self, path: Path) -> Settings:
        sheet = {"sheet": self._sheets[path]} if path in self._sheets else {}
        return {**sheet, **settings_of(path, self._folder, self._config)}

    def _check_settings(self, files: list[Path]) -> None:
        """A setting that has no effect is a mistake."""
        matched: dict[str, list[Path]] = {pattern: [] for pattern in self._config.assets}
        for path in files:
            try:
                name = self._name_of(path)
            except UnicodeError:
                raise FileError(path, "its name is not valid Unicode. Rename it.") from None
            for pattern in self._config.patterns_for(name):
                matched[pattern].append(path)
        for pattern, paths in matched.items():
            if not paths:
                for path in self._ignored.skipped_files():
                    if pattern in self._config.patterns_for(self._name_of(path)):
                        raise self._config.error(self._ignored.why(path), "assets", pattern)
                names = (self._name_of(path).rpartition(".")[0] for path in files)
                advice = self._how_to_export(asset_name(pattern)) or suggest(pattern, names)
                reason = f'there is no "{pattern}" in {self._folder}.{advice}'
                raise self._config.error(reason, "assets", pattern)
            for key in self._config.assets[pattern]:
                if not any(key in self._settings_of(path) for path in paths):
                    reason = f'"{key}" does not apply to {paths[0].name}'
                    raise self._config.error(reason, "assets", pattern, key)
            if self._config.assets[pattern].get("numbered"):
                check_numbering(pattern, paths)

    def _find_cover(self, candidates: Iterable[Path]) -> Path | None:
        covers = [path for path in candidates if is_cover(path)]
        if len(covers) > 1:
            raise FileError(covers[0], f"{covers[1]} is a cover too. Remove one of them.")
        for cover in covers:
            check_link(cover, self._project)
        return covers[0] if covers else None

    def _add_files(self, files: list[Path]) -> None:
        """Data goes last, when it is known which of it the converters have read."""
        data = []
        for path in files:
            name = self._name_of(path)
            if self._settings_of(path).get("raw"):
                self._add(Asset("data", name, path, read_bytes(path)))
            elif converter := converter_for(path):
                self._add_converted(path, name.removesuffix(path.suffix.lower()), converter)
            else:
                data.append(path)
        for path in data:
            if path.suffix.lower() in _ONLY_INPUT or os.path.realpath(path) in self._needed:
                self._inputs.append(path)
            else:
                self._add(Asset("data", self._name_of(path), path, _read_data(path)))

    def _add_converted(self, path: Path, name: str, converter: Converter) -> None:
        try:
            parts = self._convert(path, converter.function)
            for content in parts.values():
                heap.check_asset(path, converter.kind, content)
        except FileError as error:
            if converter is CLIP:
                raise FileError(path, error.reason + self._how_to_pack_raw(path)) from None
            if converter.kind != "sprite":
                raise
            self._refused[path] = error
            return
        for part, content in parts.items():
            whole_name = asset_name(f"{name}/{part}") if part else name
            self._add(Asset(converter.kind, whole_name, path, content))

    def _add(self, asset: Asset) -> None:
        if len(asset.name.encode()) > _LONGEST_NAME or "\\" in asset.name:
            reason = f"an asset's name may have at most {_LONGEST_NAME} bytes, and no backslash"
            raise FileError(asset.path, reason)
        if len(self._found) == MAX_FILES:
            raise FileError(self._folder, f"it holds more than {MAX_FILES} assets")
        other = self._found.setdefault((asset.kind, asset.name.casefold()), asset)
        if other is not asset:
            reason = (
                f'{other.path} is also the {asset.kind} "{asset.name}". Rename one of them; '
                "letter case does not count."
            )
            for each in (asset, other):
                if each.kind == "tune" and converter_for(each.path) is CLIP:
                    reason += self._how_to_pack_raw(each.path)
            raise FileError(asset.path, reason)

    def _convert(self, path: Path, function: str) -> Mapping[str, bytes]:
        parts, needs = self._conversions.convert(path, self._name_of(path), function)
        for needed in needs:
            if reason := self._ignored.why(needed):
                raise PillboxError(f"{path}: it needs {needed.name}, but {reason}")
            self._needed.add(os.path.realpath(needed))
        return parts


def _read_data(path: Path) -> bytes:
    if path.suffix.lower() not in _TEXT_DATA:
        return read_bytes(path)
    try:
        return read_text(path, MAX_FILE_BYTES).encode()
    except PillboxError as error:
        advice = " Or set raw = true for it in rom.toml." if "UTF-8" in str(error) else ""
        raise PillboxError(f"{error}{advice}") from None
