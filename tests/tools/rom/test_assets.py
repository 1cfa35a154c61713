import struct

import pytest
from PIL import Image

from tests.tools.rom.convert.helpers import picture, saved, sprite
from tests.tools.rom.convert.test_tiled import layer, tmx
from tests.tools.rom.helpers import MAIN, contents, refusal

TOO_LARGE = saved(Image.new("L", (1608, 1608)))


@pytest.fixture
def project(make_project):
    return lambda files: make_project({"main.py": MAIN} | files)


def packed(folder):
    return {n: c for n, c in contents(folder).items() if n.startswith(("assets/", "raw-data/"))}


def test_names_and_litter(project):
    litter = [".DS_Store", "._a.png", "Thumbs.db", "a.png~", "a.aseprite", "__MACOSX/a.png", ".env"]
    litter += [".git/config", "env/pyvenv.cfg", "env/lib/x.py", "t.tsx"]
    files = {f"assets/{name}": b"litter" for name in litter}
    files |= {
        "assets/Big Boss.v2.PNG": saved(picture("#")),
        "assets/Sub/cafe\u0301.art": "[e\u0301]\no",
        "assets/Words.TXT": b"\xef\xbb\xbfa\r\nb\r\n",
        "assets/noise.bin": b"\xff\r\n",
        "assets/LICENSE": b"",
        "assets/settings.json": b'{"layers": 3}',
        "assets/kept.png": b"\r\n",
        "rom.toml": 'title="a"\n[assets.kept]\nraw=true',
    }
    assert packed(project(files)) == {
        "assets/big boss.v2.sprite": sprite("#"),
        "assets/sub/café/é.sprite": sprite("o"),
        "raw-data/words.txt": b"a\nb\n",
        "raw-data/noise.bin": b"\xff\r\n",
        "raw-data/license": b"",
        "raw-data/settings.json": b'{"layers": 3}',
        "raw-data/kept.png": b"\r\n",
    }


@pytest.mark.parametrize(
    ("name", "content", "size"),
    [
        ("cover.art", "#o#\n.o.", (3, 2)),
        ("assets/cover.art", "#o# ###", (3, 1)),
        ("Cover.png", saved(Image.new("L", (128, 64))), (48, 24)),
        ("assets/cover.png", TOO_LARGE, (48, 48)),
    ],
    ids=range(4),
)
def test_the_cover_is_fitted_and_follows_the_manifest(project, name, content, size):
    rom = contents(project({name: content}))
    assert list(rom)[:3] == ["manifest.json", "cover.sprite", "main.mpy"]
    assert struct.unpack_from("<3I", rom["cover.sprite"], 8) == (*size, 1)


def test_a_tile_set_need_not_fit_as_a_sprite(project):
    tile_set = (
        '<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>'
    )
    files = {"assets/a.tmx": tmx(layer(), tile_set), "assets/t.png": TOO_LARGE}
    assert list(packed(project(files))) == ["assets/a.map"]
    files["main.py"] = "from pillbox import assets\nassets.sprite('t')"
    assert refusal(project(files)).startswith("assets/t.png: a picture of 1608x1608 is too large")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("sprite('heor')", 'there is no sprite "heor" in assets. Did you mean "hero"?'),
        ("sprite(name='hero.art')", 'hero.art is loaded by assets.sprite("hero").'),
        ("font('hero')", 'hero.art is loaded by assets.sprite("hero").'),
        ("open('words', 'r')", 'words.txt is loaded by assets.open("words.txt").'),
        ("tune('theme')", 'there is no tune "theme"'),
    ],
)
def test_a_missing_asset_is_found_in_the_source(project, call, message):
    main = f"from pillbox import assets as a\ndef enter():\n    a.sprite('Hero')\n    a.{call}"
    found = refusal(project({"main.py": main, "assets/hero.art": "#", "assets/words.txt": ""}))
    assert found.startswith("main.py, line 4: ")
    assert message in found


def test_a_game_may_try_for_an_asset(project):
    main = "from pillbox import assets\ntry:\n    assets.sprite('x')\nexcept OSError:\n    pass"
    assert packed(project({"main.py": main})) == {}


HALF = saved(Image.new("L", (1200, 1200)))
BOTH = "from pillbox import assets\na = assets.sprite('a')\nb = assets.sprite('b')"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"assets/a.art": "#", "assets/a.png": HALF}, 'a.png: assets/a.art is also the sprite "a"'),
        ({"assets/a.art": "#", "assets/A.png": HALF}, 'a.art: assets/A.png is also the sprite "a"'),
        ({"assets/a.art": "[b]\n#", "assets/a/b.art": "#"}, 'is also the sprite "a/b"'),
        (
            {"assets/a.png": saved(Image.new("L", (45000, 33)))},
            "a.png: this sprite needs at least 360,",
        ),
        ({"assets/a.png": HALF, "assets/b.png": HALF, "main.py": BOTH}, "largest are a.png (182,"),
        (
            {"assets/a.txt": b"caf\xe9"},
            "a.txt: this is not UTF-8 text. Save it as UTF-8. Or set raw",
        ),
        ({"assets/a.mid": b"junk"}, "assets/a.mid"),
        ({"assets/" + "a/" * 12 + "a": ""}, "nested more than 8 deep"),
        ({"assets/" + "a" * 121: ""}, "at most 120 bytes"),
        ({"cover.art": "#", "assets/cover.art": "#"}, "is a cover too"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(project, files, message):
    assert message in refusal(project(files))


@pytest.mark.parametrize(
    ("target", "message"),
    [
        (".", "in a loop"),
        ("..", "in a loop"),
        ("link", "in a loop"),
        ("lost", "leads nowhere"),
        ("../../private.txt", "leads out of the project"),
    ],
)
def test_bad_links_are_refused(project, target, message):
    folder = project({"assets/a.art": "#"})
    (folder.parent / "private.txt").write_text("private")
    (folder / "assets/link").symlink_to(target)
    found = refusal(folder)
    assert found.startswith("assets/link: ")
    assert message in found


def test_a_link_within_the_project_is_followed(project):
    folder = project({"assets/a.art": "#"})
    (folder / "assets/b.art").symlink_to("a.art")
    assert packed(folder)["assets/b.sprite"] == sprite("#")


def test_light_art_on_a_transparent_ground_is_ink_unless_told_otherwise(project, caplog):
    gold = Image.new("RGBA", (2, 1))
    gold.putpixel((0, 0), (255, 215, 0))
    files = {"assets/coin.png": saved(gold), "assets/snow.art": "o."}
    files["assets/eye.png"] = saved(picture("o#."))
    files["assets/card.png"] = saved(picture("oo"))
    shown = {"coin": "#.", "snow": "o.", "eye": "o#.", "card": "oo"}
    for folder in (project(files), project(files)):  # the second is from the cache
        caplog.clear()
        assert packed(folder) == {f"assets/{name}.sprite": sprite(shown[name]) for name in shown}
        (message,) = caplog.messages
        assert "coin.png: it is all light" in message
    caplog.clear()
    for invert, rows in (("true", "#."), ("false", "o.")):
        told = project(files | {"rom.toml": f'title = "a"\n[assets.coin]\ninvert = {invert}'})
        assert contents(told)["assets/coin.sprite"] == sprite(rows)
    assert not caplog.messages


@pytest.mark.parametrize(
    ("greys", "rows", "warning", "setting"),
    [
        ([200, 255], "#o", "its darker shades are drawn in ink", "threshold = 228"),
        ([200, 200], "oo", "all of one light shade", "invert = false"),
    ],
)
def test_an_opaque_picture_with_no_dark_pixel_is_named(
    project, caplog, greys, rows, warning, setting
):
    files = {"assets/pale.png": saved(Image.frombytes("L", (2, 1), bytes(greys)))}
    for table in ("", f"[assets.pale]\n{setting}"):
        folder = project(files | {"rom.toml": f'title = "a"\n{table}'})
        assert packed(folder) == {"assets/pale.sprite": sprite(rows)}
    (message,) = caplog.messages
    assert "pale.png" in message and warning in message and setting in message


def test_white_tiles_and_a_white_cover_show_too(project):
    tile_set = (
        '<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>'
    )

    def built(rows):
        art = saved(picture(rows))
        rom = contents(
            project(
                {
                    "assets/a.tmx": tmx(layer([1] * 6), tile_set),
                    "assets/t.png": art,
                    "cover.png": art,
                }
            )
        )
        return rom["assets/a.map"], rom["cover.sprite"]

    assert built("o. .o") == built("#. .#")


@pytest.mark.parametrize(
    ("name", "call", "advice"),
    [
        ("Hero.aseprite", "sprite('hero')", '-b "Hero.aseprite" --sheet "Hero.png" --data'),
        ("art/hero.ase", "sprite('art/hero/walk')", "File > Export > Export Sprite Sheet"),
        ("hero.xcf", "sprite('hero')", "Export it as hero.png"),
        ("world.ldtk", "tilemap('level_0')", '"Export Tiled TMX"'),
    ],
)
def test_an_editors_document_is_answered_with_how_to_export_it(project, caplog, name, call, advice):
    files = {f"assets/{name}": b"{}", "assets/done.aseprite": b"", "assets/done.art": "#"}
    contents(project(files))
    (message,) = caplog.messages
    assert advice in message
    main = f"from pillbox import assets\nassets.{call}"
    assert advice in refusal(project(files | {"main.py": main}))


def test_every_missing_asset_is_reported_at_once(make_project):
    start = "from pillbox import assets\n"
    main = start + "import music\nassets.sprite('hero')\nassets.sprite('hero')\nassets.font('big')"
    lines = refusal(make_project({"main.py": main, "music.py": start + "assets.tune('theme')"}))
    assert [line.partition(" in ")[0] for line in lines.splitlines()] == [
        "The game names 3 assets that it cannot load:",
        'main.py, line 3: there is no sprite "hero"',
        'main.py, line 5: there is no font "big"',
        'music.py, line 2: there is no tune "theme"',
    ]
