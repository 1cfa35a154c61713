"""Makes a font from a BDF file, which FreeType reads."""

import io
import re

import freetype

from pillbox_tools.rom.convert.encode import MAX_GLYPH_SIZE
from pillbox_tools.rom.convert.fonts import Glyph, cropped, encode_glyphs, wanted
from pillbox_tools.rom.convert.outlines import ink_of
from pillbox_tools.rom.convert.source import Source


def convert_bdf(source: Source) -> dict[str, bytes]:
    text = _tidied(source)
    # FreeType does not pass these on.
    charset = "-".join(_field(text, f"CHARSET_{key}") for key in ("REGISTRY", "ENCODING"))
    box = _field(text, "FONTBOUNDINGBOX").split()
    try:
        face = freetype.Face(io.BytesIO(text.encode()))
        face.set_charmap(face.charmaps[0])
        numbers = {character: _number(face, character, charset) for character in wanted(source)}
        glyphs = {
            key: _glyph(source, face, key, number) for key, number in numbers.items() if number
        }
        _, height, _, lowest = map(int, box)
    except (freetype.FT_Exception, ValueError) as error:
        raise source.error(f"the font is damaged ({error})") from error
    return encode_glyphs(source, glyphs, (-lowest - height, -lowest))


def _tidied(source: Source) -> str:
    """FreeType refuses a font that miscounts its glyphs, and misreads a faulty row in silence."""
    # All that counts is ASCII, but copyright notices come in any encoding.
    written = source.content().decode("utf-8-sig", "replace").splitlines()
    lines = []
    is_in_bitmap = False
    for number, line in enumerate(map(str.strip, written), 1):
        if not line or line.startswith(("COMMENT", "CHARS ")):
            continue
        if is_in_bitmap and line != "ENDCHAR":
            if not re.fullmatch("[0-9A-Fa-f]+", line):
                raise source.error("the font is damaged: expected hex digits or ENDCHAR", number)
            lines.append(line + "0" if len(line) % 2 else line)
        else:
            is_in_bitmap = line == "BITMAP"
            lines.append(line)
    if not lines or not lines[0].startswith("STARTFONT"):
        raise source.error("this is not a BDF font")
    # Many fonts have no ENDFONT, so the sign of one that was cut short is an unfinished glyph.
    glyphs, _, rest = "\n".join(lines).rpartition("\nENDCHAR")
    if not glyphs or "\nSTARTCHAR" in rest:
        raise source.error("the font is truncated: its last character has no ENDCHAR")
    counted = glyphs.replace("\nSTARTCHAR", f"\nCHARS {glyphs.count('STARTCHAR')}\nSTARTCHAR", 1)
    return f"{counted}\nENDCHAR\nENDFONT\n"


def _field(text: str, key: str) -> str:
    found = re.search(rf"(?m)^{key}\s+(.*)", text)
    return found[1].strip('"') if found else ""


def _number(face: freetype.Face, character: str, charset: str) -> int:
    """Of its glyph, or 0. Older fonts go by a character set such as ISO8859-2 or KOI8-R."""
    try:
        code = int.from_bytes(character.encode(charset))
    except UnicodeEncodeError:
        return 0
    except LookupError:  # ISO10646-1, which is Unicode, or none is named
        code = ord(character)
    return int(face.get_char_index(code))


def _glyph(source: Source, face: freetype.Face, character: str, number: int) -> Glyph:
    face.load_glyph(number)
    glyph = face.glyph
    left, width = glyph.bitmap_left, glyph.bitmap.width
    advance = glyph.advance.x // 64 or left + width
    if max(abs(advance), width, glyph.bitmap.rows, abs(left)) > MAX_GLYPH_SIZE:
        raise source.error(f"{character!r} is larger than {MAX_GLYPH_SIZE} pixels")
    return cropped(ink_of(glyph.bitmap), left, -glyph.bitmap_top, advance)
