"""Sets up a game of Doggo for a test."""

from pillbox_tools.testing import KEY1

from . import bot

LEVEL_FRAMES = 15 * 60


def empty_yard(console, breed=0):
    """A game in which only what the test drops will fall."""
    game = bot.start(console, breed)
    game.drop_things = lambda: None
    game.tip_time.stop()
    return game


def drop(console, kind, x, y=0, speed=3):
    thing = console.module("things").Thing(kind, speed)
    thing.x, thing.y, thing.heading = x, y, 1
    console.scene.things.append(thing)
    return thing


def see_out(console, thing):
    """Run until the thing is gone, or has ended the game."""
    game = console.scene
    console.step_until(lambda: thing not in game.things or console.scene is not game)
    console.step()


def lose(console, score):
    """Let a bomb land, and wait until the screen that follows listens."""
    console.scene.score = score
    drop(console, bot.BOMB, 10, y=55)
    drawing, console.draw = console.draw, False
    console.step_until(lambda: console.scene_name in ("Naming", "End"))
    console.step(39)
    console.draw = drawing
    console.step()


def end_with(console, score):
    lose(console, score)
    console.press(KEY1)
