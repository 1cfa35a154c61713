"""What every bundled game must do. benchmarks/games.py has the figures, and the long runs."""

import shutil
import subprocess
import sys

import pytest
from PIL import Image, ImageSequence

from pillbox_tools.check.verdict import check_game
from tests.games import gifs
from tests.games.stretches import assert_keeps_time_and_matches_the_host
from tests.support.catalog import GAMES, Game

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
# Minutes of play lead to their hardest stretches. Their own tests stage the same levels at once.
LONG_GAMES = [game for game in GAMES if game.hardest.start > 5000]
EARLY = range(200, 800)


@pytest.mark.parametrize(
    "game",
    [pytest.param(g, id=g.name, marks=pytest.mark.slow if g in LONG_GAMES else []) for g in GAMES],
)
def test_its_hardest_stretch_drops_no_draw_and_is_the_same_on_both_cores(game, board):
    assert_keeps_time_and_matches_the_host(game, board, game.hardest)


@pytest.mark.parametrize("game", LONG_GAMES, ids=lambda game: game.name)
def test_an_early_stretch_drops_no_draw_and_is_the_same_on_both_cores(game):
    assert_keeps_time_and_matches_the_host(game, "h743", EARLY)


@pytest.mark.parametrize(
    ("name", "frames"),
    [("scare_the_crow", 300), *(pytest.param(g.name, 900, marks=pytest.mark.slow) for g in GAMES)],
)
def test_it_passes_a_short_check(name, frames):
    findings = check_game(Game(name).subject().rom, frames=frames, seed=4)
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


@every_game
@pytest.mark.parametrize("option", ["--collect-only", pytest.param("-x", marks=pytest.mark.slow)])
def test_its_tests_need_nothing_outside_a_copy_of_it(game, option, tmp_path):
    copy = shutil.copytree(game.folder, tmp_path / "my copy")
    command = [sys.executable, "-m", "pytest", "-q", option]
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
