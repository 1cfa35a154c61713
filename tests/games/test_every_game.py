"""What every bundled game must do. benchmarks/games.py has the figures, and the long runs."""

import pytest
from PIL import Image, ImageSequence

from pillbox_tools.check.cores import judge_cores
from pillbox_tools.check.verdict import check_game
from tests.games import gifs
from tests.support.catalog import GAMES, WORST_FRAME_PERCENT, typical_allocation, worst_frame

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


@every_game
def test_its_hardest_replay_is_within_budget_and_the_same_on_both_cores(game):
    subject, replay = game.subject(), game.replay("hardest")
    chip = subject.play("chip", replay)
    assert chip.trouble is None, chip.trouble
    assert len(chip.pictures) >= replay.length - chip.exited >= game.hardest.stop
    assert len({chip.pictures[frame] for frame in game.hardest}) > 30, "the replay is stale"

    cores = judge_cores([chip])
    assert not cores.failed, cores.text
    worst = worst_frame(chip)
    assert worst.budget_percent <= WORST_FRAME_PERCENT, worst
    assert typical_allocation(chip, game.hardest) == 0
    assert typical_allocation(chip, range(len(chip.costs))) == 0


@every_game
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
