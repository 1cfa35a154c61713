"""Reads a picture as the builder sees it, and writes a PNG of ink, paper and transparent."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngImageFile, PngInfo

from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.rom.convert.art import CLEAR, INK, PAPER

PAINT_PROGRAM = "Use a paint program, such as GIMP, Krita or Aseprite."
_INDEXES = bytes.maketrans(bytes((CLEAR, INK, PAPER)), bytes(range(3)))


def pixels_of(frames: Sequence[Image.Image]) -> Cells:
    """From the builder's frames in two colours."""
    bands = np.stack([np.asarray(frame) for frame in frames])
    shown = np.where(bands[..., 0], np.uint8(PAPER), np.uint8(INK))
    return np.where(bands[..., 1], shown, np.uint8(CLEAR))


def why_read_only(content: bytes, pixels: Cells) -> str:
    """Nothing, if all that the picture holds can be written back."""
    with Image.open(io.BytesIO(content)) as picture:
        if picture.format != "PNG":
            return f"Only text art and PNG are edited here. {PAINT_PROGRAM}"
        if getattr(picture, "is_animated", False):
            return f"This PNG is animated, and its timing would be lost. {PAINT_PROGRAM}"
        colours = np.asarray(picture.convert("RGBA")).view("<u4")[..., 0]
    plain = (colours == 0xFF000000) | (colours == 0xFFFFFFFF)
    if (
        colours.shape != pixels.shape
        or not np.where(pixels == CLEAR, _hidden(colours), plain).all()
    ):
        return f"This picture has colours or greys, which would be lost. {PAINT_PROGRAM}"
    return ""


def _hidden(colours: Cells) -> Cells:
    """Wholly transparent, or the opaque colour that rom.toml leaves out."""
    hidden: Cells = np.isin(colours >> 24, (0, 255))
    return hidden


def png_of(pixels: Cells, inverted: bool = False, like: bytes | None = None) -> bytes:
    """`like` is the file that this replaces, whose comments and resolution it keeps."""
    image = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes().translate(_INDEXES))
    ink, paper = (255, 0) if inverted else (0, 255)
    image.putpalette([255] * 3 + [ink] * 3 + [paper] * 3)
    comments, resolution = PngInfo(), None
    if like:
        with PngImageFile(io.BytesIO(like)) as old:
            resolution = old.info.get("dpi")
            for key, value in old.text.items():
                comments.add_text(key, value)
    file = io.BytesIO()
    image.save(file, "PNG", transparency=0, pnginfo=comments, dpi=resolution, compress_level=3)
    return file.getvalue()
