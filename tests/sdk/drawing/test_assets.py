"""The binary assets: the built-in fonts, what the encoders refuse, and what loading refuses."""

import pytest
from PIL import Image

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.encode import encode_font, encode_sprite, encode_tilemap
from tests.sdk.drawing.cases import FONT, PRELUDE, TINY, Dice, images, packed_font, packed_map
from tests.sdk.drawing.model import Art, Grid
from tools.scripts import pack_fonts as pack

TILES = Art([["#o", "o#"], ["##", ".."]])
GRID = Grid(TILES, [[0, 1, 2], [2, 0, 1]])


def blank(width, height):
    return Image.new("LA", (width, height))


def test_the_packed_fonts_are_those_of_their_sheets():
    assert pack.MODULE.read_text(encoding="utf-8") == pack.module_text()


@pytest.mark.parametrize("font", [FONT, TINY], ids=["default", "tiny"])
def test_built_in_fonts_are_complete_and_regular(font):
    letters = {chr(code) for code in range(256) if 32 <= code < 127 or chr(code).isalpha()}
    assert font["\N{RIGHT SINGLE QUOTATION MARK}"] == font["'"]
    assert font["\N{NO-BREAK SPACE}"] == font[" "]
    assert letters | set("←↑→↓♥♡★♪✓•…€◀▶\u00d7÷") <= font.keys()
    assert max(len(rows[0]) for rows in font.values()) * 21 <= 128
    assert len({len(font[digit][0]) for digit in "0123456789"}) == 1
    assert all(len({len(row) for row in rows}) == 1 for rows in font.values())
    assert len({tuple(font[chr(code)]) for code in range(32, 127)}) == 95


@pytest.mark.parametrize(
    ("encode", "reason"),
    [
        (lambda: encode_sprite([]), "at least one pixel"),
        (lambda: encode_sprite([blank(0, 4)]), "at least one pixel"),
        (lambda: encode_sprite([blank(2, 2), blank(3, 2)]), "one size"),
        (lambda: encode_sprite([blank(2100, 2000)]), "limit is 524,284"),
        (lambda: encode_sprite([blank(140_000, 1)]), "limit is 524,284"),
        (lambda: encode_font(8, {}), "at least one character"),
        (lambda: encode_font(300, {"a": blank(1, 300)}), "1 to 255 pixels"),
        (lambda: encode_font(8, {"a": blank(4, 9)}), "'a' is 4x9"),
        (lambda: encode_font(8, {"😀": blank(4, 8)}), "U\\+FFFF"),
        (lambda: encode_tilemap([blank(8, 8)] * 8193, 1, 1, [0], [], [0]), "1 to 8192"),
        (lambda: encode_tilemap([blank(8, 257)], 1, 1, [0], [], [0]), "256x256"),
        (lambda: encode_tilemap([blank(8, 8)], 400, 300, [0], [], [0]), "100,000 cells"),
        (lambda: encode_tilemap([blank(8, 8)], 1, 1, [2], [], [0]), "not among"),
    ],
)
def test_encoders_refuse(encode, reason):
    with pytest.raises(PillboxError, match=reason):
        encode()


@pytest.mark.parametrize("kind", ["Sprite", "Font", "TileMap"])
def test_every_damaged_or_cut_asset_is_refused(run_code, core, kind):
    files = {
        "Sprite": encode_sprite(images(TILES)),
        "Font": packed_font({"?": ["#."], "é": ["##"]}),
        "TileMap": packed_map(GRID, [{"x": 1}]),
    }
    script = f"""{PRELUDE}
good = {files[kind]!r}
def loads(data):
    try:
        load(screen.{kind}, data)
    except (ValueError, MemoryError):  # a damaged size may ask for more than there is
        return 0
    return 1
damaged = [loads(good[:at] + bytes([good[at] ^ 0x81]) + good[at + 1:]) for at in range(len(good))]
cut = [loads(good[:at]) for at in range(len(good))]
print(sum(loads(data) for data in {list(files.values())!r}), loads(good), sum(damaged), sum(cut))
"""
    assert run_code(script, core) == "1 1 0 0\n"


def test_a_map_can_be_read_and_changed(run_code, core):
    script = f"""{PRELUDE}
level = load(screen.TileMap, {packed_map(GRID, [{"name": "café"}])!r})
print(level.columns, level.rows, level.tile_width, level.tile_height, level.objects[0]["name"])
level.set(0, 0.5, 2)
for outside in ((-1, 1), (3, 0), (0, 2), (-0.5, 0), (2**70, 0)):
    level.set(outside[0], outside[1], 1)
    assert level.get(*outside) == level.flags(*outside) == 0
print([level.get(column, row) for row in range(2) for column in range(3)], level.flags(1.9, 0))
for tile in (-1, 3, 257):
    try:
        level.set(0, 0, tile)
    except ValueError as error:
        print(error)
"""
    assert run_code(script, core) == "3 2 2 2 café\n[2, 1, 2, 2, 0, 1] 1\n" + "no such tile\n" * 3


def test_a_copy_of_a_map_changes_by_itself_and_draws_alike(run_code, core):
    script = f"""{PRELUDE}
level = load(screen.TileMap, {packed_map(GRID)!r})
twin = level.copy()
for each in (level, twin):
    start(); screen.tilemap(each, 3, 4); finish(each.flags(1, 0))
twin.set(1, 0, 2)
print(level.get(1, 0), twin.get(1, 0))
"""
    original, copied, cells = run_code(script, core).splitlines()
    assert (copied, cells) == (original, "1 2")


def test_a_centered_sprite_has_its_middle_at_the_place(run_code, core):
    script = f"""{PRELUDE}
flag = screen.make_sprite("....", "##..#\\n#....\\n#....\\n#....")
start(); screen.sprite_centered(flag, 10.5, 20, 1, flip_x=True); finish(0)
start(); screen.sprite(flag, 8, 18, 1, flip_x=True); finish(0)
"""
    centered, placed = run_code(script, core).splitlines()
    assert centered == placed


def test_sprites_typed_in_code_equal_converted_ones(run_code, core):
    dice = Dice(1)
    lines = [PRELUDE]
    for art in (dice.art(width=3) for _ in range(12)):
        texts = ["\r\n  " + "\r\n  ".join(rows) + "\n" for rows in art.frames]
        for sprite in (
            f"screen.make_sprite(*{texts})",
            f"load(screen.Sprite, {encode_sprite(images(art))})",
        ):
            lines.append(f"s = {sprite}; start(); screen.sprite(s, 5, -3, -1)")
            lines.append("finish((s.width, s.height, s.frames))")
    pictures = run_code("\n".join(lines), core).splitlines()
    assert len(set(pictures)) > 6
    assert pictures[::2] == pictures[1::2]


def test_a_map_made_in_code_is_drawn_and_stood_on(run_code, core):
    script = """
        from pillbox import body, screen
        tiles = screen.make_sprite("## ##", "#. ..")
        level = screen.TileMap(tiles, 300, 3, flags=[1])
        level.set(1, 2, 1)
        level.set(0, 0, 2)
        screen.tilemap(level, 0, 0)
        print([(x, y) for x in range(128) for y in range(64) if screen.get_pixel(x, y)])
        crate = body.Body(2, 0, 2, 2)
        crate.move(level, 0, 9)
        print(crate.y, level.flags(0, 0), level.get(299, 2), level.copy().get(1, 2), level.objects)
        for wrong in (0, 3), (400, 400), (2, 2, [1, 1, 1]), (2, 2, [256]):
            try:
                screen.TileMap(tiles, *wrong)
            except ValueError as error:
                print(error)
    """
    assert run_code(script, core).splitlines() == [
        "[(0, 0), (2, 4), (2, 5), (3, 4), (3, 5)]",
        "2 0 0 1 []",
        "columns must be a whole number from 1 to 65535, not 0",
        "a map has at most 100000 cells, of 256x256",
        *["flags must be from 0 to 255, for at most 2 tiles"] * 2,
    ]
