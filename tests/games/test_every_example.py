"""What every folder of sdk/examples/ must do.

An example's tests stand alone, since `pillbox new` copies them. It leaves out record.py, and the
demo.replay, hardest.replay and scenes.py which that writes as a bundled game's does.
"""

import subprocess
import sys
import tomllib

import pytest

from pillbox_tools.check.findings import Clause, Outcome
from pillbox_tools.check.verdict import check_game
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.rom.new_project import example_folders, start_project
from pillbox_tools.testing import KEY1, KEY2
from tests.games.stretches import assert_keeps_time_and_matches_the_host
from tests.support.catalog import EXAMPLES, Game, slow_but_for

every_example = pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)


@pytest.mark.parametrize("example", slow_but_for("adventure", EXAMPLES))
@pytest.mark.parametrize("board", [pytest.param("blackpill", marks=pytest.mark.slow), "h743"])
def test_it_passes_a_short_check(example, board):
    findings = check_game(example.subject().rom, frames=300, seed=4, boards=[board])
    others = [finding for finding in findings if finding.outcome is not Outcome.PASSED]
    # It is there to show a game that bytecode is too slow for, which earns it a note.
    expected = [(Clause.PAGE, Outcome.NOTED)] if example.name == "wireframe" else []
    assert [(finding.clause, finding.outcome) for finding in others] == expected, others


@pytest.mark.parametrize("example", slow_but_for("adventure", EXAMPLES))
@pytest.mark.parametrize("board", ["blackpill", pytest.param("h743", marks=pytest.mark.slow)])
def test_its_hardest_stretch_drops_no_draw_and_is_the_same_on_both_cores(example, board):
    assert_keeps_time_and_matches_the_host(example, board, example.hardest)


@pytest.mark.parametrize("name", example_folders())
def test_its_first_screen_says_how_to_pause(make_console, name):
    console = make_console(Game(name).folder)
    console.step()
    assert console.shows_text("Pause") or console.shows_text("pause")
    console.press(KEY1, frames=3)
    playing = console.scene
    console.press(KEY2, frames=3)
    assert console.scene is not playing
    console.press(KEY2, frames=3)
    assert console.scene is playing


@every_example
def test_its_demo_has_about_ten_seconds(example):
    assert 480 <= sum(map(len, example.demo)) <= 720
    assert max(stretch.stop for stretch in example.demo) <= example.replay("demo").length


@pytest.mark.parametrize("example", slow_but_for("platformer", EXAMPLES))
def test_a_copy_has_its_own_title_and_save_and_passes_its_tests(example, tmp_path):
    copy = tmp_path / "my copy"
    start_project(copy, example.name)
    ours, theirs = read_manifest(example.subject().rom.data), read_manifest(load_game(copy).data)
    assert theirs["title"] == "My Copy" and theirs["save"] != ours["save"]
    assert tomllib.loads((copy / "rom.toml").read_text())["id"].startswith("my")
    for asset in filter(lambda path: path.is_file(), example.folder.glob("assets/**/*")):
        assert (copy / asset.relative_to(example.folder)).read_bytes() == asset.read_bytes()
    # A test named for its bot plays the whole game, and has run in the example's own folder.
    command = [sys.executable, "-m", "pytest", "-q", "-k", "not bot"]
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
