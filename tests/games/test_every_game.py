"""What every bundled game must do. benchmarks/games.py has the figures, and the long runs."""

import pytest
from PIL import Image, ImageSequence

from pillbox_tools.check.cores import has_doubles
from pillbox_tools.check.verdict import check_game
from tests.games import gifs
from tests.support.catalog import GAMES, dropped_draws, slow_but_for

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


@every_game
def test_its_hardest_stretch_drops_no_draw_and_is_the_same_on_both_cores(game, board):
    chip = game.play_hardest("chip", board, game.tested)
    assert chip.trouble is None, chip.trouble
    assert dropped_draws(chip) == []
    # With single floats the replay may drift into another game, which the host core cannot follow.
    if has_doubles(board):
        assert len({chip.pictures[frame] for frame in game.tested}) > 30, "the replay is stale"
        host = game.play_hardest("host", board, game.tested)
        drawn = [frame for frame in game.tested if frame not in chip.undrawn]
        assert [frame for frame in drawn if chip.pictures[frame] != host.pictures[frame]] == []


@pytest.mark.parametrize("game", slow_but_for("scare_the_crow", GAMES))
def test_it_passes_a_short_check(game):
    findings = check_game(game.subject().rom, frames=900, seed=4)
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
