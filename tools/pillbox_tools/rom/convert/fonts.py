"""Makes fonts from BDF, TrueType and text art."""

import io
import math
import unicodedata
import warnings
from typing import Any, NamedTuple

import bdfparser
from PIL import Image, ImageDraw, ImageFont

from pillbox_emulator.errors import PillboxError
from pillbox_tools.rom.convert.art import read_art
from pillbox_tools.rom.convert.encode import MAX_GLYPH_SIZE, encode_font
from pillbox_tools.rom.convert.source import Source, read_bytes

PIXEL_FONT_SIZES = (8, 16)  # tried in turn when rom.toml gives no size
SMOOTH_FONT_SIZE = 12

_LATIN_1 = "".join(map(chr, (*range(0x20, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100))))
_IN_NO_FONT = "\U0010fffe"
_OVERSAMPLING = 8
_INK, _PAPER = 0, 255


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
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines or not lines[0].lstrip().startswith("STARTFONT"):
        raise source.error("this is not a BDF font")
    if not any(line.strip() == "ENDFONT" for line in reversed(lines)):
        raise source.error("the font is truncated: it has no ENDFONT")
    try:
        with warnings.catch_warnings(action="ignore"):
            font = bdfparser.Font().load_file_obj(iter(lines))
        height = font.headers["fbby"]
        baseline = height + font.headers["fbbyoff"]
        glyphs = {
            character: _draw_bdf(source, font, code, height, baseline)
            for character in _wanted(source)
            if (code := _bdf_code(font, character)) in font.glyphs
        }
    except PillboxError:
        raise
    except Exception as error:  # the parser checks little, and fails in many ways
        raise source.error(f"the font is damaged ({error!r})") from error
    return _encode(source, height, glyphs)


def _bdf_code(font: Any, character: str) -> int | None:
    """Older fonts number their letters by a character set such as ISO8859-2 or KOI8-R."""
    charset = f"{font.props.get('charset_registry')}-{font.props.get('charset_encoding')}"
    try:
        return int.from_bytes(character.encode(charset))
    except UnicodeEncodeError:
        return None
    except LookupError:  # ISO10646-1, which is Unicode, or none is named
        return ord(character)


def _draw_bdf(
    source: Source, font: Any, code: int | None, height: int, baseline: int
) -> Image.Image:
    glyph = font.glyphbycp(code).meta
    width, rows, left = glyph["bbw"], glyph["bbh"], glyph["bbxoff"]
    advance = glyph["dwx0"] or font.headers.get("dwx0") or left + width
    if max(advance, height, width, rows) > MAX_GLYPH_SIZE:
        raise source.error(f"character {code} is larger than {MAX_GLYPH_SIZE} pixels")
    row_bytes = -(-width // 8)
    bits = b"".join(bytes.fromhex(row)[:row_bytes] for row in glyph["hexdata"])
    ink = Image.frombytes("1", (width, rows), bits)
    return _place(ink, left, baseline - glyph["bbyoff"] - rows, advance, height)


class _Drawn(NamedTuple):
    ink: Image.Image
    left: int
    top: int  # as seen from the baseline
    advance: int
    on_grid: bool  # it covers whole pixels only


def convert_truetype(source: Source) -> dict[str, bytes]:
    try:
        drawn = _draw_at_its_best(source)
    except (OSError, ValueError) as error:
        raise source.error(f"this is not a TrueType font that can be read ({error})") from error
    inked = [each for each in drawn.values() if each.ink.getbbox()]
    first = min((each.top for each in inked), default=0)
    height = max((each.top + each.ink.height for each in inked), default=0) - first
    glyphs = {
        character: _place(each.ink, each.left, each.top - first, each.advance, height)
        for character, each in drawn.items()
        if inked
    }
    return _encode(source, height, glyphs)


def _draw_at_its_best(source: Source) -> dict[str, _Drawn]:
    """Hinting makes a small smooth font legible, but bends the squares of a pixel font."""
    chosen = source.settings.get("size")
    for size in [chosen] if chosen else PIXEL_FONT_SIZES:
        drawn = _draw_truetype(source, size, _OVERSAMPLING)
        if sum(each.on_grid for each in drawn.values()) >= 0.9 * len(drawn):
            return drawn
    return _draw_truetype(source, chosen or SMOOTH_FONT_SIZE, 1)


def _draw_truetype(source: Source, size: int, scale: int) -> dict[str, _Drawn]:
    """The wanted characters that the font has, drawn `scale` times too large and then reduced."""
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
        coverage = canvas.convert("L").reduce(scale)
        ink = coverage.convert("1", dither=Image.Dither.NONE)
        box = ink.getbbox() or (0, 0, 0, 0)
        advance = round(font.getlength(character, mode="1") / scale)
        on_grid = not any(coverage.histogram()[80:176])
        return _Drawn(ink.crop(box), left + box[0], top + box[1], advance, on_grid)

    absent = draw(_IN_NO_FONT)
    drawn = {character: draw(character) for character in _wanted(source)}
    return {key: each for key, each in drawn.items() if each != absent or key == " "}


def _place(ink: Image.Image, left: int, top: int, advance: int, height: int) -> Image.Image:
    """The console's glyphs cannot overlap, so one that overhangs is given more room."""
    first, _, last, _ = ink.getbbox() or (0, 0, 0, 0)
    shift = max(0, -(left + first)) if last else 0
    glyph = Image.new("L", (max(1, shift + advance, shift + left + last), height), _PAPER)
    if last:
        glyph.paste(_INK, (shift + left, top), ink)
    return glyph


def _wanted(source: Source) -> list[str]:
    chosen = unicodedata.normalize("NFC", source.settings.get("characters", _LATIN_1))
    return sorted({" ", *chosen} - {"\n"})


def _encode(source: Source, height: int, glyphs: dict[str, Image.Image]) -> dict[str, bytes]:
    lacking = "".join(each for each in _wanted(source) if each not in glyphs and each != " ")
    if not glyphs:
        raise source.error("the font has none of the characters that were asked for")
    if lacking and "characters" in source.settings:
        raise source.error(f"the font lacks {lacking!r}")
    return {"": encode_font(height, glyphs)}
