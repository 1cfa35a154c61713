"""In any wall, the ball never passes through anything and never loops for ever."""

import math
import random

import pytest

from .stage import BRICK, CELLS, EMPTY, STEEL, TOUGH, court, fill, send

pytestmark = pytest.mark.pillbox(draw=False)

MINUTE = 3600


def fastest(console):
    tuning = console.module("tuning")
    return tuning.TOP_SPEED + tuning.RALLY_MOST


def slowest(console):
    tuning = console.module("tuning")
    return tuning.FIRST_SPEED * tuning.SLOWING


def cells_under(x, y):
    """Of the corners of a ball at that place. A block is larger than a ball."""
    x, y = int(x) - 2, int(y) - 2
    return {((x + i) // 10, (y + j) // 5) for i in (0, 3) for j in (0, 3)}


def launch(ball, dice, blocks):
    """From a free cell, or from below the wall."""
    free = [cell for cell in CELLS if not blocks.get(cell)]
    column, row = dice.choice([*free, (dice.randrange(10), 8)])
    x, y = 2 + 10 * column + dice.randrange(7), 2 + 5 * row + dice.randrange(2)
    return send(ball, x, y, dice.randint(10, 60), dice.choice((-1, 1)), dice.choice((-1, 1)))


def test_the_ball_never_tunnels(console):
    game = court(console)
    tiles = game.wall.tiles
    bounces = 0
    for seed in range(150):
        dice = random.Random(seed)
        density = dice.uniform(0.1, 0.8)
        kinds = dice.choice(([STEEL], [BRICK, TOUGH, STEEL]))
        blocks = {cell: dice.choice(kinds) for cell in CELLS if dice.random() < density}
        fill(console, blocks)
        ball = launch(game.balls[0], dice, blocks)
        speed = dice.choice((fastest(console), dice.uniform(slowest(console), fastest(console))))
        for _ in range(300):
            x, y, heading = ball.x, ball.y, (ball.dx, ball.dy)
            game.paddle.x = int(x) + dice.randint(-6, 10)
            ball.move(speed, game.wall)
            ball.bounce_off(game.paddle)
            bounces += heading != (ball.dx, ball.dy)
            assert math.dist((x, y), (ball.x, ball.y)) <= speed + 1e-9, seed
            assert 2 <= int(ball.x) <= 98 and 2 <= int(ball.y) <= 55, seed
            # Across and then down: neither the corner of that path nor its end is in a block.
            path = cells_under(ball.x, y) | cells_under(ball.x, ball.y)
            assert all(tiles.get(*cell) == EMPTY for cell in path), seed
    assert bounces > 5000


def test_the_ball_cannot_slip_between_blocks_that_meet_at_a_corner(console):
    game = court(console, {(4, 3): STEEL, (5, 4): STEEL, (4, 5): STEEL, (3, 4): STEEL})
    for angle in range(10, 61):
        ball = send(game.balls[0], 45, 22, angle)
        for _ in range(300):
            ball.move(fastest(console), game.wall)
        assert cells_under(ball.x, ball.y) == {(4, 4)}


def frames_until_lost(game, ball, speed):
    """With the paddle left where it is."""
    for frame in range(5 * MINUTE):
        ball.move(speed, game.wall)
        ball.bounce_off(game.paddle)
        if ball.y >= 64:
            return frame
    return math.inf


def waits(console):
    """How long a ball goes on in each of many walls of steel."""
    game = court(console)
    count_breakable = console.module("wall").count_breakable
    for seed in range(500):
        dice = random.Random(seed)
        density = dice.uniform(0.05, 0.45)
        blocks = {cell: STEEL for cell in CELLS if dice.random() < density}
        fill(console, blocks)
        ball = launch(game.balls[0], dice, blocks)
        # In play a ball comes from below, so it is never in a pocket that has no way in.
        (cell,) = cells_under(ball.x, ball.y)
        game.wall.tiles.set(*cell, BRICK)
        if cell in CELLS and not count_breakable(game.wall.tiles):
            continue
        game.wall.tiles.set(*cell, EMPTY)
        game.paddle.x = dice.randint(12, 92)
        yield frames_until_lost(game, ball, dice.uniform(slowest(console), fastest(console)))


def test_the_ball_never_loops_for_ever(console):
    frames = list(waits(console))
    assert len(frames) > 400 and max(frames) < math.inf


def test_without_the_crooked_bounce_some_of_those_balls_would(console):
    console.module("tuning").STALE_NUDGE = 0
    assert math.inf in waits(console)
