"""Draws a font's outlines in two colours, with FreeType's own hinting in place of the font's."""

import io

import freetype
from PIL import Image

_CRISP = freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_MONO | freetype.FT_LOAD_FORCE_AUTOHINT


class Outlines:
    def __init__(self, content: bytes) -> None:
        self._face = freetype.Face(io.BytesIO(content))

    def number_of(self, character: str) -> int:
        """Its glyph's number, which is 0 if the font lacks it."""
        return int(self._face.get_char_index(character))

    def draw(self, number: int, size: int) -> tuple[Image.Image, int, int, int]:
        """A glyph's ink, its left and its top as seen from the pen, and how far the pen moves."""
        self._face.set_pixel_sizes(0, size)
        self._face.load_glyph(number, _CRISP | freetype.FT_LOAD_NO_BITMAP)
        glyph, bits = self._face.glyph, self._face.glyph.bitmap
        ink = Image.new("1", (bits.width, bits.rows))
        if bits.width and bits.rows:
            ink.frombytes(bytes(bits.buffer), "raw", "1", bits.pitch)
        return ink, glyph.bitmap_left, -glyph.bitmap_top, round(glyph.advance.x / 64)
