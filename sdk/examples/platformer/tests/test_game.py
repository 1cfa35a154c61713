"""`console` is this game in an emulated console. `bot` is in conftest.py."""

from copy import deepcopy

import pytest

from pillbox_tools.testing import KEY1, KEY2, RIGHT


@pytest.fixture
def play(console):
    console.press(KEY1)
    console.step(5)
    return console.scene


def put_hero(play, x, y):
    play.hero.x, play.hero.y = x, y


def test_a_coin_scores_once(console, play):
    put_hero(play, 13 * 8, 70)
    console.press(RIGHT, frames=30)
    assert play.score == 30
    put_hero(play, 13 * 8, 70)
    console.press(RIGHT, frames=30)
    assert play.score == 30


def test_a_beetle_is_beaten_from_above(console, play):
    beetle = play.enemies[0]
    put_hero(play, beetle.x - 2, beetle.y - 14)
    console.step(12)
    assert (play.score, play.lives) == (25, 5)
    assert play.hero.vy < 0


def test_spikes_cost_a_life_and_send_the_rabbit_back_to_its_flag(console, play):
    start = play.hero.x
    put_hero(play, 51 * 8, 66)
    console.step(90)
    assert (play.lives, play.hero.x) == (4, start)


@pytest.mark.parametrize("number", range(3))
@pytest.mark.pillbox(core="host", draw=False)
def test_a_new_life_is_safe_at_every_flag_wherever_the_enemies_had_got_to(console, number):
    play = console.game.Play(best=0, number=number)
    console.module("pillbox.scene").switch(play)
    console.step()
    wanderers = play.enemies
    for _ in range(50):  # the longest path takes fewer steps than this, there and back
        for enemy in wanderers * 30:
            enemy.update(play.level)
        for flag in play.flags:
            play.enemies = deepcopy([enemy for enemy in wanderers if abs(enemy.x - flag[0]) < 100])
            play.checkpoint, play.lives = flag, 4
            play.falling.start(1)
            console.step(60)
            assert play.lives == 4, flag


def test_the_rabbit_on_the_title_lands_on_each_beat(console):
    console.step(23)
    poses = []
    for _ in range(4):
        poses.append(console.screen.art(4, 14, 24, 34))
        console.step(12)  # half a beat
    assert poses[0] == poses[2] != poses[1] == poses[3]


def test_the_last_life_ends_the_game_the_best_is_saved_and_key_2_plays_again(console, play):
    play.score, play.lives = 120, 1
    put_hero(play, 43 * 8 + 4, 80)  # down a pit
    console.step(90)
    assert console.shows_text("GAME OVER")
    assert console.save == {"best": 120}
    console.press(KEY2)
    assert (console.scene.score, console.scene.lives, console.scene.best) == (0, 5, 120)


def test_a_hidden_tab_does_not_cost_the_new_best(console, play):
    play.score, play.lives = 120, 1
    console.emulator.keep()
    put_hero(play, 43 * 8 + 4, 80)
    console.step(90)
    assert console.shows_text("New best!")


def reach_door(console):
    door = console.scene.door
    put_hero(console.scene, door.x, door.y)
    console.step_until(lambda: console.scene.cheering.left)


def test_a_new_best_that_was_made_in_an_earlier_level_is_still_new(console, play):
    play.score = 120
    reach_door(console)
    console.step_until(lambda: console.scene.number == 1)
    console.scene.lives = 1
    console.scene.lose_life()
    console.step(90)
    assert console.shows_text("New best!")


def test_the_lives_score_as_soon_as_the_rabbit_is_home(console, play):
    play.number = 2
    reach_door(console)
    console.emulator.keep()
    assert console.save == {"best": 5 * 100}


@pytest.mark.pillbox(core="host")
def test_the_bot_gets_home(console, play, bot):
    console.draw = False
    bot(console)
    console.draw = True
    console.step()
    assert console.shows_text("HOME AT LAST!")
    assert console.save["best"] > 1000
