import json

import pytest

from tests.tools.rom.convert.helpers import picture, saved, sprite
from tests.tools.rom.helpers import MAIN, contents, refusal

SHEET = saved(picture("#o.#.o# oo...o."))
FRAMES = ["#o oo", ".. .#", "#. oo"]


def frame(x, y, w, h, left=0, top=0, rotated=False):
    return {
        "frame": {"x": x, "y": y, "w": w, "h": h},
        "rotated": rotated,
        "spriteSourceSize": {"x": left, "y": top, "w": w, "h": h},
        "sourceSize": {"w": 2, "h": 2},
    }


LISTED = [frame(0, 0, 2, 2), frame(3, 0, 1, 1, 1, 1), frame(5, 0, 2, 2, rotated=True)]


def listing(frames=LISTED, **meta):
    return json.dumps({"frames": frames, "meta": {"image": "hero.png", **meta}}, indent=1)


@pytest.fixture
def project(make_project):
    return lambda files: make_project({"main.py": MAIN, "assets/hero.png": SHEET} | files)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hero.json", listing()),
        ("Hero.JSON", "\ufeff" + listing(image="old name.png").replace("\n", "\r\n")),
        ("hero.json", listing(dict(zip(["h 9", "h 10", "h 11"], LISTED, strict=True)))),
        ("frames.json", listing(image="C:\\art\\hero.png")),
    ],
    ids=range(4),
)
def test_the_json_gives_the_frames_and_is_left_out(project, name, text):
    rom = contents(project({f"assets/{name}": text}))
    assert rom["assets/hero.sprite"] == sprite(*FRAMES)
    assert not [entry for entry in rom if entry.startswith("raw-data/")]


def test_each_tag_is_a_sprite(project):
    ways = {"Walk": "forward", "de\u0301part": "reverse", "to/fro": "pingpong"}
    tags = [{"name": name, "from": 0, "to": 2, "direction": way} for name, way in ways.items()]
    rom = contents(project({"assets/hero.json": listing(frameTags=tags)}))
    for name, order in {"walk": (0, 1, 2), "départ": (2, 1, 0), "to_fro": (0, 1, 2, 1)}.items():
        assert rom[f"assets/hero/{name}.sprite"] == sprite(*(FRAMES[n] for n in order))


def test_a_tag_that_repeats_has_all_its_passes(project):
    orders = {
        ("forward", "2"): (0, 1, 2, 0, 1, 2),
        ("reverse", "1"): (2, 1, 0),
        ("pingpong", "1"): (0, 1, 2),
        ("pingpong", "2"): (0, 1, 2, 1, 0),
        ("pingpong_reverse", "3"): (2, 1, 0, 1, 2, 1, 0),
    }
    tags = [{"name": w + n, "from": 0, "to": 2, "direction": w, "repeat": n} for w, n in orders]
    rom = contents(project({"assets/hero.json": listing(frameTags=tags)}))
    for (way, times), order in orders.items():
        assert rom[f"assets/hero/{way}{times}.sprite"] == sprite(*(FRAMES[n] for n in order))


def test_a_change_to_the_json_is_seen_and_rom_toml_wins(project):
    folder = project({"assets/hero.json": listing()})
    contents(folder)
    (folder / "assets/hero.json").write_text(listing(LISTED[:1]))
    assert contents(folder)["assets/hero.sprite"] == sprite(FRAMES[0])
    (folder / "rom.toml").write_text('title = "a"\n[assets.hero]\nframes = 1')
    assert contents(folder)["assets/hero.sprite"] == sprite("#o.#.o# oo...o.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (listing()[:-3], "this is not valid JSON"),
        (listing([frame(6, 0, 2, 2)]), "lies outside hero.png"),
        (listing().replace('"x"', '"z"'), "'x' is missing"),
        (listing().replace('"w": 2', '"w": 999999999'), "more than 50,000,000 pixels"),
        (listing(frameTags=[{"name": 1, "from": 0, "to": 0}]), "damaged"),
        (listing(frameTags=[{"name": "a", "from": 0, "to": 2, "repeat": "65535"}]), "8,192 frames"),
    ],
    ids=range(6),
)
def test_a_bad_json_is_named(project, text, message):
    found = refusal(project({"assets/hero.json": text}))
    assert found.startswith("assets/hero.json")
    assert message in found
