"""Makes fonts from BDF, TrueType and text art."""

import io
import math
import unicodedata
import warnings
from typing import Any, NamedTuple

import bdfparser
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.art import read_art
from pillbox_tools.rom.convert.encode import MAX_GLYPH_SIZE, encode_font
from pillbox_tools.rom.convert.source import Source, read_bytes

PIXEL_FONT_SIZES = (8, 16)  # tried in turn when rom.toml gives no size
SMOOTH_FONT_SIZE = 12

_LATIN_1 = "".join(map(chr, (*range(0x20, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100))))
_IN_NO_FONT = "\U0010fffe"
_OVERSAMPLING = 8
_INK, _PAPER = 0, 255


class _Drawn(NamedTuple):
    ink: Image.Image  # with no margin
    left: int
    top: int  # as seen from the baseline
    advance: int


def convert_art_font(source: Source) -> dict[str, bytes]:
    """Each `[A B C]` names the frames below it."""
    spacing = source.settings.get("spacing", 1)
    sections = read_art(source)
    height = sections[0].frames[0].height
    glyphs: dict[str, Image.Image] = {}
    for section in sections:
        words = unicodedata.normalize("NFC", section.name).split()
        characters = "".join(" " if word == "space" else word for word in words)
        if len(characters) != len(section.frames):
            raise source.error(
                f"{len(section.frames)} letters are drawn here, but {len(characters)} are named. "
                "Name them in a heading such as [A B C space].",
                section.line,
            )
        for character, frame in zip(characters, section.frames, strict=True):
            if character in glyphs:
                raise source.error(f"{character!r} is drawn twice", section.line)
            if frame.height != height:
                reason = f"{character!r} is {frame.height} high, but the first letter is {height}"
                raise source.error(reason, section.line)
            glyphs[character] = Image.new("L", (frame.width + spacing, height), _PAPER)
            glyphs[character].paste(frame.getchannel("L"))
    glyphs.setdefault(" ", Image.new("L", (max(2, height // 2), height), _PAPER))
    return {"": encode_font(height, glyphs)}


def convert_bdf(source: Source) -> dict[str, bytes]:
    # All that counts is ASCII, but copyright notices come in any encoding.
    text = read_bytes(source.path).decode("utf-8-sig", "replace")
    lines = [line.strip() for line in text.splitlines()]
    lines = [line for line in lines if line and not line.startswith("COMMENT")]
    if not lines or not lines[0].startswith("STARTFONT"):
        raise source.error("this is not a BDF font")
    # Many fonts have no ENDFONT, so the sign of one that was cut short is an unfinished glyph.
    ends = [at for at, line in enumerate(lines) if line == "ENDCHAR"]
    if not ends or any(line.startswith("STARTCHAR") for line in lines[ends[-1] :]):
        raise source.error("the font is truncated: its last character has no ENDCHAR")
    try:
        with warnings.catch_warnings(action="ignore"):
            font = bdfparser.Font().load_file_obj(iter([*lines[: ends[-1] + 1], "ENDFONT"]))
        drawn = {
            character: _draw_bdf(source, font, code)
            for character in _wanted(source)
            if (code := _bdf_code(font, character)) in font.glyphs
        }
        bottom = -font.headers["fbbyoff"]
        rows = bottom - font.headers["fbby"], bottom
    except PillboxError:
        raise
    except Exception as error:  # the parser checks little, and fails in many ways
        raise source.error(f"the font is damaged ({error!r})") from error
    return _encode(source, drawn, rows)


def _bdf_code(font: Any, character: str) -> int | None:
    """Older fonts number their letters by a character set such as ISO8859-2 or KOI8-R."""
    charset = f"{font.props.get('charset_registry')}-{font.props.get('charset_encoding')}"
    try:
        return int.from_bytes(character.encode(charset))
    except UnicodeEncodeError:
        return None
    except LookupError:  # ISO10646-1, which is Unicode, or none is named
        return ord(character)


def _draw_bdf(source: Source, font: Any, code: int | None) -> _Drawn:
    glyph = font.glyphbycp(code).meta
    width, rows, left = glyph["bbw"], glyph["bbh"], glyph["bbxoff"]
    advance = glyph["dwx0"] or font.headers.get("dwx0") or left + width
    if max(advance, width, rows, abs(left)) > MAX_GLYPH_SIZE:
        raise source.error(f"character {code} is larger than {MAX_GLYPH_SIZE} pixels")
    row_bytes = -(-width // 8)
    digits = 2 * row_bytes
    bits = bytes.fromhex("".join(row.ljust(digits, "0")[:digits] for row in glyph["hexdata"]))
    ink = Image.frombytes("1", (width, rows), bits)
    return _cropped(ink, left, -glyph["bbyoff"] - rows, advance)


def convert_truetype(source: Source) -> dict[str, bytes]:
    try:
        drawn = _draw_at_its_best(source)
    except (OSError, ValueError) as error:
        raise source.error(f"this is not a TrueType font that can be read ({error})") from error
    return _encode(source, drawn)


def _draw_at_its_best(source: Source) -> dict[str, _Drawn]:
    """Hinting makes a small smooth font legible, but bends the squares of a pixel font."""
    chosen = source.settings.get("size")
    for size in [chosen] if chosen else PIXEL_FONT_SIZES:
        large = _draw_truetype(source, size, _OVERSAMPLING)
        shaded = {character: _reduced(each) for character, each in large.items()}
        if sum(_is_on_grid(each.ink) for each in shaded.values()) >= 0.9 * len(shaded):
            return {character: _in_ink(each) for character, each in shaded.items()}
    if not chosen:
        large = _draw_truetype(source, SMOOTH_FONT_SIZE, _OVERSAMPLING)
    hinted = _draw_truetype(source, chosen or SMOOTH_FONT_SIZE, 1)
    return {
        key: _with_dots(hinted.get(key) or _in_ink(_reduced(each)), each)
        for key, each in large.items()
    }


def _reduced(large: _Drawn) -> _Drawn:
    """How much of each pixel a glyph covers."""
    (left, x), (top, y) = divmod(large.left, _OVERSAMPLING), divmod(large.top, _OVERSAMPLING)
    right, bottom = (side + _OVERSAMPLING for side in large.ink.size)
    shades = large.ink.convert("L").crop((-x, -y, right, bottom)).reduce(_OVERSAMPLING)
    return _cropped(shades, left, top, large.advance)


def _is_on_grid(shades: Image.Image) -> bool:
    """Whether it covers whole pixels, but for slivers. A hairline is nothing but slivers."""
    amounts = [level * count for level, count in enumerate(shades.histogram())]
    return not any(amounts[80:176]) and sum(amounts[:80]) <= sum(amounts[176:])


def _in_ink(glyph: _Drawn) -> _Drawn:
    ink = glyph.ink.convert("1", dither=Image.Dither.NONE)
    return _cropped(ink, glyph.left, glyph.top, glyph.advance)


def _with_dots(hinted: _Drawn, large: _Drawn) -> _Drawn:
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
        y += any(y == rows.stop for rows in kept) - any(y == rows.start - 1 for rows in kept)
        x = (large.left + xs[len(xs) // 2]) // _OVERSAMPLING
        pixels.add((min(max(x, hinted.left), hinted.left + hinted.ink.width - 1) if kept else x, y))
    left, top = np.min([*pixels], axis=0).tolist()
    ink = Image.new("1", (MAX_GLYPH_SIZE, MAX_GLYPH_SIZE))
    ImageDraw.Draw(ink).point([(x - left, y - top) for x, y in pixels], 1)
    return _cropped(ink, left, top, hinted.advance)


def _parts(glyph: _Drawn) -> list[range]:
    """The runs of rows that have ink, as seen from the baseline: two for an i."""
    inked = np.pad(np.asarray(glyph.ink).any(axis=1), 1)
    edges = (np.flatnonzero(np.diff(inked)) + glyph.top).tolist()
    return [*map(range, edges[::2], edges[1::2])]


def _draw_truetype(source: Source, size: int, scale: int) -> dict[str, _Drawn]:
    """The wanted characters that the font has, with their ink `scale` times too large."""
    # The basic layout is the same on every machine; the other depends on system libraries.
    layout = ImageFont.Layout.BASIC
    font = ImageFont.truetype(
        io.BytesIO(read_bytes(source.path)), size * scale, layout_engine=layout
    )

    def draw(character: str) -> _Drawn:
        edges = font.getbbox(character, mode="1", anchor="ls")
        left, top = (math.floor(edge / scale) for edge in edges[:2])
        right, bottom = (math.floor(edge / scale) + 1 for edge in edges[2:])
        if max(right - left, bottom - top) > MAX_GLYPH_SIZE:
            raise source.error(f"{character!r} is larger than {MAX_GLYPH_SIZE} pixels")
        canvas = Image.new("1", ((right - left) * scale, (bottom - top) * scale))
        origin = (-left * scale, -top * scale)
        ImageDraw.Draw(canvas).text(origin, character, fill=1, font=font, anchor="ls")
        advance = round(font.getlength(character, mode="1") / scale)
        return _cropped(canvas, left * scale, top * scale, advance)

    absent = draw(_IN_NO_FONT)
    drawn = {character: draw(character) for character in _wanted(source)}
    return {key: each for key, each in drawn.items() if each != absent or key == " "}


def _cropped(ink: Image.Image, left: int, top: int, advance: int) -> _Drawn:
    box = ink.getbbox() or (0, 0, 0, 0)
    return _Drawn(ink.crop(box), left + box[0], top + box[1], advance)


def _place(glyph: _Drawn, first_row: int, height: int) -> Image.Image:
    """The console's glyphs cannot overlap, so one that overhangs is given more room."""
    ink, left, top, advance = glyph
    if not ink.width:
        return Image.new("L", (max(1, advance), height), _PAPER)
    shift = max(0, -left)
    cell = Image.new("L", (shift + max(advance, left + ink.width), height), _PAPER)
    cell.paste(_INK, (shift + left, top - first_row), ink)
    return cell


def _wanted(source: Source) -> list[str]:
    chosen = unicodedata.normalize("NFC", source.settings.get("characters", _LATIN_1))
    return sorted({" ", *chosen} - {"\n"})


def _encode(
    source: Source, drawn: dict[str, _Drawn], rows: tuple[int, ...] = ()
) -> dict[str, bytes]:
    """A line spans `rows`, as seen from the baseline, and grows to hold every glyph whole."""
    for each in drawn.values():
        if each.ink.width:
            rows += each.top, each.top + each.ink.height
    lacking = "".join(each for each in _wanted(source) if each not in drawn and each != " ")
    if not (drawn and rows):
        raise source.error("the font has none of the characters that were asked for")
    if lacking and "characters" in source.settings:
        raise source.error(f"the font lacks {lacking!r}")
    first, height = min(rows), max(rows) - min(rows)
    if height > MAX_GLYPH_SIZE:
        raise source.error(f"its lines are larger than {MAX_GLYPH_SIZE} pixels")
    glyphs = {character: _place(each, first, height) for character, each in drawn.items()}
    return {"": encode_font(height, glyphs)}
