"""A ROM holds only the game."""

import json
import os
import random
import subprocess

import pytest

from pillbox_tools.rom import load_game
from pillbox_tools.rom.ignored import Ignored
from tests.tools.check.commands import pillbox
from tests.tools.rom.convert.helpers import picture, saved
from tests.tools.rom.convert.test_sheets import SHEET, listing
from tests.tools.rom.convert.test_tiled import layer, tmx
from tests.tools.rom.helpers import MAIN, contents, refusal

HERO = {"assets/hero.png": SHEET, "assets/hero.json": listing()}
CAVE = {
    "assets/cave.tmx": tmx(layer([1] * 6), '<tileset firstgid="1" source="set.json"/>'),
    "assets/set.json": json.dumps({"tilewidth": 2, "tileheight": 2, "image": "rock.png"}),
    "assets/rock.png": saved(picture("## ##")),
}


@pytest.fixture
def project(make_project):
    return lambda files: make_project({"main.py": MAIN} | files)


def raw(folder):
    return [name[9:] for name in contents(folder) if name.startswith("raw-data/")]


@pytest.mark.parametrize(
    "lines",
    [
        "# mine\nmés notes.txt\ndrafts/\n/cover.*\n",
        "\ufeffME\u0301S Notes.txt  \r\nDrafts/\r\n/cover.*",
    ],
)
def test_ignored_files_make_no_difference(project, lines):
    game = {"assets/words.txt": "a"}
    extras = {"assets/Més notes.txt": "x", "assets/drafts/broken.png": "x", "cover.art": "#"}
    folder = project(game | extras | {".gitignore": lines.encode()})
    (folder / "assets/drafts/lost").symlink_to("nowhere")
    (folder / "assets/link.txt").symlink_to("Més notes.txt")
    (folder.parent / ".gitignore").write_text("*\n")
    assert load_game(folder).data == load_game(project(game)).data
    assert raw(folder) == ["words.txt"]


def test_the_same_files_are_ignored_as_by_git(project):
    names = [f"assets/{name}" for name in ("a.txt", "s/a.txt", "s/b", "s/t/a.txt", "t/c d", "u/s")]
    patterns = ["*", "*.txt", "*/", "s", "s/", "/s", "assets", "assets/*", "assets/**", "**/t"]
    patterns += ["s/**", "[ab]*", "c d ", "assets/**/b", "/*", "**"]
    folder, chance = project(dict.fromkeys(names, "")), random.Random(1)
    environment = {"PATH": os.environ["PATH"]}
    subprocess.run(["git", "init", "-q"], cwd=folder, env=environment, check=True)
    for _ in range(60):
        for file in (".gitignore", "assets/.gitignore"):
            lines = [chance.choice(["", "!"]) + each for each in chance.sample(patterns, 2)]
            (folder / file).write_text("\n".join(lines))
        command = ["git", "ls-files", "--others", "--exclude-per-directory=.gitignore"]
        listed = subprocess.check_output(command, cwd=folder, env=environment, text=True)
        ignored = Ignored(folder)
        kept = {name for name in names if folder / name not in ignored}
        assert kept == set(listed.splitlines()) & set(names)


def test_input_for_a_converter_is_packed_only_when_raw(project):
    files = HERO | CAVE | {"assets/cave.ldtk": "{}", "assets/own.json": "{}"}
    assert raw(project(files)) == ["own.json"]
    assert raw(project(files | {".gitignore": "hero.png"})) == ["own.json"]
    plain = contents(project(files))
    told = project(files | {"rom.toml": 'title = "Test"\n[assets."hero.json"]\nraw = true'})
    assert contents(told) == plain | {"raw-data/hero.json": listing().encode()}


def calling(call):
    return {"main.py": f"from pillbox import assets\n{call}"}


@pytest.mark.parametrize(
    ("ignored", "files", "start"),
    [
        ("*.txt", calling("assets.open('A.txt')") | {"assets/a.txt": ""}, "main.py, line 2: a.txt"),
        ("x/", calling("assets.sprite('x/a/b')") | {"assets/x/a.art": ""}, "main.py, line 2: a."),
        ("keys", calling("from keys import a") | {"keys/a.py": ""}, "main.py, line 2: a.py"),
        ("*.py", {}, "main.py: the game needs this module, but main.py"),
        ("hero.*", HERO | {"rom.toml": 'title="a"\n[assets.hero]'}, "rom.toml, line 2: hero.json"),
        ("*.json", HERO, "assets/hero.png: it needs hero.json, but hero.json"),
        ("*.png", CAVE, "assets/cave.tmx: it needs rock.png, but rock.png"),
    ],
    ids=range(7),
)
def test_naming_an_ignored_file_is_an_error(project, ignored, files, start):
    found = refusal(project(files | {".gitignore": f"# mine\n{ignored}"}))
    assert found.startswith(start) and "left out of the ROM by line 2 of .gitignore" in found


def test_opening_a_converters_input_is_an_error(project):
    found = refusal(project(HERO | calling("assets.open('hero.json')")))
    assert found.startswith("main.py, line 2: hero.json is left out")
    assert 'raw = true under [assets."hero.json"]' in found


@pytest.mark.parametrize(
    ("command", "option"), [("build", "-o"), ("web", "-o"), ("install", "--card")]
)
def test_each_export_lists_its_raw_files(project, tmp_path, command, option):
    folder = project(HERO | {"assets/Text/é.txt": "abc"})
    (tmp_path / "out/roms").mkdir(parents=True)
    status, output = pillbox(command, folder, option, tmp_path / "out")
    assert not status
    assert output.endswith("anyone who has it can read:\n  text/é.txt (3 bytes)\n")
