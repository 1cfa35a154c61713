"""Bullets, mines, and the enemy with its two deaths."""

from itertools import pairwise

import pytest

from pillbox_tools.testing import KEY1, LEFT, RIGHT, UP

from .stage import BULLETS, ENEMIES, MINES, add_platform, alone, send

pytestmark = pytest.mark.pillbox(draw=False)
SPEEDS = 0, 5, 10, 15, 20
both_sides = pytest.mark.parametrize("side", [-1, 1])


def flight(console, factor):
    """Where a new missile is in each frame of its life."""
    hero = console.scene.hero
    hero.update = lambda *_: None
    hero.y = 0
    hero.x = 1
    missile, path = send(console, factor), []
    while missile in console.scene.missiles:
        path.append((missile.x, missile.y))
        console.step()
    return path


def creeps_then_speeds(places):
    steps = [round(abs(b - a), 6) for a, b in pairwise(places)]
    creep, dash = steps[0], steps[-1]
    assert set(steps) == {creep, dash}
    assert steps == sorted(steps)
    assert steps.count(creep) > 80
    assert dash > 5 * creep
    return dash


def test_a_mine_creeps_in_at_the_bottom_then_speeds_straight_up(console):
    alone(console)
    speeds, columns = set(), set()
    for _ in range(8):
        xs, ys = zip(*flight(console, MINES), strict=True)
        assert ys[0] > 64 and ys[-1] < 0 and len(set(xs)) == 1
        speeds.add(creeps_then_speeds(ys))
        columns.add(xs[0])
    assert len(speeds) > 5 and len(columns) > 5


def test_a_bullet_creeps_in_at_either_side_then_speeds_straight_across(console):
    alone(console)
    speeds, sides = set(), set()
    for _ in range(8):
        xs, ys = zip(*flight(console, BULLETS), strict=True)
        assert min(xs) < 0 and max(xs) > 128 and len(set(ys)) == 1
        speeds.add(creeps_then_speeds(xs))
        sides.add(xs[0] < 0)
    assert len(speeds) > 5 and len(sides) == 2


@pytest.mark.parametrize(("offset", "cause"), [(0, "Hit by a mine"), (9, None)])
def test_a_mine_kills_only_at_a_touch(console, offset, cause):
    game = alone(console, y=60)
    mine = send(console, MINES)
    mine.x = game.hero.x + offset
    console.step_until(lambda: game.cause or not game.missiles)
    assert game.cause == cause


@pytest.mark.parametrize(("y", "cause"), [(34, "Hit by a bullet"), (52, None)])
def test_a_bullet_kills_only_at_a_touch(console, y, cause):
    game = alone(console, y=60, speed=20)
    bullet = send(console, BULLETS)
    bullet.y, bullet.speed = y, console.module("tuning").BULLET_SPEED[1]
    console.step_until(lambda: game.cause or not game.missiles)
    assert game.cause == cause


def duel(console, side, speed=0):
    """The hero stands facing an enemy, with a platform below to drop to."""
    game = alone(console, y=40, speed=speed)
    add_platform(console, 64 - 24 * side, 66)
    enemy = send(console, ENEMIES)
    enemy.x, enemy.dx = 64 + 68 * side, -side
    console.press(RIGHT if side > 0 else LEFT)
    return game, enemy


@pytest.mark.parametrize(("x", "sides"), [(20, {132}), (64, {-4, 132}), (108, {-4})])
def test_an_enemy_enters_from_a_side_but_never_right_beside_the_hero(console, x, sides):
    game = alone(console, x=x)
    seen = set()
    for _ in range(12):
        enemy = send(console, ENEMIES)
        seen.add(round(enemy.x))
        game.enemies.clear()
    assert seen == sides


@both_sides
def test_an_enemy_closes_in_steadily_just_above_through_jumps_and_falls(console, side):
    game, enemy = duel(console, side)
    steps, heights = set(), set()
    for held in [UP] * 50 + [LEFT if side > 0 else RIGHT] * 35 + [0] * 30:
        x = enemy.x
        console.step(hold=held)
        steps.add(round(x - enemy.x, 6))
        heights.add(round(game.hero.y - enemy.y, 6))
    (step,) = steps
    assert 0 < step * side < 0.25
    assert heights == {8}
    assert game.hero.floor is game.ladders.platforms[-1]


@both_sides
@pytest.mark.parametrize("held", [0, UP])
def test_an_enemy_kills_on_reaching_the_heros_x_even_in_a_jump(console, side, held):
    game, enemy = duel(console, side)
    enemy.x = game.hero.x + side * 9
    console.hold(held)
    console.step_until(lambda: game.cause, 30)
    assert game.cause == "Caught by a ghost"
    assert bool(game.hero.floor) != bool(held)


@both_sides
def test_shots_fired_while_standing_miss(console, side):
    for speed in SPEEDS:
        game, enemy = duel(console, side, speed)
        enemy.x = game.hero.x + side * 35
        while not game.cause:
            console.press(KEY1, 3)
        assert game.cause == "Caught by a ghost"


@both_sides
def test_firing_and_then_dropping_sinks_it_into_the_laser(console, side):
    for speed in SPEEDS:
        game, enemy = duel(console, side, speed)
        console.press(KEY1)
        console.hold(LEFT if side > 0 else RIGHT)
        console.step_until(lambda: not console.scene.hero.floor)
        assert enemy in game.enemies
        console.step_until(lambda: not console.scene.enemies, 40)
        assert game.hero.fall > 0 and not game.cause
        assert enemy.y < game.lasers[0].y


@both_sides
@pytest.mark.parametrize("timing", [-0.6, 0, 0.3])
def test_firing_at_the_top_of_a_jump_sinks_it_into_the_laser(console, side, timing):
    fall = timing * console.module("tuning").JUMP
    for speed in SPEEDS:
        game, enemy = duel(console, side, speed)
        console.press(UP)
        console.step_until(lambda: console.scene.hero.fall >= fall)
        console.step(hold=KEY1)
        assert enemy in game.enemies
        console.step_until(lambda: not console.scene.enemies, 50)
        assert not game.cause
        assert game.score == 0


def test_firing_and_then_jumping_misses(console):
    game, enemy = duel(console, 1)
    console.press(KEY1)
    console.press(UP)
    console.step_until(lambda: not game.lasers)
    assert enemy in game.enemies


def test_a_laser_fired_the_other_way_misses(console):
    game, enemy = duel(console, 1)
    console.press(LEFT | UP)
    console.step_until(lambda: game.hero.fall >= 0)
    console.press(KEY1, 60)
    assert enemy in game.enemies


def test_a_missed_shot_does_not_hold_up_the_next(console):
    game, _ = duel(console, 1)
    console.press(KEY1)
    console.press(UP, 20)
    console.press(KEY1)
    console.step_until(lambda: not game.enemies, 30)
    assert game.kills == 1
