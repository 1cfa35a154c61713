"""Makes a font from TrueType or OpenType outlines."""

import io
import math

import freetype
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pillbox_tools.rom.convert.encode import MAX_GLYPH_SIZE
from pillbox_tools.rom.convert.fonts import LATIN_1, Glyph, cropped, encode_glyphs, wanted
from pillbox_tools.rom.convert.outlines import MOST_LETTERS, Outlines
from pillbox_tools.rom.convert.source import Source

SMOOTH_FONT_SIZE = 12

_USUAL_GRIDS = (8, 16)  # tried for pixels that are round or stand apart, whose corners show no grid
_IN_NO_FONT = "\U0010fffe"
_OVERSAMPLING = 8


def convert_truetype(source: Source) -> dict[str, bytes]:
    try:
        drawn = _draw_at_its_best(source)
    except (OSError, ValueError, freetype.FT_Exception) as error:
        raise source.error(f"this is not a TrueType font that can be read ({error})") from error
    return encode_glyphs(source, drawn)


def _draw_at_its_best(source: Source) -> dict[str, Glyph]:
    """Hinting makes a small smooth font legible, but bends the squares of a pixel font."""
    chosen = source.settings.get("size")
    outlines, sample = Outlines(source.content()), sorted({*LATIN_1, *wanted(source)})
    grid = None if chosen else outlines.grid(sample)
    for size in [chosen] if chosen else sorted(filter(None, {grid, *_USUAL_GRIDS})):
        large = _draw_truetype(source, size, _OVERSAMPLING)
        shaded = {character: _reduced(each) for character, each in large.items()}
        crisp = sum(_is_on_grid(each.ink) for each in shaded.values())
        if size == grid or crisp >= MOST_LETTERS * len(shaded):
            return {character: _in_ink(each) for character, each in shaded.items()}
    if not chosen:
        if outlines.are_square(sample):
            source.warnings.append(
                "its letters are made of squares, but lie on no grid that could be found, so they "
                f"are drawn at {SMOOTH_FONT_SIZE} pixels to the em. Set its size in rom.toml."
            )
        large = _draw_truetype(source, SMOOTH_FONT_SIZE, _OVERSAMPLING)
    hinted = _draw_truetype(source, chosen or SMOOTH_FONT_SIZE, 1)
    return {
        key: _with_dots(hinted.get(key) or _in_ink(_reduced(each)), each)
        for key, each in large.items()
    }


def _reduced(large: Glyph) -> Glyph:
    """How much of each pixel a glyph covers."""
    (left, x), (top, y) = divmod(large.left, _OVERSAMPLING), divmod(large.top, _OVERSAMPLING)
    right, bottom = (side + _OVERSAMPLING for side in large.ink.size)
    shades = large.ink.convert("L").crop((-x, -y, right, bottom)).reduce(_OVERSAMPLING)
    return cropped(shades, left, top, large.advance)


def _is_on_grid(shades: Image.Image) -> bool:
    """Whether it covers whole pixels, but for slivers. A hairline is nothing but slivers."""
    amounts = [level * count for level, count in enumerate(shades.histogram())]
    return not any(amounts[80:176]) and sum(amounts[:80]) <= sum(amounts[176:])


def _in_ink(glyph: Glyph) -> Glyph:
    ink = glyph.ink.convert("1", dither=Image.Dither.NONE)
    return cropped(ink, glyph.left, glyph.top, glyph.advance)


def _with_dots(hinted: Glyph, large: Glyph) -> Glyph:
    """FreeType keeps a thin line whole, but loses a dot that lies between the pixels' centres."""
    kept, parts = _parts(hinted), _parts(large)
    if len(kept) >= len(parts):
        return hinted
    inked = np.argwhere(np.asarray(hinted.ink)).tolist()
    pixels = {(hinted.left + x, hinted.top + y) for y, x in inked}
    for part in parts:
        y = (part.start + part.stop) // (2 * _OVERSAMPLING)
        rows_of_ink = np.asarray(large.ink)[part.start - large.top : part.stop - large.top]
        xs = np.flatnonzero(rows_of_ink.any(axis=0)).tolist()
        is_dot = max(len(part), len(xs)) <= 2 * _OVERSAMPLING
        if kept and (not is_dot or any(y in rows for rows in kept)):
            continue
        # A dot keeps a row clear between itself and its stem.
        is_below_stem = any(y == rows.stop for rows in kept)
        if is_below_stem != any(y == rows.start - 1 for rows in kept):
            y += 1 if is_below_stem else -1
        x = (large.left + xs[len(xs) // 2]) // _OVERSAMPLING
        pixels.add((min(max(x, hinted.left), hinted.left + hinted.ink.width - 1) if kept else x, y))
    left, top = np.min([*pixels], axis=0).tolist()
    ink = Image.new("1", (MAX_GLYPH_SIZE, MAX_GLYPH_SIZE))
    ImageDraw.Draw(ink).point([(x - left, y - top) for x, y in pixels], 1)
    return cropped(ink, left, top, hinted.advance)


def _parts(glyph: Glyph) -> list[range]:
    """The runs of rows that have ink, as seen from the baseline: two for an i."""
    inked = np.pad(np.asarray(glyph.ink).any(axis=1), 1)
    edges = (np.flatnonzero(np.diff(inked)) + glyph.top).tolist()
    return [*map(range, edges[::2], edges[1::2])]


def _draw_truetype(source: Source, size: float, scale: int) -> dict[str, Glyph]:
    """The wanted characters that the font has, with their ink `scale` times too large."""
    # The basic layout is the same on every machine; the other depends on system libraries.
    layout = ImageFont.Layout.BASIC
    font = ImageFont.truetype(io.BytesIO(source.content()), size * scale, layout_engine=layout)

    def draw(character: str) -> Glyph:
        edges = font.getbbox(character, mode="1", anchor="ls")
        left, top = (math.floor(edge / scale) for edge in edges[:2])
        right, bottom = (math.floor(edge / scale) + 1 for edge in edges[2:])
        if max(right - left, bottom - top) > MAX_GLYPH_SIZE:
            raise source.error(f"{character!r} is larger than {MAX_GLYPH_SIZE} pixels")
        canvas = Image.new("1", ((right - left) * scale, (bottom - top) * scale))
        origin = (-left * scale, -top * scale)
        ImageDraw.Draw(canvas).text(origin, character, fill=1, font=font, anchor="ls")
        advance = round(font.getlength(character, mode="1") / scale)
        return cropped(canvas, left * scale, top * scale, advance)

    absent = draw(_IN_NO_FONT)
    drawn = {character: draw(character) for character in wanted(source)}
    return {key: each for key, each in drawn.items() if each != absent or key == " "}
