import io
import re

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert import fonts
from pillbox_tools.rom.convert.encode import encode_font
from tests.tools.rom.convert.helpers import converted, picture

GLYPHS = {" ": ".. .. .. ..", "T": "###. .#.. .#.. ....", "é": "... .#. .#. ##."}
ART_FONT = """\
[T é space]
###  ..  .
.#.  .#  .
.#.  .#  .
...  ##  .
"""
BDF = """\
STARTFONT 2.1
FONT test
SIZE 4 75 75
FONTBOUNDINGBOX 3 4 0 -1
STARTPROPERTIES 2
FONT_ASCENT 3
FONT_DESCENT 1
ENDPROPERTIES
CHARS 3
STARTCHAR space
ENCODING 32
DWIDTH 2 0
BBX 0 0 0 0
BITMAP
ENDCHAR
STARTCHAR T
ENCODING 84
DWIDTH 4 0
BBX 3 3 0 0
BITMAP
E0
40
40
ENDCHAR
STARTCHAR eacute
ENCODING 233
DWIDTH 3 0
BBX 2 3 0 -1
BITMAP
40
40
C0
ENDCHAR
ENDFONT
"""


def font(glyphs):
    return encode_font(4, {key: picture(rows).getchannel("L") for key, rows in glyphs.items()})


def truetype(em=8, glyphs=GLYPHS, pixel=128):
    """GLYPHS as outlines, one square for each pixel, with `em` pixels to the em."""
    drawn = {".notdef": "## ## ## ##", **{f"u{ord(key)}": rows for key, rows in glyphs.items()}}
    outlines = {}
    for name, rows in drawn.items():
        pen = TTGlyphPen(None)
        for y, row in enumerate(rows.split()):
            for x in (x for x, pixel in enumerate(row) if pixel == "#"):
                pen.moveTo((round(x * pixel), round((2 - y) * pixel)))
                for right, up in ((0, 1), (1, 1), (1, 0)):
                    pen.lineTo((round((x + right) * pixel), round((2 - y + up) * pixel)))
                pen.closePath()
        outlines[name] = pen.glyph()
    builder = FontBuilder(round(pixel * em))
    builder.setupGlyphOrder(list(drawn))
    builder.setupCharacterMap({ord(key): f"u{ord(key)}" for key in glyphs})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(
        {name: (round(rows.index(" ") * pixel), 0) for name, rows in drawn.items()}
    )
    builder.setupHorizontalHeader(ascent=896, descent=-128)
    builder.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.font", ART_FONT),
        ("a.font", ART_FONT.replace("é", "e\u0301").replace("\n", "\r\n")),
        ("a.bdf", BDF),
        ("a.bdf", "\ufeff" + BDF.replace("\n", " \r\n\r\n")),
        ("a.bdf", BDF.replace("E0", "e000")),
        ("a.bdf", BDF.replace("CHARS 3", "CHARS 1")),
        ("a.bdf", BDF.replace("CHARS 3\n", "")),
        ("a.bdf", BDF.replace("ENDFONT\n", "")),
        ("a.bdf", BDF.replace("ENDFONT\n", "\x1a")),
        ("a.bdf", "COMMENT mine\n" + BDF.replace("BITMAP\nE0", "BITMAP\nCOMMENT top\nE")),
        ("a.bdf", BDF.replace("FONTBOUNDINGBOX 3 4 0 -1", "FONTBOUNDINGBOX 1 1 0 1")),
        ("a.ttf", truetype()),
        *(("a.ttf", truetype(em)) for em in (5, 7, 10, 16, 24)),
        ("a.ttf", truetype(em=12, pixel=1000 / 12)),
        ("a.ttf", truetype(em=10.24, pixel=100)),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_each_format_gives_the_same_font(tmp_path, name, content):
    assert converted(tmp_path, name, content)[""] == font(GLYPHS)


def test_characters_picks_letters(tmp_path):
    expected = font({key: GLYPHS[key] for key in " T"})
    assert converted(tmp_path, "a.bdf", BDF, characters="T")[""] == expected


def test_an_overhanging_letter_is_not_cut(tmp_path):
    text = BDF.replace("BBX 3 3 0 0", "BBX 3 3 -1 0").replace("DWIDTH 4", "DWIDTH 1")
    assert converted(tmp_path, "a.bdf", text)[""] == font(GLYPHS | {"T": "### .#. .#. ..."})


@pytest.mark.parametrize("settings", [{}, {"size": 16}])
def test_a_hairline_font_keeps_its_strokes_and_dots(tmp_path, monkeypatch, settings):
    line, gap = "." * 9 + "#" + "." * 9 + " ", "." * 19 + " "
    hairlines = {"l": line * 40, "i": line + gap * 15 + line * 24, ".": line}
    glyphs = {}
    monkeypatch.setattr(fonts, "encode_font", lambda _, drawn: glyphs.update(drawn))
    converted(tmp_path, "a.ttf", truetype(80, hairlines), **settings)
    rows = {
        key: "".join(".#"[int(row.min() == 0)] for row in np.asarray(glyphs[key])) for key in "li."
    }
    assert re.fullmatch(r"\.*#{5,}\.*", rows["l"])
    assert re.fullmatch(r"\.*#\.+#{3,}\.*", rows["i"])
    assert rows["."].count("#") == 1


def test_squares_on_no_grid_ask_for_a_size(tmp_path, caplog):
    content = truetype(em=70.3, pixel=1000 / 70.3)
    converted(tmp_path, "told.ttf", content, size=12)
    assert not caplog.text
    converted(tmp_path, "a.ttf", content)
    assert "a.ttf: its letters are made of squares" in caplog.text


def test_truetype_size(tmp_path):
    doubled = {
        key: picture(rows).getchannel("L").resize((2 * rows.index(" "), 8), 0)
        for key, rows in GLYPHS.items()
    }
    assert converted(tmp_path, "a.ttf", truetype(), size=16)[""] == encode_font(8, doubled)


@pytest.mark.parametrize(
    ("name", "content", "settings", "message"),
    [
        ("bad.font", "[A B]\n#", {}, "line 1: 1 letters are drawn here, but 2 are named"),
        ("bad.font", "[A]\n#\n[A]\n#", {}, "line 3: 'A' is drawn twice"),
        ("bad.font", "[A]\n#\n[B]\n#\n#", {}, "line 3: 'B' is 2 high"),
        ("bad.bdf", "hello", {}, "not a BDF font"),
        ("bad.bdf", BDF[:-30], {}, "truncated"),
        ("bad.bdf", BDF.replace("E0", "ZZ"), {}, "line 21: the font is damaged"),
        ("bad.bdf", BDF.replace("DWIDTH 4", "DWIDTH 99999999"), {}, "larger than"),
        ("bad.bdf", BDF, {"characters": "TZ"}, "lacks 'Z'"),
        ("bad.ttf", truetype(), {"characters": "TZ"}, "lacks 'Z'"),
        ("bad.ttf", "hello", {}, "not a TrueType font"),
    ],
    ids=lambda value: value if len(value) < 30 and isinstance(value, str) else "",
)
def test_mistakes(tmp_path, name, content, settings, message):
    with pytest.raises(PillboxError, match=f"{name}.*{message}"):
        converted(tmp_path, name, content, **settings)


def test_a_bdf_font_in_another_character_set(tmp_path):
    charset = 'COPYRIGHT "©"\nCHARSET_REGISTRY "KOI8"\nCHARSET_ENCODING "R"\nENDPROPERTIES'
    content = BDF.replace("ENDPROPERTIES", charset).encode("latin-1")
    expected = font({" ": GLYPHS[" "], "И": GLYPHS["é"]})
    assert converted(tmp_path, "a.bdf", content, characters="И")[""] == expected


def test_a_font_with_no_question_mark_shows_a_box_for_what_it_lacks(play):
    main = """
        from pillbox import assets, screen
        screen.text("B日", 0, 0, font=assets.font("f"))
        for y in range(4):
            print("".join(".#"[screen.get_pixel(x, y)] for x in range(8)))
        def update(): pass
        def draw(): pass
    """
    output = play({"main.py": main, "assets/f.font": ART_FONT}).output
    assert output.split() == ["###.###.", "#.#.#.#.", "###.###.", "........"]
