import pytest

from pillbox_tools.testing import LEFT, RIGHT, UP

from .bot import BEE, BOMB, BONE, CAT, SQUIRREL, STEAK
from .yard import drop, empty_yard, see_out


@pytest.fixture
def game(console):
    return empty_yard(console)


def test_the_dog_runs_both_ways_and_stays_in_the_yard(console, game):
    console.press(RIGHT, 10)
    assert game.dog.x == 51 + 13.75
    console.press(RIGHT, 60)
    assert game.dog.x == 91
    console.press(LEFT, 90)
    assert game.dog.x == 11


def test_a_bark_flies_straight_up_from_where_it_started(console, game):
    console.press(UP)
    start, bark, path = game.dog.x, game.dog.barks[0], []
    while game.dog.barks:
        path.append((bark.x, bark.y))
        console.step(hold=RIGHT)
    assert game.dog.x > start + 20
    assert path == [(start, y) for y in range(42, 0, -2)]


def test_hammering_up_barks_no_faster_than_the_dog_can(console, game):
    for _ in range(5):
        console.press(UP)
    assert len(game.dog.barks) == 1


def test_a_caught_steak_is_one_point_and_a_missed_one_nothing(console, game):
    see_out(console, drop(console, STEAK, 90))
    assert game.score == 0
    see_out(console, drop(console, STEAK, game.dog.x))
    console.step(20)
    assert game.score == 1
    assert console.shows_text("+1")


def test_a_barked_squirrel_is_three_points(console, game):
    squirrel = drop(console, SQUIRREL, game.dog.x)
    console.press(UP)
    see_out(console, squirrel)
    console.step(20)
    assert game.score == 3
    assert console.shows_text("+3")


def test_a_squirrel_that_lands_costs_two_points(console, game):
    see_out(console, drop(console, SQUIRREL, 90))
    assert (game.score, console.scene_name) == (-2, "Play")
    assert console.shows_text("-2")


def test_a_squirrel_on_the_dog_ends_the_game(console, game):
    see_out(console, drop(console, SQUIRREL, game.dog.x + 5))
    console.step(45)
    assert console.shows_text("Squirrel attack!")


@pytest.mark.parametrize("x", [10, 51])
def test_a_bomb_ends_the_game_when_it_lands(console, game, x):
    bomb = drop(console, BOMB, x)
    see_out(console, bomb)
    console.step(45)
    assert 57 <= bomb.y < 58
    assert console.shows_text("A bomb landed!")


def test_a_barked_bomb_is_gone_and_scores_nothing(console, game):
    bomb = drop(console, BOMB, game.dog.x)
    console.press(UP)
    console.step(200)
    assert (bomb in game.things, game.score, console.scene_name) == (False, 0, "Play")


@pytest.mark.parametrize(("lower", "upper"), [(SQUIRREL, BOMB), (BOMB, SQUIRREL)])
@pytest.mark.parametrize("gap", [1, 15])
def test_a_bark_removes_only_the_first_that_it_meets(console, game, lower, upper, gap):
    things = drop(console, upper, game.dog.x, 20 - gap), drop(console, lower, game.dog.x, 20)
    console.press(UP)
    console.step(25)
    assert game.things == [things[0]]


def test_a_bark_passes_food_bees_and_what_is_off_to_the_side(console, game):
    things = [drop(console, kind, game.dog.x) for kind in (STEAK, BONE, BEE)]
    things.append(drop(console, SQUIRREL, game.dog.x + 12))
    console.press(UP)
    console.step(25)
    assert game.things == things


def test_a_bone_makes_the_dog_faster_for_five_seconds(console, game):
    see_out(console, drop(console, BONE, game.dog.x))
    console.press(RIGHT, 8)
    assert game.dog.x == 51 + 16
    console.step(300)
    console.press(LEFT, 8)
    assert game.dog.x == 51 + 16 - 11


def test_a_cat_takes_two_barks_and_is_five_points(console, game):
    cat = drop(console, CAT, game.dog.x, 25, speed=1.5)
    console.press(UP)
    console.step(18)
    assert (cat in game.things, cat.barks_taken, game.score) == (True, 1, 0)
    console.press(UP)
    console.step(18)
    assert (cat in game.things, game.score) == (False, 5)


def test_a_cat_drifts_between_the_sides_and_costs_two_points_on_landing(console, game):
    cat, path = drop(console, CAT, 40, speed=1.2), []
    while cat in game.things:
        console.step()
        path.append(cat.x)
    assert 96 > max(path) >= 95 > path[-1]
    assert (game.score, console.scene_name) == (-2, "Play")


def test_a_bee_follows_the_dog_and_its_sting_stops_the_barking_for_a_while(console, game):
    see_out(console, drop(console, BEE, game.dog.x + 22))
    console.press(UP)
    assert not game.dog.barks
    console.step(90)
    console.press(UP)
    assert game.dog.barks
    assert game.score == 0
