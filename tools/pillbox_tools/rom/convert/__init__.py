"""Turns pictures, maps, fonts, tunes and clips into the console's formats.

Each converter is imported when it is first needed, because their libraries are slow to load.
"""

import importlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.source import FileError, Source, read_bytes


class Converter(NamedTuple):
    kind: str  # the extension in the ROM
    function: str  # "module.name". It takes a Source, and gives bytes for each part of the file
    settings: tuple[str, ...]  # the keys of rom.toml that it reads


SHEET = ("frames", "frame_width", "frame_height")
PICTURE = Converter(
    "sprite",
    "sprites.convert_picture",
    (*SHEET, "fit", "dither", "threshold", "invert", "transparent"),
)
ART = Converter("sprite", "sprites.convert_art", SHEET)
TILED = Converter("map", "tiled.convert_tiled", ("layers", "separate_layers", "flags"))
TEXT_MAP = Converter(
    "map", "text_map.convert_text_map", ("tiles", "legend", "grid", "solid", "one_way", "objects")
)
BDF = Converter("font", "bdf.convert_bdf", ("characters",))
TRUETYPE = Converter("font", "truetype.convert_truetype", ("characters", "size"))
ART_FONT = Converter("font", "fonts.convert_art_font", ("spacing",))
TUNE = Converter("tune", "tunes.convert_tune", ("track", "channel", "parts", "transpose"))
CLIP = Converter("tune", "clips.convert_clip", ())

BY_EXTENSION = {
    **dict.fromkeys((".png", ".bmp", ".gif", ".jpg", ".jpeg", ".webp"), PICTURE),
    ".art": ART,
    **dict.fromkeys((".tmx", ".tmj"), TILED),
    ".map": TEXT_MAP,
    ".bdf": BDF,
    **dict.fromkeys((".ttf", ".otf"), TRUETYPE),
    ".font": ART_FONT,
    **dict.fromkeys((".mid", ".midi", ".rtttl", ".rtx", ".tune"), TUNE),
    ".wav": CLIP,
}


def converter_for(path: Path) -> Converter | None:
    """None for a file that is packed as data."""
    extension = path.suffix.lower()
    if extension == ".json":
        content = read_bytes(path)
        is_map = all(key in content for key in (b'"layers"', b'"tilesets"', b'"tilewidth"'))
        return TILED if is_map else None
    return BY_EXTENSION.get(extension)


def sheets_among(files: Iterable[Path]) -> dict[Path, str]:
    """For each picture that is a sheet, the name of the JSON beside it that lists its frames."""
    by_name = {(path.parent, path.name.lower()): path for path in files}
    sheets = {}
    for (folder, name), path in by_name.items():
        content = read_bytes(path) if name.endswith(".json") else b""
        if b'"sourceSize"' in content and b'"frames"' in content and b'"meta"' in content:
            # Files get renamed, so the name of the JSON counts for more than the name in it.
            names = [name.removesuffix(".json") + ".png"]
            for image in re.findall(rb'"image"\s*:\s*"(?:[^"]*[/\\])?([^"]*)"', content):
                names.append(image.decode(errors="replace").lower())
            pictures = [by_name[folder, each] for each in names if (folder, each) in by_name]
            if pictures:
                sheets[pictures[0]] = path.name
    return sheets


def convert(source: Source, function: str) -> Mapping[str, bytes]:
    """The assets in a file. The key is "" for the file as a whole, or the name of a part."""
    module, _, name = f"{__name__}.{function}".rpartition(".")
    try:
        parts: Mapping[str, bytes] = getattr(importlib.import_module(module), name)(source)
    except PillboxError as error:
        if isinstance(error, FileError) or source.path.name in str(error):
            raise
        raise source.error(str(error)) from error
    return parts
