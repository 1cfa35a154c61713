"""Puts a game into the situation that a test is about."""

from pillbox_tools.testing import KEY1

EMPTY, BRICK, CRACKED, TOUGH, STEEL = range(5)
WIDE, SLOW, SPLIT = range(3)
CELLS = [(column, row) for row in range(7) for column in range(10)]


def begin(console, level=1):
    console.step()
    console.scene.level = level
    console.press(KEY1)
    return console.scene


def court(console, blocks=(), level=1):
    """A game in play, with no capsules, a brick in the top left corner and these other blocks."""
    game = begin(console, level)
    console.module("tuning").CAPSULE_PERCENT = 0
    game.drought.stop()
    console.press(KEY1)
    fill(console, {(0, 0): BRICK, **dict(blocks)})
    return game


def fill(console, blocks):
    wall = console.scene.wall
    for cell in CELLS:
        wall.tiles.set(*cell, blocks.get(cell, EMPTY))
    wall.left = console.module("wall").count_breakable(wall.tiles)


def send(ball, x, y, angle=10, across=1, down=-1):
    """From its top left corner at that pixel."""
    ball.x, ball.y, ball.stale = x, y, 0
    ball.aim(angle, across, down)
    return ball


def lose_ball(console):
    game = console.scene
    send(game.balls[0], 4, 62, down=1)
    console.step_until(lambda: not game.balls, 10)
    game.news.start(1)
    console.step_until(lambda: game.serving or console.scene_name == "Ending", 5)


def drop_capsule(console, power, x):
    console.scene.capsule = capsule = console.module("things").Capsule(x, 52)
    capsule.power = power


def catch(console, power):
    game = console.scene
    drop_capsule(console, power, game.paddle.x)
    console.step_until(lambda: game.capsule is None, 5)


def keep_in_play(console, frames):
    """Only the last of them is drawn."""
    drawing = console.draw
    for frames_left in reversed(range(frames)):
        console.draw = drawing and not frames_left
        send(console.scene.balls[0], 50, 30)
        console.step()
