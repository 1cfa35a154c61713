"""What a converter is given: one file, its settings, and the way to the files that it names."""

import difflib
import functools
import io
import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pillbox_base import files
from pillbox_base.errors import PillboxError

HEAP_BYTES = 320_000  # on every board, for a game and the optional SDK modules that it uses
MAX_FILE_BYTES = 64 * 2**20
MAX_TEXT_BYTES = 2**20  # for what is typed: code, rom.toml, text art and text maps

Settings = Mapping[str, Any]


class FileError(PillboxError):
    """A fault in one of the project's files."""

    def __init__(self, path: Path, reason: str, line: int | None = None) -> None:
        super().__init__(f"{path}, line {line}: {reason}" if line else f"{path}: {reason}")
        self.reason, self.line = reason, line


@functools.cache
def warn(path: Path, reason: str) -> None:
    """Once in a run, however often the project is built again."""
    logging.getLogger(__name__).warning("pillbox: warning: %s: %s", path, reason)


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, to end a message with; or nothing."""
    nearest = difflib.get_close_matches(word.lower(), sorted(known), n=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        _check_file(path, limit)
        return path.read_bytes()
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """The text without a byte order mark, its lines ending in LF however they were saved."""
    if path.exists():
        _check_file(path, limit)
    text = files.read_text(path, limit)
    if "\0" in text:
        raise FileError(path, "this is not UTF-8 text: it holds a zero byte. Save it as UTF-8.")
    return text


def _check_file(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise FileError(path, f"the file is larger than the limit of {limit // 2**20} MB")
    if not path.is_file():  # reading a pipe would wait for ever
        raise FileError(path, "this is not an ordinary file")


@dataclass
class Source:
    """A file to convert. `needs` gathers the other files that went into the result."""

    path: Path
    settings_of: Callable[[Path], Settings] = lambda path: {}
    needs: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # For `pillbox edit`: files as they stand unsaved, and each map's tiles, columns and cells.
    drafts: Mapping[Path, bytes] = field(default_factory=dict)
    maps: list[tuple[Sequence[Any], int, Sequence[int]]] = field(default_factory=list)

    @property
    def settings(self) -> Settings:
        return self.settings_of(self.path)

    def content(self) -> bytes:
        draft = self.drafts.get(Path(os.path.normpath(self.path)))
        return read_bytes(self.path) if draft is None else draft

    def text(self) -> str:
        draft = self.drafts.get(Path(os.path.normpath(self.path)))
        if draft is None:
            return read_text(self.path)
        if len(draft) > MAX_TEXT_BYTES:
            raise self.error(f"the file is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB")
        try:
            return io.TextIOWrapper(io.BytesIO(draft), encoding="utf-8-sig").read()
        except UnicodeDecodeError:
            raise self.error("this is not UTF-8 text. Save it as UTF-8.") from None

    def error(self, reason: str, line: int | None = None) -> FileError:
        return FileError(self.path, reason, line)

    def other(self, path: Path) -> "Source":
        """A file that this one names, such as a map's tile set."""
        if not path.is_file():
            raise self.error(f"it needs {path}, which is missing")
        self.needs.append(path)
        return Source(path, self.settings_of, self.needs, drafts=self.drafts)
