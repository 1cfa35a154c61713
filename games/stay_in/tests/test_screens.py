"""The title, the pause and end screens, the stars, and the record."""

import pytest

from pillbox_emulator.mailbox import Status
from pillbox_tools.testing import DOWN, KEY1, KEY2, MENU, RIGHT, UP
from pillbox_tools.testing.pacing import dropped_draws_while

from .stage import add_platform, alone, begin, give_coin, hazards, levels


def lose_with(console, score):
    game = alone(console)
    for _ in range(score):
        give_coin(console)
    game.hero.x = -1
    console.step_until(lambda: console.scene_name == "Ending")
    console.step()


@pytest.mark.pillbox(save={"best": 37})
def test_the_title_shows_the_controls_the_credit_and_the_record(console):
    console.step(30)
    for text in ("Walk", "Jump", "Fire", "Start", "SADALE", "37"):
        assert console.shows_text(text)
    assert console.sounds


def test_down_opens_the_help_and_key_2_goes_back(console):
    console.press(DOWN)
    assert console.shows_text("FIRE AND THEN DROP")
    console.press(KEY2)
    assert console.shows_text("Walk")


def test_the_press_that_starts_the_game_does_not_fire(console):
    assert not begin(console).lasers


def test_key_2_pauses(console):
    game = begin(console)
    console.press(KEY2)
    place = game.hero.x, game.hero.y
    console.press(RIGHT, 30)
    assert console.shows_text("PAUSED")
    assert (game.hero.x, game.hero.y) == place
    console.press(KEY2)
    assert game.hero.y < place[1]


def test_stars_drift_up_more_slowly_than_the_platforms(console):
    def stars():
        return {x: y for x, y in console.find("###\n#.#\n###") if 10 < y < 60 and not 48 < x < 80}

    alone(console)
    before = stars()
    console.step(60)
    risen = [before[x] - y for x, y in stars().items() if x in before]
    assert len(risen) >= 3
    assert set(risen) == {3}


@pytest.mark.pillbox(save={"best": 46})
def test_the_end_screen_shows_the_score_and_keeps_a_higher_record(console):
    lose_with(console, 37)
    assert console.shows_text("Score") and console.shows_text("37")
    assert console.shows_text("Record") and console.shows_text("46")
    assert console.save == {"best": 46}


@pytest.mark.pillbox(save={"best": 26})
def test_a_new_record_is_saved_and_the_earlier_one_shown(console):
    lose_with(console, 37)
    assert console.shows_text("New record!") and console.shows_text("37")
    assert console.shows_text("Old record") and console.shows_text("26")
    assert console.save == {"best": 37}


def test_key_2_restarts_from_nothing_but_hammering_does_not(console):
    lose_with(console, 9)
    for _ in range(15):
        console.press(KEY2)
    for _ in range(30):
        console.press(KEY1 | UP)
    assert console.scene_name == "Ending"
    console.press(KEY2)
    game = console.scene
    assert (console.scene_name, game.score, game.cause) == ("Play", 0, None)
    assert levels(game) == [0] * 5
    assert not console.module("pillbox.sound").playing(music=False)


def test_from_the_title_on_it_needs_no_card(console):
    console.step()
    console.hardware.card.eject()
    console.press(DOWN)
    assert console.shows_text("FIRE AND THEN DROP")
    console.press(KEY2)
    lose_with(console, 3)
    assert console.shows_text("New record!")


def test_quitting_keeps_the_record(console):
    alone(console)
    give_coin(console)
    console.press(MENU)
    console.press(UP)
    console.press(KEY1)
    console.step_until(lambda: console.exited, 60)
    assert console.save == {"best": 1}


@pytest.mark.pillbox(core="chip", draw=False)
def test_on_the_chip_the_menu_opens_on_every_screen_and_the_record_outlasts_a_restart(
    console,
):
    title, help_page, play, paused, end = (0, 1), (DOWN, 1), (KEY1, 1), (KEY2, 1), (RIGHT, 220)
    for button, frames in (title, help_page, (KEY2, 1), play, paused, (KEY2, 1), end):
        console.press(button, frames)
        console.press(MENU)
        assert console.status == Status.SYSTEM
        console.press(MENU)
        assert console.status == Status.GAME
    console.draw = True
    console.step()
    assert console.shows_text("Old record") and console.save == {"best": 1}
    console.restart()
    console.step()
    assert console.scene.best == 1


def test_a_paused_game_keeps_its_record_when_play_may_end(console):
    alone(console)
    give_coin(console)
    console.press(KEY2)
    console.module("pillbox._runtime").keep_scenes()  # as sleep does, or a page that is hidden
    assert console.save == {"best": 1}


@pytest.mark.pillbox(core="chip", board="blackpill")
def test_the_slower_board_draws_every_frame_of_a_crowd_that_play_never_reaches(console):
    game, tuning = begin(console), console.module("tuning")
    for factor in game.factors:
        factor.level = 20
    for interval in game.factors[2:]:
        interval.wait, interval.last = 0, interval.last / 2
    tuning.REACH_X, tuning.RISE = -1000, 0.5  # so that the hero lives through it
    for y in (4, 18, 32):
        add_platform(console, 100, y)
    add_platform(console, 100, 76)
    assert dropped_draws_while(console, [UP | KEY1, 0] * 150) == []
    assert not game.cause and len(hazards(game)) > 3
