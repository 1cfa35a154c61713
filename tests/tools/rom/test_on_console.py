"""What the builder packs, as `pillbox.assets` loads it on both cores."""

import json

from PIL import Image

from tests.tools.rom.convert.helpers import saved
from tests.tools.rom.convert.test_clips import BEEP
from tests.tools.rom.convert.test_fonts import ART_FONT

FILES = {
    "rom.toml": """
        title = "Test"
        [assets.level]
        tiles = "Héros.art"
        legend = "#="
        solid = "#"
        objects = { P = "player" }
    """,
    "assets/Héros.art": "#o. .o#\n### ###",
    "assets/level.map": "P.=\n###",
    "assets/tall.font": ART_FONT,
    "assets/theme.rtttl": "theme:d=4,o=5,b=120:c,e,g",
    "assets/words.txt": "café\r\n" + "filler\r\n" * 20_000 + "last",
    "assets/boom.wav": BEEP,
    # A package may be called data, and share a name with a data file.
    "assets/levels.py": "text",
    "data/levels.py": "COUNT = 3",
    "parts/__init__.py": "",
    "parts/check.py": """
        import json
        from data import levels
        from pillbox import assets, screen, sound

        def results():
            hero = assets.sprite("Héros")
            yield hero.width, hero.height, hero.frames
            assets.tilemap("level").set(2, 0, 0)
            level = assets.tilemap("level")
            yield level.columns, level.rows, level.get(2, 0), level.flags(0, 1)
            yield level.objects[0]["type"]
            tall = assets.font("tall")
            yield screen.text_width("TT", tall) - screen.text_width("T", tall)
            sound.play_music(assets.tune("theme"))
            sound.play_effect(assets.tune("boom"))
            yield levels.COUNT, assets.open("levels.py", "r").read()
            with assets.open("Words.txt", "r") as words:
                yield words.readline() == "café\\n"
                words.seek(-4, 2)
                yield words.readline(), words.readline()
            with assets.open("words.txt") as words:
                yield list(words.read(5))
            for load in (assets.sprite, assets.tilemap, assets.font, assets.tune, assets.open):
                try:
                    load("ghost")
                except OSError as error:
                    yield "ghost" in str(error)

        print(json.dumps(list(results())))
    """,
    "main.py": "from parts import check\ndef update(): pass\ndef draw(): pass",
}


def test_every_kind_of_asset_loads(play, core):
    console = play(FILES, core=core)
    assert console.output.startswith("[["), console.output
    assert json.loads(console.output) == [
        *([3, 2, 2], [3, 2, 2, 1], "player", 4, [3, "text"]),
        *(True, ["last", ""], list("café".encode())),
        *[True] * 5,
    ]


def test_what_real_files_need_loads_on_the_console(play, core):
    """Over 255 tiles, 65,535 cells, 4,000 notes and 64 KB of sprite, one at a time."""
    sheet = Image.new("L", (8 * 300, 8), 255)
    sheet.putpixel((8 * 299 + 2, 3), 0)
    main = """
        import gc
        from pillbox import assets, screen, sound
        for name in ("small", "large"):
            level = assets.tilemap(name)
            level.set(level.columns - 1, level.rows - 1, 300)
            screen.clear()
            screen.tilemap(level, 8 - 8 * level.columns, 8 - 8 * level.rows)
            print(level.get(0, 0), screen.get_pixel(2, 3), screen.get_pixel(3, 3))
        del level
        gc.collect()
        sound.play_music(assets.tune("long"))
        sound.stop()
        print(assets.sprite("wide").width)
        def update(): pass
        def draw(): pass
    """
    legend = "".join(map(chr, range(0x4E00, 0x4E00 + 300)))
    files = {
        "main.py": main,
        "rom.toml": f'''title = "a"
            [assets."*.map"]
            tiles = "tiles.png"
            legend = "{legend}"
            [assets.large]
            grid = [400, 250]
            [assets.tiles]
            frame_width = 8''',
        "assets/tiles.png": saved(sheet),
        "assets/small.map": legend[256] * 2,
        "assets/large.map": legend[298],
        "assets/long.tune": "[[[c d]99]99]2",
        "assets/wide.png": saved(Image.new("L", (18_000, 64))),
    }
    assert play(files, core=core).output == "257 1 0\n299 1 0\n18000\n"


def test_many_assets_leave_the_free_heap_in_one_piece(play):
    source = """
        from pillbox import assets
        pictures = [assets.sprite("dot") for _ in range(40)]
        print(len(bytearray(20_000)))
        def update(): pass
        def draw(): pass
    """
    assert play({"main.py": source, "assets/dot.art": "#"}, core="chip").output.split() == ["20000"]
