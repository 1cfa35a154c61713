"""The title, the pause and end screens, and the record."""

import pytest

from pillbox_tools.testing import DOWN, KEY1, KEY2, MENU, UP
from pillbox_tools.testing.pacing import dropped_draws_while

from .stage import SLOW, SPLIT, WIDE, begin, court, fill, lose_ball, send


def lose_with(console, cleared):
    game = court(console)
    game.cleared = cleared
    for _ in range(3):
        assert console.scene is game
        console.press(KEY1)
        lose_ball(console)
    console.step()


@pytest.mark.pillbox(save={"best": 37})
def test_the_title_shows_the_controls_and_the_record_and_plays_the_theme(console):
    console.step(30)
    assert all(console.shows_text(text) for text in ("Move", "Pause", "Start", "Best", "37"))
    assert console.sounds


@pytest.mark.parametrize(
    ("save", "levels"),
    [(None, [1, 1, 1, 1]), ({"reached": 3}, [3, 1, 2, 3]), ({"reached": 40}, [12, 1, 2, 3])],
)
def test_up_and_down_choose_among_the_levels_that_were_reached(make_console, save, levels):
    console = make_console(save=save)
    console.step()
    assert console.shows_text("Level") == bool(save)
    for button, level in zip((DOWN, UP, UP, UP), levels, strict=True):
        console.press(button)
        assert console.scene.level == level
    console.press(KEY1)
    assert (console.scene_name, console.scene.level) == ("Play", levels[-1])


@pytest.mark.parametrize(("earlier", "reached"), [(1, 2), (5, 5)])
def test_the_furthest_level_is_saved_as_the_wall_falls(make_console, earlier, reached):
    console = make_console(save={"reached": earlier})
    send(court(console).balls[0], 4, 8)
    console.step_until(lambda: not console.scene.wall.left)
    assert console.save == {"reached": reached, "best": 1}
    console.step(110)
    assert (console.scene.level, console.save) == (2, {"reached": reached, "best": 1})


def test_key_2_pauses(console):
    ball = court(console).balls[0]
    console.press(KEY2)
    height = ball.y
    console.step(30)
    assert console.shows_text("PAUSED") and ball.y == height
    console.press(KEY2)
    assert ball.y < height


@pytest.mark.pillbox(save={"best": 46})
def test_the_third_loss_ends_the_game_with_a_losing_message(console):
    lose_with(console, 37)
    assert all(console.shows_text(text) for text in ("GAME OVER", "37", "46"))
    assert console.save == {"best": 46}


@pytest.mark.pillbox(save={"best": 26})
def test_a_new_record_is_shown_and_saved(console):
    lose_with(console, 37)
    assert console.shows_text("New record!") and console.save == {"best": 37}


def test_clearing_the_last_level_ends_it_with_a_winning_message(console):
    send(court(console, level=12).balls[0], 4, 8)
    console.step(110)
    assert console.shows_text("YOU WIN!")


def test_key_2_restarts_from_nothing_but_hammering_does_not(console):
    lose_with(console, 9)
    for _ in range(14):
        console.press(KEY1)
        console.press(KEY2)
    console.step(10)
    assert console.shows_text("Again")
    console.press(KEY2)
    game = console.scene
    assert (console.scene_name, game.lives, game.cleared, game.wall.left) == ("Play", 3, 0, 24)


def test_key_1_returns_to_the_title_with_the_new_record(console):
    lose_with(console, 37)
    console.step(60)
    console.press(KEY1, 2)
    assert console.scene_name == "Title" and console.shows_text("37")


def test_quitting_through_the_system_menu_keeps_the_record(console):
    court(console).cleared = 5
    for button in (MENU, UP, KEY1):
        console.press(button)
    console.step(5)
    assert console.exited and console.save == {"best": 5}


@pytest.mark.pillbox(core="chip", draw=False)
def test_on_the_chip_a_record_is_there_after_a_restart(console):
    game = begin(console)
    console.press(KEY1)
    game.lives, game.cleared = 1, 37
    send(game.balls[0], 4, 62, down=1)
    console.step(80)
    console.draw = True
    console.step()
    assert console.shows_text("GAME OVER") and console.save == {"best": 37}
    console.restart()
    console.step(2)
    assert console.scene.best == 37


def test_a_paused_game_keeps_its_record_when_play_may_end(console):
    court(console).cleared = 39
    console.press(KEY2)
    console.module("pillbox._runtime").keep_scenes()  # as sleep does, or a page that is hidden
    assert console.save == {"best": 39}


def test_a_new_game_has_the_whole_wall_again(console):
    console.step()
    for _ in range(2):
        console.press(KEY1)
        assert console.scene.wall.left == 24
        fill(console, {})
        console.scene.on_end(console.scene)
        console.step(70)
        console.press(KEY1)


@pytest.mark.pillbox(save={"reached": 11})
def test_from_the_title_on_it_needs_no_card(console):
    console.step()
    console.hardware.card.eject()
    game = court(console, level=11)
    for _ in range(2):
        fill(console, {})
        console.press(KEY1)
        console.step(110)
    console.step(200)  # the notice goes
    assert console.shows_text("YOU WIN!") and game.level == 12
    console.press(KEY1)
    assert console.scene.open_levels == 12


@pytest.mark.pillbox(core="chip", board="blackpill", save={"reached": 12})
def test_the_slower_board_draws_every_frame_of_a_start_and_of_three_balls(console):
    console.step()
    console.press(DOWN)
    assert dropped_draws_while(console, [KEY1, 0, 0, KEY1, 0]) == []
    game = console.scene
    for power in (WIDE, SLOW, SPLIT):
        game.power_up(power)
    game.slow.start(100)
    assert dropped_draws_while(console, [0] * 200) == []
    assert game.cleared > 2
