"""`console` is this game in an emulated console. `bot` is in conftest.py."""

import pytest

from pillbox_tools.testing import KEY1, KEY2


@pytest.fixture
def play(console):
    console.press(KEY1)
    console.step()
    return console.scene


def fly_past(console, kind, across, up):
    """A thing of size 4 whose place is that far from the glider."""
    game, play = console.game, console.scene
    home = play.glider.position + game.Vec3(across, up, 0)
    play.course.things.insert(0, game.Thing(getattr(game.Kind, kind), home, 4.0))
    console.step()


def test_rings_in_a_row_score_more_until_one_is_missed(console, play):
    for across, up, score in ((0, 0, 10), (-2, 3, 30), (3, 3, 30), (3.9, 0, 40)):
        fly_past(console, "RING", across, up)
        assert play.score == score


def test_a_ring_adds_time_and_a_spire_takes_it(console, play):
    play.frames_left = 600
    fly_past(console, "RING", 0, 0)
    assert play.frames_left > 700
    play.frames_left = 600
    fly_past(console, "SPIRE", 0.5, -3)  # beside its tip
    assert (play.frames_left, play.streak) == (599, 1)
    fly_past(console, "SPIRE", 0.5, -1)
    assert (play.frames_left, play.streak) == (598 - 180, 0)


def test_the_clock_stands_still_in_a_pause(console, play):
    console.press(KEY2)
    left = play.frames_left
    console.step(20)
    assert play.frames_left == left


def test_a_line_that_starts_behind_the_camera_is_cut_off(console):
    space = console.module("space")
    cut = space.cut_at_near(space.Vec3(0, 4, -1.5), space.Vec3(8, 0, 6.5))
    assert (cut.x, cut.y, cut.z) == (2, 3, 0.5)


def test_the_best_is_saved_when_the_time_is_up_and_key_2_plays_again(console, play):
    play.score, play.frames_left = 120, 1
    console.step(3)
    assert console.shows_text("New best!")
    assert console.save == {"best": 120}
    console.press(KEY2)
    assert (console.scene.score, console.scene.best) == (0, 120)
    assert not console.module("pillbox.sound").playing(music=False)


@pytest.mark.pillbox(core="host")
def test_the_bot_lasts_a_minute_but_not_for_ever(console, play, bot):
    console.draw = False
    bot(console, done=lambda: console.frame > 3 * 3600)
    assert console.scene_name == "Ending"
    assert console.frame > 3600 and play.score > 2000
