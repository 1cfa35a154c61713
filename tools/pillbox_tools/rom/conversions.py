"""Converts a file again only when it, its settings or a file that it needs has changed."""

import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from pillbox_tools.rom.cache import Cache, digest
from pillbox_tools.rom.convert import PICTURE, convert
from pillbox_tools.rom.convert.source import FileError, Settings, Source, read_bytes, warn


class _Converted(NamedTuple):
    parts: Mapping[str, bytes]
    needs: dict[Path, str | None]  # each one's digest, by its path as seen from the file
    warnings: list[str]


class _Refused(NamedTuple):
    reason: str
    line: int | None


class Conversions:
    """Make one for each build: it reads a needed file once."""

    def __init__(self, cache: Cache, settings_of: Callable[[Path], Settings]) -> None:
        self._cache = cache
        self._settings_of = settings_of
        self._digest_of = functools.cache(self._read_digest)

    def convert(
        self, path: Path, name: str, function: str
    ) -> tuple[Mapping[str, bytes], list[Path]]:
        """The file's assets, and the other files that went into them."""
        key = digest(function, name, read_bytes(path), self._settings_of(path))
        known: _Converted | _Refused | None = self._cache.get(key)
        if isinstance(known, _Refused):
            raise FileError(path, *known)
        if not known or any(
            self._digest_of(path.parent / needed) != before
            for needed, before in known.needs.items()
        ):
            known = self._convert_anew(key, Source(path, self._settings_of), function)
        for warning in known.warnings:
            warn(path, warning)
        return known.parts, [path.parent / needed for needed in known.needs]

    def _convert_anew(self, key: str, source: Source, function: str) -> _Converted:
        try:
            parts = convert(source, function)
        except FileError as error:
            # A large cover or tile set is refused as a sprite in every build, and is slow to read.
            if function == PICTURE.function and not source.needs:
                self._cache.put(key, _Refused(error.reason, error.line))
            raise
        needs = {
            _seen_from(source.path.parent, each): self._digest_of(each) for each in source.needs
        }
        converted = _Converted(parts, needs, source.warnings)
        self._cache.put(key, converted)
        return converted

    def _read_digest(self, path: Path) -> str | None:
        return digest(read_bytes(path), self._settings_of(path)) if path.is_file() else None


def _seen_from(folder: Path, path: Path) -> Path:
    """The path as the file in `folder` wrote it, so that it holds in a copy of the project too."""
    return path.relative_to(folder) if path.is_relative_to(folder) else path
