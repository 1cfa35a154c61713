"""`console` is this game in an emulated console, and `bot` is in conftest.py."""

import pytest

from pillbox_tools.testing import DOWN, KEY1, KEY2, MENU, UP

pytestmark = pytest.mark.pillbox(draw=False)


def haunt(console, place):
    """Start a game with one ghost, there."""
    console.press(KEY1)
    console.scene.ghosts = [console.game.Ghost(place)]
    return console.scene.ghosts[0]


def test_the_door_stays_shut_while_there_are_gems(console):
    console.press(KEY1)
    console.press(DOWN, frames=60)
    assert console.scene_name == "Play"
    assert console.scene.player.x == pytest.approx(1.25, abs=0.05)


def test_a_ghost_catches_a_player_who_stands_still(console):
    haunt(console, (4.5, 7.5))
    console.step_until(lambda: console.scene_name == "Ending")
    console.draw = True
    console.step()
    assert console.shows_text("Score 0")
    console.press(KEY2)
    assert console.scene_name == "Play"


@pytest.mark.parametrize(
    ("place", "scared"),
    [((4.5, 7.5), True), ((1.5, 7.5), False), ((5.5, 6.5), False), ((9.5, 7.5), False)],
    ids=["ahead", "behind", "round a corner", "far off"],
)
def test_the_flash_scares_only_a_ghost_that_is_near_and_in_sight(console, place, scared):
    ghost = haunt(console, place)
    console.press(KEY1)
    assert bool(ghost.fright.left) == scared


@pytest.mark.pillbox(draw=True)
def test_the_flashs_meter_is_lit_when_it_is_ready(console):
    def lit():
        return console.screen.art(103, 4, 22, 1).count(".")

    console.press(KEY1)
    assert lit() == 22
    console.press(KEY1)
    assert lit() == 0
    console.scene.recharge.left //= 2
    console.step()
    assert lit() == 11


def take_a_gem(console):
    player = console.scene.player
    player.x, player.y = console.scene.gems[0]
    console.step()


def test_quitting_keeps_the_score(console):
    haunt(console, (4.5, 7.5))
    take_a_gem(console)
    for button in (MENU, UP, KEY1):
        console.press(button)
    console.step_until(lambda: console.exited)
    assert console.save == {"best": 50}


def test_a_hidden_tab_does_not_cost_the_new_best(console):
    ghost = haunt(console, (4.5, 7.5))
    take_a_gem(console)
    console.emulator.keep()
    console.scene.player.x, console.scene.player.y = ghost.place
    console.draw = True
    console.step(2)
    assert console.shows_text("New best!")


def test_the_bot_escapes_and_its_score_is_saved(console, bot):
    bot(console)
    assert console.scene.escaped
    assert console.save == {"best": console.scene.score}
    assert console.scene.score > 6 * 50
