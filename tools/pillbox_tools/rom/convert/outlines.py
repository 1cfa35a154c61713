"""A font's outlines, as FreeType reads and draws them."""

import io
import statistics
from collections.abc import Iterable, Iterator

import freetype
import numpy as np
from numpy.typing import NDArray
from PIL import Image

_CRISP = freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_MONO | freetype.FT_LOAD_FORCE_AUTOHINT
_SMALLEST_GRID, _LARGEST_GRID = 5, 64
_SLACK = 1 / 8  # of a pixel, for corners are rounded to the font's own units
MOST_LETTERS = 0.9  # a pixel font may have a few that stray


def ink_of(bitmap: freetype.Bitmap) -> Image.Image:
    ink = Image.new("1", (bitmap.width, bitmap.rows))
    if bitmap.width and bitmap.rows:
        ink.frombytes(bytes(bitmap.buffer), "raw", "1", bitmap.pitch)
    return ink


class Outlines:
    def __init__(self, content: bytes) -> None:
        self._face = freetype.Face(io.BytesIO(content))

    def number_of(self, character: str) -> int:
        """Its glyph's number, which is 0 if the font lacks it."""
        return int(self._face.get_char_index(character))

    def draw(self, number: int, size: int) -> tuple[Image.Image, int, int, int]:
        """A glyph's ink, its left and its top as seen from the pen, and how far the pen moves.

        FreeType's own hinting takes the place of the font's.
        """
        self._face.set_pixel_sizes(0, size)
        self._face.load_glyph(number, _CRISP | freetype.FT_LOAD_NO_BITMAP)
        glyph = self._face.glyph
        advance = round(glyph.advance.x / 64)
        return ink_of(glyph.bitmap), glyph.bitmap_left, -glyph.bitmap_top, advance

    def grid(self, characters: Iterable[str]) -> float | None:
        """The fewest pixels to the em at which the letters' corners are those of pixels."""
        letters = [np.concatenate(contours) for contours in self._letters(characters)]
        if not letters:
            return None
        em = self._face.units_per_EM
        # An em need not be a whole number of pixels.
        step = statistics.mode(int(np.gcd.reduce(corners.ravel())) or 1 for corners in letters)
        for size in sorted({em / step, *range(_SMALLEST_GRID, _LARGEST_GRID + 1)}):
            places = (corners * size / em for corners in letters)
            fitting = sum(np.abs(each - each.round()).max() < _SLACK for each in places)
            if _SMALLEST_GRID <= size <= _LARGEST_GRID and fitting >= MOST_LETTERS * len(letters):
                return float(size)
        return None

    def are_square(self, characters: Iterable[str]) -> bool:
        """Whether the letters' edges are all level or upright."""
        letters = [
            all((contour == np.roll(contour, 1, axis=0)).any(axis=1).all() for contour in contours)
            for contours in self._letters(characters)
        ]
        return bool(letters) and sum(letters) >= MOST_LETTERS * len(letters)

    def _letters(self, characters: Iterable[str]) -> Iterator[list[NDArray[np.int64]]]:
        """The contours of each that has ink, as points in the font's units."""
        for number in filter(None, map(self.number_of, characters)):
            self._face.load_glyph(number, freetype.FT_LOAD_NO_SCALE)
            outline = self._face.glyph.outline
            if outline.n_points:
                yield np.split(np.array(outline.points), [end + 1 for end in outline.contours[:-1]])
