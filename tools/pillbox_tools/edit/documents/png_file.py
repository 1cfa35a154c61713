"""Reads a picture as the builder sees it, and writes a PNG of ink, paper and transparent."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageColor
from PIL.PngImagePlugin import PngImageFile, PngInfo

from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.rom.convert.art import CLEAR, INK, PAPER
from pillbox_tools.rom.convert.source import Settings

PAINT_PROGRAM = "Use a paint program, such as GIMP, Krita or Aseprite."
_MOST_COLOURS = 4096  # any number may hide under transparent pixels
_INDEXES = bytes.maketrans(bytes((CLEAR, INK, PAPER)), bytes(range(3)))


def pixels_of(frames: Sequence[Image.Image]) -> Cells:
    """From the builder's frames in two colours."""
    bands = np.stack([np.asarray(frame) for frame in frames])
    light, shown = bands[..., 0], bands[..., 1]  # each 0 or 255, so they serve as masks
    pixels: Cells = shown & (light & PAPER | ~light & INK) | ~shown & CLEAR
    return pixels


def why_read_only(content: bytes, settings: Settings) -> str:
    """Nothing, if all that the picture holds can be written back."""
    with Image.open(io.BytesIO(content)) as picture:
        if picture.format != "PNG":
            return f"Only text art and PNG are edited here. {PAINT_PROGRAM}"
        if getattr(picture, "is_animated", False):
            return f"This PNG is animated, and its timing would be lost. {PAINT_PROGRAM}"
        counted: Any = picture.convert("RGBA").getcolors(_MOST_COLOURS)
    plain = {(*colour, 255) for colour in (*_shades(settings), _left_out(settings)) if colour}
    if not counted or any(colour[3] and colour not in plain for _, colour in counted):
        return f"This picture has colours or greys, which would be lost. {PAINT_PROGRAM}"
    return ""


def png_of(pixels: Cells, settings: Settings | None = None, like: bytes | None = None) -> bytes:
    """`like` is the file that this replaces, whose comments and resolution it keeps."""
    image = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes().translate(_INDEXES))
    ink, paper = _shades(settings or {})
    image.putpalette([*paper, *ink, *paper])
    comments, resolution = PngInfo(), None
    if like:
        with PngImageFile(io.BytesIO(like)) as old:
            resolution = old.info.get("dpi")
            for key, value in old.text.items():
                comments.add_text(key, value)
    file = io.BytesIO()
    image.save(file, "PNG", transparency=0, pnginfo=comments, dpi=resolution, compress_level=1)
    return file.getvalue()


def _left_out(settings: Settings) -> tuple[int, ...]:
    return ImageColor.getrgb(settings["transparent"])[:3] if settings.get("transparent") else ()


def _shades(settings: Settings) -> list[tuple[int, ...]]:
    """For ink and for paper. One that rom.toml makes transparent is missed by a hair."""
    shades: list[tuple[int, ...]] = [(0, 0, 0), (255, 255, 255)]
    shades = [(*each[:2], each[2] ^ 1) if each == _left_out(settings) else each for each in shades]
    return shades[::-1] if settings.get("invert") else shades
