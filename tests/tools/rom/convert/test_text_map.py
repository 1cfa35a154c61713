import pytest

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.encode import encode_tilemap
from tests.tools.rom.convert.helpers import converted, picture

SETTINGS = {
    "tiles": "tiles.art",
    "legend": "#=c",
    "solid": "#",
    "one_way": "=",
    "objects": {"P": "player", "c": "coin"},
}
MAP = "; a level\n\n P.c\n\n#= ; short\n\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tiles.art").write_text("## ## .# oo\n## .. #. oo")
    return tmp_path


@pytest.mark.parametrize("text", [MAP, "\ufeff" + MAP.replace("\n", "  \r\n")])
def test_a_text_map(folder, text):
    tiles = [picture(rows) for rows in ("## ##", "## ..", ".# #.", "oo oo")]
    objects = [
        {"name": "", "type": kind, "x": x, "y": 0, "width": 2, "height": 2}
        for kind, x in (("player", 2), ("coin", 6))
    ]
    cells = [0, 0, 0, 3, 0, 0, 0, 0, 1, 2, 0, 0]
    expected = encode_tilemap(tiles, 4, 3, cells, objects, [1, 2, 0, 0])
    assert converted(folder, "a.map", text, **SETTINGS) == {"": expected}


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("##\n#x", SETTINGS, "line 2: 'x' in column 2"),
        ("#\t#", SETTINGS, r"line 1: '\\t' in column 2"),
        ("#x", SETTINGS, r"Use one of: \. P c # ="),
        ("; wide\n##\n ##", SETTINGS | {"grid": [2, 2]}, "line 3: this row has 3 cells"),
        ("##\n\n##", SETTINGS | {"grid": [2, 2]}, "line 3: there is room for 2 rows"),
        ("#", {}, "needs tiles"),
        ("\n", SETTINGS, "no map here"),
        ("#", SETTINGS | {"tiles": "lost.png"}, r"lost\.png, which is missing"),
        ("#", SETTINGS | {"legend": "#=abc"}, "5 characters, but tiles.art has 4 frames"),
        ("#", SETTINGS | {"legend": "#=#"}, "each character once"),
        ("#", SETTINGS | {"solid": "x"}, "'x' is solid or one_way, but"),
        (("#" * 600 + "\n") * 600, SETTINGS, "600x600 tiles cannot fit"),
        ("P" * 4000, SETTINGS, "4,000 objects cannot fit"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_mistakes(folder, text, settings, message):
    with pytest.raises(PillboxError, match=rf"bad\.map.*{message}"):
        converted(folder, "bad.map", text, **settings)


def test_a_smaller_map_is_filled_out_to_its_grid(folder):
    filled = converted(folder, "a.map", "#=", grid=[3, 2], **SETTINGS)
    assert filled == converted(folder, "b.map", "#=.\n...", **SETTINGS)
