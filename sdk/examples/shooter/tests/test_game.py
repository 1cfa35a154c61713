"""`console` is this game in an emulated console. `bot` is in conftest.py."""

import pytest

from pillbox_tools.testing import KEY1, KEY2, LEFT


@pytest.fixture
def play(console):
    console.press(KEY1)
    return console.scene


def test_a_bullet_hurts_only_the_middle_of_the_ship_and_then_it_has_a_shield(console, play):
    for above, lives in ((4, 4), (1, 3), (1, 3)):
        console.game.bullets.add(play.ship.x + 10, play.ship.y - above, -1, 0)
        console.step(20)
        assert play.lives == lives


def test_a_beaten_bosss_bullets_turn_to_gems(console, play):
    play.drones_left = 0
    console.step(200)
    assert len(console.game.bullets) > 30
    play.boss.health = 0
    console.step(160)
    assert (len(console.game.bullets), play.stage) == (0, 1)
    assert play.score > 1000 + 30 * 5


def test_the_last_life_ends_the_game_and_the_best_is_saved(console, play):
    play.score, play.lives = 120, 1
    console.game.bullets.add(play.ship.x - 1, play.ship.y - 1)
    console.step(160)
    assert console.shows_text("GAME OVER")
    assert console.save == {"best": 120}


@pytest.mark.parametrize(("key", "scene"), [(KEY1, "Title"), (KEY2, "Play")])
@pytest.mark.pillbox(draw=False)
def test_key_2_plays_again_from_the_same_stage_and_key_1_leads_to_the_title(
    console, play, key, scene
):
    play.stage, play.lives = 2, 0
    play.rest.start(1)
    console.step(40)
    console.press(key)
    assert (console.scene_name, console.scene.stage) == (scene, 0)


def beat_boss(console, stage):
    play = console.scene
    play.stage, play.drones_left = stage, 0
    console.step_until(lambda: play.boss)
    play.boss.health = 0
    console.step()


@pytest.mark.parametrize(
    ("stage", "save"),
    [
        (0, {"reached": 2, "best": 1000}),
        (2, {"reached": 3, "best": 1000}),
        (4, {"reached": 2, "best": 1000 + 4 * 500}),
    ],
    ids=["an earlier stage", "the furthest stage", "the last stage"],
)
@pytest.mark.pillbox(save={"reached": 2})
def test_what_a_boss_wins_is_saved_as_it_dies(console, play, stage, save):
    beat_boss(console, stage)
    console.restart()
    assert console.save == save


def test_a_hidden_tab_does_not_cost_the_new_best(console, play):
    play.score, play.lives = 120, 1
    console.emulator.keep()
    console.game.bullets.add(play.ship.x - 1, play.ship.y - 1)
    console.step(160)
    assert console.shows_text("New best!")


@pytest.mark.pillbox(core="host", save={"reached": 4})
def test_the_bot_beats_the_last_boss(console, bot):
    console.draw = False
    console.press(LEFT)
    console.press(KEY1)
    play = console.scene
    bot(console, done=lambda: len(console.game.bullets) > 200)
    assert console.scene is play and play.boss.kind.name == "Octagon"
    bot(console)
    console.draw = True
    console.step()
    assert console.shows_text("ALL ROUNDED OFF!")
