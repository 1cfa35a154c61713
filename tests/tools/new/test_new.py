import shutil
import subprocess
import sys
import tomllib

import pytest

from pillbox_base import paths
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.rom.new_project import example_folders
from tests.tools.check.commands import pillbox
from tests.tools.run.games import files_in

AWKWARD = """l'été "2" [b] $x"""


def settings(folder):
    return tomllib.loads((folder / "rom.toml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / "parent" / AWKWARD
    status, output = pillbox("new", folder)
    assert status == 0, output
    return folder


@pytest.mark.parametrize(
    "command, success",
    [("pytest -q --pillbox-core both", "4 passed"), ("mypy --strict .", "no issues found in 2")],
)
def test_the_project_passes_its_tests_and_mypy(project, command, success):
    command = [sys.executable, "-m", *command.split()]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert done.returncode == 0 and success in done.stdout, done.stdout


def test_the_project_passes_check(project):
    status, report = pillbox("check", project, "--frames", 400)
    assert status == 0 and "skip" not in report, report


@pytest.mark.parametrize(
    "name, title",
    [
        ("space_cat-2", "Space Cat 2"),
        (AWKWARD, """L'été "2" [b] $x"""),
        ("猫🐈", "猫🐈"),
        ("a\\b\nid = 1", "A\\b Id = 1"),
        ('"my_game"', '"my Game"'),
        ("___", "My Game"),
        ("x" * 200, "X" + "x" * 63),
    ],
)
def test_any_folder_name_gives_a_title_and_builds(tmp_path, name, title):
    assert pillbox("new", tmp_path / name)[0] == 0
    assert read_manifest(load_game(tmp_path / name).data)["title"] == title


def test_two_projects_of_one_name_do_not_share_a_save(tmp_path):
    for author in "ab":
        pillbox("new", tmp_path / author / "game")
    assert settings(tmp_path / "a/game")["id"] != settings(tmp_path / "b/game")["id"]


@pytest.mark.parametrize("mine", ["game", "game/main.py", "game/tests", "game/assets/cover.art"])
def test_it_overwrites_nothing_and_leaves_nothing_half_made(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / mine).write_text("mine")
    before = set(tmp_path.rglob("*")), files_in(tmp_path)
    status, output = pillbox("new", tmp_path / "game")
    assert status == 1 and str(tmp_path / mine) in output
    assert (set(tmp_path.rglob("*")), files_in(tmp_path)) == before


def test_it_fills_a_fresh_repository_and_keeps_its_readme(tmp_path, monkeypatch):
    (tmp_path / "README.md").write_text("mine")
    monkeypatch.chdir(tmp_path)
    assert pillbox("new", ".")[0] == 0
    assert (tmp_path / "README.md").read_text() == "mine"
    assert (tmp_path / ".gitignore").is_file()
    assert settings(tmp_path)["title"].startswith("Test It Fills")


def test_a_wrong_example_lists_the_right_ones_and_writes_nothing(tmp_path):
    status, output = pillbox("new", tmp_path / "game", "--example", "../starter")
    assert status == 1 and 'Did you mean "starter"?' in output
    assert all(name in output.partition("examples are")[2] for name in example_folders())
    assert list(tmp_path.iterdir()) == []


def test_an_example_is_copied_byte_for_byte_without_its_litter(tmp_path, monkeypatch):
    examples = tmp_path / "examples"
    shutil.copytree(paths.EXAMPLES / "starter", examples / "starter")
    monkeypatch.setattr(paths, "EXAMPLES", examples)
    kept = {"rom.toml", "assets/deep/tiles.png", "tests/pictures/title.png"}
    for name in (*kept, "tests/__pycache__/a.pyc", "assets/.DS_Store", "tests/record.py"):
        (examples / "maze" / name).parent.mkdir(parents=True, exist_ok=True)
        (examples / "maze" / name).write_bytes(b"\x89PNG\r\n")
    (examples / "maze/rom.toml").write_text('title = "Maze"\nid = "maze"\nauthor = "Us"\n')
    copy = tmp_path / "game"
    assert pillbox("new", copy, "--example", "Maze")[0] == 0
    copied = {file.relative_to(copy).as_posix() for file in copy.rglob("*") if file.is_file()}
    assert copied == kept | {".gitignore", "pytest.ini"}
    assert (copy / "assets/deep/tiles.png").read_bytes() == b"\x89PNG\r\n"
    assert (settings(copy)["title"], settings(copy)["author"]) == ("Game", "")
