"""Makes fonts from text art, and from the glyphs of BDF and TrueType fonts."""

import unicodedata
from typing import NamedTuple

from PIL import Image

from pillbox_tools.rom.convert.art import read_art
from pillbox_tools.rom.convert.encode import MAX_GLYPH_SIZE, encode_font
from pillbox_tools.rom.convert.source import Source

LATIN_1 = "".join(map(chr, (*range(0x20, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100))))
_INK, _PAPER = 0, 255


class Glyph(NamedTuple):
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
        words = section.name.split()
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


def cropped(ink: Image.Image, left: int, top: int, advance: int) -> Glyph:
    box = ink.getbbox() or (0, 0, 0, 0)
    return Glyph(ink.crop(box), left + box[0], top + box[1], advance)


def _place(glyph: Glyph, first_row: int, height: int) -> Image.Image:
    """The console's glyphs cannot overlap, so one that overhangs is given more room."""
    ink, left, top, advance = glyph
    if not ink.width:
        return Image.new("L", (max(1, advance), height), _PAPER)
    shift = max(0, -left)
    cell = Image.new("L", (shift + max(advance, left + ink.width), height), _PAPER)
    cell.paste(_INK, (shift + left, top - first_row), ink)
    return cell


def wanted(source: Source) -> list[str]:
    chosen = unicodedata.normalize("NFC", source.settings.get("characters", LATIN_1))
    return sorted({" ", *chosen} - {"\n"})


def encode_glyphs(
    source: Source, drawn: dict[str, Glyph], rows: tuple[int, ...] = ()
) -> dict[str, bytes]:
    """A line spans `rows`, as seen from the baseline, and grows to hold every glyph whole."""
    for each in drawn.values():
        if each.ink.width:
            rows += each.top, each.top + each.ink.height
    lacking = "".join(each for each in wanted(source) if each not in drawn and each != " ")
    if not (drawn and rows):
        raise source.error("the font has none of the characters that were asked for")
    if lacking and "characters" in source.settings:
        raise source.error(f"the font lacks {lacking!r}")
    first, height = min(rows), max(rows) - min(rows)
    if height > MAX_GLYPH_SIZE:
        raise source.error(f"its lines are larger than {MAX_GLYPH_SIZE} pixels")
    glyphs = {character: _place(each, first, height) for character, each in drawn.items()}
    return {"": encode_font(height, glyphs)}
