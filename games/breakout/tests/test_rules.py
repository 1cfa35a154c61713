"""The paddle, the ball, the blocks, the lives and the power-ups."""

import math

import pytest

from pillbox_tools.testing import KEY1, LEFT, RIGHT

from .stage import (
    BRICK,
    CRACKED,
    EMPTY,
    SLOW,
    SPLIT,
    STEEL,
    TOUGH,
    WIDE,
    begin,
    catch,
    court,
    drop_capsule,
    fill,
    keep_in_play,
    lose_ball,
    send,
)

HEART = "#..#..#\n.......\n.......\n#.....#\n##...##\n###.###"


def step_length(console):
    ball = send(console.scene.balls[0], 50, 30)
    console.step()
    return math.dist((ball.x, ball.y), (50, 30))


def test_the_paddle_carries_the_ball_and_stops_at_the_walls(console):
    game = begin(console)
    console.press(RIGHT)
    assert game.paddle.x == 53
    for button, end in ((LEFT, 10), (RIGHT, 94)):
        console.press(button, 60)
        assert game.paddle.x == game.balls[0].x + 2 == end


@pytest.mark.parametrize(("button", "across"), [(LEFT, -1), (RIGHT, 1)])
def test_key_1_serves_the_way_that_the_paddle_is_going(console, button, across):
    game = begin(console)
    console.step(130)
    assert game.serving and console.shows_text("Serve")
    console.press(KEY1 | button)
    assert game.balls[0].dx * across > 0 > game.balls[0].dy


@pytest.mark.parametrize(
    ("x", "y", "across", "turned"),
    [(4, 30, -1, (-1, 1)), (96, 30, 1, (-1, 1)), (50, 4, 1, (1, -1))],
    ids=["left", "right", "top"],
)
def test_the_ball_bounces_off_the_sides_and_the_top(console, x, y, across, turned):
    ball = send(court(console).balls[0], x, y, 45, across)
    expected = ball.dx * turned[0], ball.dy * turned[1]
    console.step(8)
    assert (ball.dx, ball.dy) == expected


def test_where_the_ball_meets_the_paddle_sets_its_angle(console):
    game = court(console)
    angles = []
    for offset in range(-10, 11, 2):
        ball = send(game.balls[0], game.paddle.x - 2 + offset, 52, down=1)
        console.step(2)
        assert ball.dy < 0
        angles.append(round(math.degrees(math.atan2(ball.dx, -ball.dy))))
    assert angles == sorted(set(angles))
    assert (angles[0], angles[5], angles[-1]) == (-60, 10, 60)


@pytest.mark.parametrize(
    ("x", "y", "angle", "across", "down"),
    [(44, 23, 10, 1, -1), (44, 12, 10, 1, 1), (37, 17, 60, 1, 1), (53, 17, 60, -1, 1)],
    ids=["below", "above", "left", "right"],
)
def test_a_brick_breaks_and_turns_the_ball_from_any_side(console, x, y, angle, across, down):
    game = court(console, {(4, 3): BRICK})
    ball = send(game.balls[0], x, y, angle, across, down)
    expected = (-ball.dx, ball.dy) if angle == 60 else (ball.dx, -ball.dy)
    console.step(5)
    assert (ball.dx, ball.dy) == expected
    assert (game.wall.tiles.get(4, 3), game.cleared) == (EMPTY, 1)


def test_a_ball_on_a_joint_breaks_both_bricks(console):
    game = court(console, {(4, 3): BRICK, (5, 3): BRICK})
    send(game.balls[0], 50, 23)
    console.step(5)
    assert game.cleared == 2


@pytest.mark.parametrize(
    ("tile", "stages", "cleared"), [(TOUGH, [CRACKED, EMPTY], 1), (STEEL, [STEEL] * 5, 0)]
)
def test_a_tough_block_takes_two_hits_and_steel_never_breaks(console, tile, stages, cleared):
    game = court(console, {(4, 3): tile})
    for stage in stages:
        ball = send(game.balls[0], 44, 23)
        console.step(5)
        assert ball.dy > 0 and game.wall.tiles.get(4, 3) == stage
    assert game.cleared == cleared


def test_each_kind_of_block_answers_a_hit_with_its_own_sound_and_a_flash(console):
    game = court(console)
    console.module("pillbox.sound").stop()
    pitches = set()
    for tile in (BRICK, TOUGH, STEEL):
        fill(console, {(0, 0): BRICK, (4, 3): tile})
        send(game.balls[0], 44, 23)
        console.step(3)
        pitches.add(console.tone)
        flashing = console.screen.art(40, 15, 14, 6)
        keep_in_play(console, 20)
        assert console.screen.art(40, 15, 14, 6) != flashing
    assert len(pitches - {0}) == 3


def test_a_lost_ball_costs_a_life_and_returns_to_its_starting_place(console):
    game = begin(console)
    start = game.balls[0].x, game.balls[0].y
    console.press(RIGHT, 20)
    console.press(KEY1)
    lose_ball(console)
    [ball] = game.balls
    assert (game.lives, game.serving, (ball.x, ball.y)) == (2, True, start)


def test_lives_and_cleared_blocks_are_on_screen(console):
    game = court(console, {(4, 3): BRICK})
    game.cleared = 136
    send(game.balls[0], 44, 23)
    console.step(5)
    assert console.shows_text("137") and len(console.find(HEART)) == 3
    lose_ball(console)
    assert len(console.find(HEART)) == 2


def test_the_last_brick_leads_to_the_next_level_though_steel_is_left(console):
    game = court(console, {(4, 3): STEEL})
    send(game.balls[0], 4, 8)
    console.step(5)
    assert not game.balls and console.shows_text("Wall down!")
    console.step(101)
    assert (game.level, game.serving, game.lives, game.cleared) == (2, True, 3, 1)
    assert console.shows_text("Level 2") and console.save == {"best": 1, "reached": 2}


def test_the_ball_speeds_up_in_a_rally_and_starts_slow_again(console):
    game = court(console)
    first = step_length(console)
    for _ in range(30):
        send(game.balls[0], game.paddle.x, 52, down=1)
        console.step(2)
    assert 1.2 < step_length(console) / first < 1.4
    lose_ball(console)
    console.press(KEY1)
    assert step_length(console) == first


def test_broken_blocks_drop_capsules_of_every_kind(console):
    game = begin(console)
    console.press(KEY1)
    kinds = []
    for _ in range(100):
        fill(console, {(0, 0): BRICK, (4, 3): BRICK})
        send(game.balls[0], 44, 22)
        console.step(2)
        if game.capsule:
            assert game.capsule.x == 47
            kinds.append(game.capsule.power)
            game.capsule = None
    assert set(kinds) == {WIDE, SLOW, SPLIT} and 10 <= len(kinds) <= 35


def test_a_capsule_comes_to_help_when_nothing_has_broken_for_ten_seconds(console):
    game = court(console)
    game.drought.start()
    keep_in_play(console, 599)
    assert not game.capsule
    keep_in_play(console, 1)
    assert game.capsule


def test_a_missed_capsule_does_nothing(console):
    game = court(console)
    drop_capsule(console, WIDE, x=10)
    keep_in_play(console, 60)
    assert not game.capsule and not game.wide.left


def test_the_wide_paddle_reaches_further_for_a_time(console):
    def saves():
        ball = send(game.balls[0], game.paddle.x + 14, 52, down=1)
        console.step(3)
        return ball.dy < 0

    game = court(console)
    assert not saves()
    send(game.balls[0], 50, 20)
    catch(console, WIDE)
    assert saves()
    keep_in_play(console, 900)
    assert not saves()


def test_the_slow_ball_is_slower_for_a_time_which_the_panel_shows(console):
    def bar():
        return sum(not console.screen.ink(x, 59) for x in range(115, 128))

    court(console)
    usual = step_length(console)
    catch(console, SLOW)
    assert step_length(console) / usual == pytest.approx(0.65, abs=0.02)
    keep_in_play(console, 300)
    assert bar() == 6
    keep_in_play(console, 300)
    assert step_length(console) == usual and bar() == 0


def test_of_several_balls_only_the_last_costs_a_life(console):
    game = court(console)
    catch(console, SPLIT)
    assert len(game.balls) == 3
    assert game.balls[1].dx == -game.balls[2].dx
    for ball in game.balls[:2]:
        send(ball, 4, 62, down=1)
    console.step(5)
    assert (game.lives, len(game.balls)) == (3, 1)
    send(game.balls[0], 4, 62, down=1)
    console.step(5)
    assert game.lives == 2


def test_power_ups_end_with_the_life(console):
    game = court(console)
    catch(console, WIDE)
    catch(console, SLOW)
    lose_ball(console)
    assert (game.paddle.picture.width, game.wide.left, game.slow.left) == (16, 0, 0)
