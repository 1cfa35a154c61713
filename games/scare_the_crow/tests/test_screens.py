"""The title, the menus and the end screen."""

import pytest

from pillbox_tools.testing import DOWN, KEY1, KEY2, UP

from .bot import HELLOWEEN
from .playing import DIVE, absent, choose, hidden, miss, start


def go(console, *buttons):
    for button in buttons:
        console.press(button)
        console.step()


def lose(console):
    console.draw = False
    run = start(console, HELLOWEEN, timers=True)
    choose(console, hidden(run)[0])
    miss(console, 4)
    console.step_until(lambda: console.scene_name == "Ending")
    console.draw = True
    return run


def test_the_title_has_the_controls_and_a_tune(console):
    console.step(35)
    assert all(console.shows_text(text) for text in ("Start", "Pick", "Guess", "Pause"))
    assert len(console.sounds) > 1
    console.assert_picture("title")


def test_the_menu_leads_to_about_and_key_2_goes_back(console):
    console.step(2)
    go(console, KEY1)
    assert console.shows_text("New Game")
    assert not console.shows_text("Continue")
    go(console, UP, KEY1)
    assert console.shows_text("Find the word")
    go(console, *[KEY1] * 6)
    assert console.shows_text("A Pillbox game")
    go(console, KEY2)
    assert console.scene_name == "Lobby"
    go(console, KEY2)
    assert console.scene_name == "Title"


@pytest.mark.pillbox(save={"best": 907, "records": [0, 907, 0, 315]})
def test_the_scores_page_has_each_difficulty(console):
    console.step(2)
    go(console, KEY1, DOWN, KEY1)
    assert all(console.shows_text(text) for text in ("Normal", "907", "Helloween", "315"))


def test_losing_shows_the_word_a_picture_and_the_statistics(console):
    run = lose(console)
    console.step(50)
    assert console.scene.heading == "WORD: " + run.word
    assert all(console.shows_text(text) for text in (str(run.score), "1/5", "Time"))
    console.assert_picture("ending")


def test_hammering_key_1_does_not_skip_the_end_screen(console):
    lose(console)
    for _ in range(15):
        console.press(KEY1, frames=8)
    assert console.scene_name == "Ending"
    console.step(50)
    go(console, KEY1)
    assert console.scene_name == "Lobby"


def test_key_2_restarts_with_the_same_choices_after_a_moment(console):
    lost = lose(console)
    go(console, KEY2)
    assert console.scene_name == "Ending"
    console.step(50)
    go(console, KEY2)
    run = console.scene.run
    assert (run.difficulty, run.letter_clock, run.word_clock) == (HELLOWEEN, True, True)
    assert (run.score, run.lives, run.earlier_best) == (0, 1, lost.score)


def test_each_frame_is_drawn_from_nothing(console):
    run = start(console)
    choose(console, absent(run)[0])
    screen, canvas = console.module("pillbox.screen"), console.module("pillbox._draw.canvas")
    for _ in range(DIVE):
        console.step()
        shown = canvas.words[:]
        screen.clear(screen.INK)
        console.scene.draw()
        assert canvas.words == shown
