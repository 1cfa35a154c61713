import shutil
import subprocess
import sys

import pytest

from pillbox_base import paths
from pillbox_tools.rom import cache, load_game
from tests.tools.rom.convert.helpers import sprite
from tests.tools.rom.helpers import MAIN, contents

FILES = {
    "main.py": "import other\n" + MAIN,
    "other.py": "TEXT = '''é\n'''\n",
    "rom.toml": 'title="a"\n[assets.level]\ntiles="../art/tiles.art"\nlegend="#"\n',
    "assets/hero.art": "#o\n",
    "assets/level.map": "#.\n.#\n",
    "assets/words.txt": "one\ntwo\n",
    "art/tiles.art": "##\n",
}


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def test_equal_projects_give_equal_bytes(make_project, cache_folder):
    first = load_game(make_project(FILES)).data
    shutil.rmtree(cache_folder)
    windows = {n: ("\ufeff" + text.replace("\n", "\r\n")).encode() for n, text in FILES.items()}
    folder = make_project(dict(reversed(windows.items())))
    moved = folder.rename(folder.with_name("Mes jeux [été]"))
    assert load_game(moved).data == first
    assert load_game(moved).data == first


@pytest.mark.parametrize(
    ("name", "text", "entry"),
    [
        ("other.py", "TEXT = '''è\n'''\n", "other.mpy"),
        ("assets/hero.art", "o#\n", "assets/hero.sprite"),
        ("art/tiles.art", "#o\n", "assets/level.map"),
        ("rom.toml", FILES["rom.toml"] + 'solid="#"', "assets/level.map"),
    ],
)
def test_a_change_is_noticed(make_project, name, text, entry):
    folder = make_project(FILES)
    before = contents(folder)
    (folder / name).write_text(text, encoding="utf-8")
    assert contents(folder)[entry] != before[entry]


def test_a_change_to_the_converters_or_the_sdk_is_noticed(tmp_path, cache_folder, monkeypatch):
    assert paths.SDK in cache._RECIPES
    monkeypatch.setattr(cache, "_RECIPES", (tmp_path,))
    (tmp_path / "converter.py").write_text("1")
    cache.Cache().put("key", "value")
    assert cache.Cache().get("key") == "value"
    (tmp_path / "converter.py").write_text("2")
    assert cache.Cache().get("key") is None


def test_a_damaged_cache_is_made_again(make_project, cache_folder):
    folder = make_project(FILES)
    contents(folder)
    for file in (cache_folder / "assets").iterdir():
        file.write_bytes(file.read_bytes()[:-9] + bytes(9))
    assert contents(folder)["assets/hero.sprite"] == sprite("#o")


def test_an_unchanged_project_needs_no_heavy_library(make_project):
    folder = make_project(FILES)
    load_game(folder)
    script = (
        "import sys; from pillbox_tools.rom import load_game; load_game(sys.argv[1]);"
        "print({'PIL.Image', 'numpy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script, folder], text=True) == "set()\n"
