"""What every bundled game must do. benchmarks/games.py has the figures, and the long runs."""

import shutil
import subprocess
import sys
from itertools import product

import pytest
from PIL import Image, ImageSequence

from pillbox_base import paths
from pillbox_base.board import board_names
from pillbox_tools.check.verdict import check_game
from tests.games import gifs
from tests.games.stretches import assert_keeps_time_and_matches_the_host
from tests.support.catalog import GAMES, Game

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
# Minutes of play lead to their hardest stretches. Their own tests stage the same levels at once.
LONG_GAMES = [game for game in GAMES if game.hardest.start > 3000]
EARLY = range(200, 500)
# On the other board, Breakout's own tests stage its last level, and Scare the Crow is checked.
QUICK = [("breakout", "h743"), ("scare_the_crow", "blackpill")]


@pytest.mark.parametrize(
    ("name", "board"),
    [
        pytest.param(*case, marks=[] if case in QUICK else pytest.mark.slow)
        for case in product((game.name for game in GAMES), board_names())
    ],
)
def test_its_hardest_stretch_drops_no_draw_and_is_the_same_on_both_cores(name, board):
    assert_keeps_time_and_matches_the_host(Game(name), board, Game(name).hardest)


@pytest.mark.parametrize("game", LONG_GAMES, ids=lambda game: game.name)
def test_an_early_stretch_drops_no_draw_and_is_the_same_on_both_cores(game):
    assert_keeps_time_and_matches_the_host(game, "h743", EARLY)


@pytest.mark.parametrize(
    ("name", "frames", "boards"),
    [
        ("scare_the_crow", 300, ["h743"]),  # it has the smaller heap, and the host core's floats
        *(pytest.param(game.name, 900, board_names(), marks=pytest.mark.slow) for game in GAMES),
    ],
)
def test_it_passes_a_short_check(name, frames, boards):
    findings = check_game(Game(name).subject().rom, frames=frames, seed=4, boards=boards)
    assert [finding.text for finding in findings if finding.outcome.name != "PASSED"] == []


@every_game
def test_its_demo_has_about_ten_seconds(game):
    assert 480 <= sum(map(len, game.demo)) <= 720
    assert max(stretch.stop for stretch in game.demo) <= game.replay("demo").length


def test_a_gif_shows_the_demos_stretches(tmp_path):
    game = min(GAMES, key=lambda game: game.replay("demo").length)
    gifs.record(game, tmp_path / "demo.gif")
    with Image.open(tmp_path / "demo.gif") as gif:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert len(durations) > 30
    assert sum(durations) == pytest.approx(sum(map(len, game.demo)) * 1000 / 60, abs=100)


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-q", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_games_tests_import_nothing_else_from_this_repository(tmp_path):
    copy = shutil.copytree(paths.GAMES, tmp_path / "my copies")
    run_pytest(copy, "--collect-only", "--import-mode=importlib")


@pytest.mark.slow
@every_game
def test_its_tests_pass_in_a_copy_of_it(game, tmp_path):
    run_pytest(shutil.copytree(game.folder, tmp_path / "my copy"), "-x")
