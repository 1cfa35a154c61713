"""Walking, jumping, firing, and the four ways off the screen."""

import pytest

from pillbox_tools.testing import KEY1, LEFT, RIGHT, UP

from .stage import add_platform, alone

pytestmark = pytest.mark.pillbox(draw=False)
both_speeds = pytest.mark.parametrize("speed", [0, 20])


def ends_with(console, cause):
    console.step_until(lambda: console.scene_name == "Ending", 600)
    console.draw = True
    console.step()
    return console.shows_text(cause)


@pytest.mark.parametrize(("button", "direction"), [(LEFT, -1), (RIGHT, 1)])
def test_it_walks_while_a_button_is_held(console, button, direction):
    hero = alone(console).hero
    console.press(button, 12)
    stop = hero.x
    assert 8 < (stop - 64) * direction < 10
    console.step(20)
    assert hero.x == stop


def test_it_rides_its_platform_up(console):
    hero = alone(console).hero
    floor, start = hero.floor, hero.y
    console.step(60)
    assert hero.floor is floor
    assert hero.y == floor.y - 5 < start - 8


@pytest.mark.parametrize("speed", [0, 7, 20])
def test_a_jump_is_equally_high_at_any_speed_and_lands_again(console, speed):
    hero = alone(console, speed=speed).hero
    start = hero.y
    console.step(hold=UP)
    console.step_until(lambda: hero.fall >= 0)
    assert start - hero.y == pytest.approx(20, abs=0.1)
    console.step_until(lambda: hero.floor, 60)


def test_up_does_nothing_in_the_air(console):
    hero = alone(console).hero
    console.press(UP, 10)
    rising = hero.fall
    console.press(UP)
    assert rising < hero.fall < 0


def test_up_does_nothing_after_walking_off(console):
    hero = alone(console, y=30).hero
    console.hold(RIGHT)
    console.step_until(lambda: not hero.floor)
    console.press(UP)
    assert hero.fall > 0


def test_it_jumps_up_through_a_platform_and_stands_on_it(console):
    hero = alone(console).hero
    above = add_platform(console, 64, 37)
    console.press(UP)
    console.step_until(lambda: hero.floor)
    assert hero.floor is above


@pytest.mark.parametrize("slide", [-20, -9, 13, 22])
def test_a_conveyor_slides_it_by_its_own_amount(console, slide):
    game = alone(console)
    game.hero.floor.slide = slide
    console.step(30)
    assert game.hero.x == pytest.approx(64 + slide / 2)


@both_speeds
def test_being_carried_off_the_top_loses(console, speed):
    hero = alone(console, speed=speed).hero
    assert ends_with(console, "Carried off the top")
    assert -1 < hero.y < 0


@both_speeds
def test_jumping_off_the_top_loses(console, speed):
    alone(console, y=21, speed=speed)
    console.press(UP)
    assert ends_with(console, "Jumped off the top")


def test_a_jump_that_only_brushes_the_top_is_safe(console):
    game = alone(console, y=27)
    console.press(UP)
    console.step_until(lambda: game.hero.floor, 60)
    assert not game.cause


@both_speeds
def test_falling_off_the_bottom_loses(console, speed):
    alone(console, speed=speed)
    console.hold(RIGHT)
    assert ends_with(console, "Fell off the bottom")


@both_speeds
@pytest.mark.parametrize(("x", "button"), [(18, LEFT), (110, RIGHT)])
def test_walking_off_a_side_loses(console, x, button, speed):
    alone(console, x=x, speed=speed)
    console.hold(button)
    assert ends_with(console, "Went off the side")


def test_an_alarm_sounds_near_the_top(console):
    game = alone(console, y=20)
    console.step(25)
    assert not any(abs(note.hz - 2800) < 9 for note in console.sounds)
    console.step_until(lambda: game.cause)
    assert sum(abs(note.hz - 2800) < 9 for note in console.sounds) >= 3


@pytest.mark.parametrize(("button", "x"), [(LEFT, 0), (RIGHT, 118)])
def test_the_laser_is_horizontal_and_keeps_its_height_until_it_fades(console, button, x):
    game = alone(console)
    console.draw = True
    console.press(button)
    console.press(KEY1)
    row = int(game.lasers[0].y)
    console.step(20)
    for _ in range(35):
        console.assert_art("." * 10, x, row)
        console.assert_art("#" * 10, x, row - 1)
        console.step()
    console.step(5)
    console.assert_art("#" * 10, x, row)
