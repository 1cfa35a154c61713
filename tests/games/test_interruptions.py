"""A hidden tab, sleep or a low battery may ask any game to keep its progress, in any frame."""

from random import Random

import pytest

from tests.games.interruptions import check_interruptions, mashing, quit_game
from tests.support.catalog import EXAMPLES, GAMES, Game

STARTING_SAVES = {"breakout": {"reached": 12}, "shooter": {"reached": 4}}  # as in the replays
SKILLED_FRAMES = 800
MASHED_FRAMES = 1600


@pytest.mark.parametrize("game", GAMES + EXAMPLES, ids=lambda game: game.name)
@pytest.mark.parametrize("mashed_frames", [0, MASHED_FRAMES], ids=["mid-game", "any screen"])
def test_keeping_changes_nothing_and_a_reload_keeps_what_quit_does(
    make_console, game, mashed_frames
):
    random, replay = Random(1), game.replay("demo" if game.name == "adventure" else "hardest")
    holds = [replay.buttons_at(frame) for frame in range(SKILLED_FRAMES)]
    holds += mashing(random, mashed_frames)
    calm, interrupted = (
        make_console(game.folder, core="host", seed=replay.seed, save=STARTING_SAVES.get(game.name))
        for _ in range(2)
    )
    check_interruptions(calm, interrupted, holds, random, keeps=40)


def test_the_starter_keeps_its_score_on_quit(make_console):
    console = make_console(Game("starter").folder)
    console.scene.score = 7
    quit_game(console)
    assert console.save == {"best": 7}
