import pytest

from pillbox_tools.testing import DOWN, KEY1, LEFT, RIGHT, UP

from . import bot
from .stage import add_junk, calm_sea, drop, place

FACE = """
    ###.###.###
    ####...####
"""


def test_the_crab_walks_left_and_right_and_no_other_way(console):
    calm_sea(console)
    [(x, y)] = console.find(FACE)
    for button, moved in ((RIGHT, 20), (UP, 20), (DOWN, 20), (LEFT, 0), (LEFT | RIGHT, 0)):
        console.press(button, 20)
        assert console.find(FACE) == [(x + moved, y)]


@pytest.mark.parametrize(("button", "x"), [(LEFT, 112), (RIGHT, 16)])
def test_the_crab_wraps_round_both_edges(console, button, x):
    game = calm_sea(console)
    console.press(button, 64)
    assert console.screen.ink(4, 58) and console.screen.ink(124, 58)  # half at each side
    console.press(button, 16)
    assert game.crab.x == x


def test_the_half_that_has_wrapped_can_be_hit(console):
    game = calm_sea(console)
    game.crab.x = 126
    drop(console, 5)
    assert game.crab.health == 9


def test_junk_that_lands_is_a_dodge_and_starts_again_anywhere(console):
    game = calm_sea(console)
    places = []
    for dodges in range(1, 6):
        drop(console, 20)
        assert (game.dodges, game.junk[0].y, game.crab.health) == (dodges, 11, 10)
        assert console.shows_text(f"{dodges}/300")
        places.append(game.junk[0].x)
    assert len(set(places)) > 3


def test_junk_starts_all_over_the_screen_and_never_off_it(console):
    junk = calm_sea(console).junk[0]
    places = set()
    for _ in range(2000):
        junk.return_to_top()
        places.add(junk.x)
    assert places == set(range(4, 124))


@pytest.mark.pillbox(draw=False)
def test_more_junk_comes_as_the_count_passes_5_and_10_and_on_to_8_pieces(console):
    game = calm_sea(console)
    pieces = {}
    while game.dodges < 299:
        drop(console, 20, y=60)
        game.junk[-1].speed = 0
        pieces[game.dodges] = len(game.junk)
    assert [pieces[dodges] for dodges in (1, 5, 6, 10, 11, 299)] == [1, 1, 2, 2, 3, 8]


def test_each_hit_takes_a_step_off_the_meter_and_the_tenth_loses(console):
    game = calm_sea(console)
    for health in range(10, 0, -1):
        assert console.screen.art(9, 3, 30, 1).strip() == ("..#" * health).ljust(30, "#")
        drop(console, 64)
        assert (game.crab.health, game.dodges, game.junk[0].y) == (health - 1, 0, 11)
        console.step(30)  # the lost step flickers
    console.step(80)
    assert console.shows_text("Game over")


@pytest.mark.parametrize(("x", "health"), [(54, 10), (55, 9), (73, 9), (74, 10)])
def test_junk_hits_as_far_out_on_both_sides(console, x, health):
    game = calm_sea(console)
    drop(console, x)
    assert game.crab.health == health


def test_300_dodges_win(console):
    game = calm_sea(console)
    game.dodges = 298
    drop(console, 20)
    console.step(80)
    assert console.scene_name == "Play"
    drop(console, 20)
    console.step(80)
    assert console.shows_text("You win!")


@pytest.mark.parametrize(("x", "y", "result"), [(20, 61, (300, 1)), (64, 54, (299, 0))])
def test_nothing_counts_once_the_game_is_decided(console, x, y, result):
    game = calm_sea(console)
    game.dodges, game.crab.health = 299, 1
    add_junk(console)
    add_junk(console)
    for junk, spot in zip(game.junk, ((x, y), (64, 54), (20, 61)), strict=True):
        place(junk, *spot)
    console.step(80)
    assert (game.dodges, game.crab.health) == result


def test_the_laser_flies_straight_up_and_off_the_top(console):
    game = calm_sea(console)
    console.press(KEY1)
    laser = game.laser
    tip = laser.tip
    console.press(RIGHT, 4)
    assert laser.tip < tip
    assert console.screen.ink(64, laser.tip + 2)
    console.step(10)
    assert not game.laser


def test_the_laser_and_one_piece_of_junk_cancel_and_it_is_no_dodge(console):
    game = calm_sea(console)
    shot, spared = game.junk[0], add_junk(console)
    place(shot, 66, 32, speed=0)
    place(spared, 64, 31, speed=0)
    console.press(KEY1)
    console.step_until(lambda: not game.laser)
    assert (shot.y, spared.y, game.dodges, game.crab.health) == (11, 31, 0, 10)


def test_the_laser_passes_junk_that_is_to_one_side(console):
    junk = calm_sea(console).junk[0]
    place(junk, 71, 30, speed=0)
    console.press(KEY1)
    console.step(20)
    assert junk.y == 30


def test_the_laser_takes_time_to_reload(console):
    game = calm_sea(console)
    fired = []
    for _ in range(3):
        console.press(KEY1)
        fired.append(bool(game.laser))
        console.step(25)
    assert fired == [True, False, True]


@pytest.mark.parametrize("button", [0, KEY1], ids=["hit", "shot"])
def test_smashed_junk_is_seen_and_heard(console, button):
    game = calm_sea(console)
    console.module("pillbox.sound").music_muted = True
    console.step(hold=button)
    console.sounds.clear()
    drop(console, 64, y=30)
    console.step()
    assert console.sounds
    [burst] = game.effects.playing
    assert any(abs(x - burst.x) < 8 for x, _ in console.find("..#####..\n#########"))


def test_nothing_sinks_until_the_tip_has_gone(console):
    junk = bot.start(console).junk[0]
    console.step(90)
    assert console.shows_text("Dodge the junk") and junk.y == 11
    console.step(20)
    assert not console.shows_text("Dodge the junk") and junk.y > 11
