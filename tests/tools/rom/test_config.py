import json

import pytest

from pillbox_tools.rom import load_game
from tests.tools.rom.convert.helpers import sprite
from tests.tools.rom.helpers import MAIN, contents, refusal


@pytest.fixture
def with_toml(make_project):
    return lambda text: make_project({"main.py": MAIN, "rom.toml": text, "assets/hero.art": "#o"})


def test_the_manifest(with_toml):
    text = '\ufefftitle = "Café Run"\r\nauthor = "Zoë"\r\nid = "cafe"\r\nversion = "1.10"\r\n'
    manifest = json.loads(contents(with_toml(text))["manifest.json"])
    assert manifest.pop("save").startswith("cafe-")
    assert manifest == {
        **{"format": 1, "sdk": 3, "title": "Café Run", "author": "Zoë", "id": "cafe"},
        **{"version": "1.10", "best": "best", "fps": 60},
    }


def test_a_save_belongs_to_author_and_id(with_toml):
    def save(text):
        return json.loads(contents(with_toml(text))["manifest.json"])["save"]

    assert save('title="a"') == save('title="New name"\nid="a"\nversion=2')
    assert save('title="é b"') == save('title="e\u0301\xa0b "')
    others = ['title="A"', 'title="a"\nauthor="b"', 'title="../a"', 'title="猫"', 'title="犬"']
    saves = {save('title="a"'), *map(save, others)}
    assert len(saves) == 6
    assert all(name.isascii() and "/" not in name for name in saves)


def test_different_games_get_different_plain_file_names(with_toml):
    names = [
        load_game(with_toml(f'title="{each}"')).file_name for each in ("a_b", "a/b", "猫", "犬")
    ]
    assert names[0] == "a_b.rom"
    assert len(set(names)) == 4
    assert all(name.isascii() and "/" not in name for name in names)


@pytest.mark.parametrize("table", ["hero", '"Hero.art"', '"*"', '"*.art"'])
def test_settings_reach_their_asset(with_toml, table):
    rom = contents(with_toml(f'title="a"\n[assets.{table}]\nframe_width=1'))
    assert rom["assets/hero.sprite"] == sprite("#", "o")


def test_a_file_s_own_table_wins(with_toml):
    text = 'title="a"\n[assets.hero]\nframe_width=2\n[assets."*"]\nframe_width=1'
    assert contents(with_toml(text))["assets/hero.sprite"] == sprite("#o")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "rom.toml: the game has no title"),
        ('id = "a"\ntitle = My Game', "line 2: this is not valid TOML"),
        ('id = "a"\ntitle = "a', "line 2: this is not valid TOML"),
        ('# titel\n\ntitel = "a"', 'line 3: unknown key "titel". Did you mean "title"?'),
        ('Title = "a"', 'line 1: unknown key "Title". Did you mean "title"?'),
        ("title = 3", 'line 1: "title" must be one line of text'),
        ('title = " "', 'line 1: "title" must be'),
        (f'title = "{"a" * 65}"', "at most 64 characters"),
        ('title="a"\nversion = 1.10', 'line 2: "version" must be text in quotes'),
        ('title="a"\n[asset.hero]', 'line 2: unknown key "asset". Did you mean "assets"?'),
        ('title="a"\n[assets.hero]\nframe_widht=1', 'line 3: unknown key "frame_widht". Did you'),
        ('title="a"\n[assets.hero]\nframes=0', 'line 3: "frames" must be a whole number'),
        ('title="a"\n[assets.hero]\nframes=true', 'line 3: "frames" must be a whole number'),
        ('title="a"\n[assets.hero]\nsize=8', 'line 3: "size" does not apply to hero.art'),
        ('title="a"\n[assets.heor]', 'line 2: there is no "heor" in assets. Did you mean "hero"?'),
        ('title="a"\n[assets.hero.art]', 'needs quotes: [assets."hero.art"]'),
        ('title="a"\n[assets]\nframes=2', 'line 3: "frames" must stand in the table of one asset'),
        ('[assets.hero]\ntitle="a"', 'line 2: "title" must stand above'),
        ('title="a"\nmodules=["lost"]', 'line 2: the project has no module "lost"'),
        ("title=" + "[" * 9999, "nested too deeply"),
        ('title = "a"'.encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_mistakes(with_toml, text, message):
    found = refusal(with_toml(text))
    assert found.startswith("rom.toml")
    assert message in found
