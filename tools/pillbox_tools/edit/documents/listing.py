"""Which assets a project has, and the code that loads each."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert import ART, converter_for
from pillbox_tools.rom.convert.art import Section
from pillbox_tools.rom.project_assets import PARTS_OF_MAPS, is_cover, name_of
from pillbox_tools.rom.rom_toml import asset_name

_CALLS = {"sprite": "sprite", "map": "tilemap", "tune": "tune", "font": "font", "data": "open"}


class Entry(NamedTuple):
    kind: str  # as the builder's: "sprite", "map", "tune", "font" or "data"
    name: str  # as the game asks for it
    path: Path
    section: int = 0  # which sprite of its file
    is_cover: bool = False

    @property
    def call(self) -> str:
        return f"assets.{_CALLS[self.kind]}({json.dumps(self.name, ensure_ascii=False)})"

    @property
    def code(self) -> str:
        """A line for main.py. The variable hides none of Python's words or the SDK's modules."""
        last = self.name.rpartition("/")[2]
        word = "".join(c if c.isascii() and c.isalnum() else "_" for c in last).strip("_")
        kind = "sound" if self.kind == "tune" else self.kind
        variable = f"{word}_{kind}" if word[:1].isalpha() else f"{kind}_{word}".rstrip("_")
        return f"{variable} = {self.call}"


def entries_in(
    path: Path, folder: Path, is_raw: bool, sections_of: Callable[[Path], list[Section]]
) -> Iterator[Entry]:
    """A broken file is listed too, so that it can show its error."""
    if path.suffix.lower() in PARTS_OF_MAPS:
        return
    name = name_of(path, folder)
    converter = None if is_raw else converter_for(path)
    if converter is None:
        yield Entry("data", name, path)
        return
    name = name.removesuffix(path.suffix.lower())
    try:
        parts = [section.name for section in sections_of(path)] if converter is ART else [""]
    except PillboxError:
        parts = [""]
    cover = is_cover(path) and path.parent in (folder, folder.parent)
    for index, part in enumerate(parts):
        whole = asset_name(f"{name}/{part.lower()}") if part else name
        yield Entry(converter.kind, whole, path, index, cover and index == 0)


def order_of(entry: Entry) -> tuple[int, bool]:
    return list(_CALLS).index(entry.kind), entry.is_cover
