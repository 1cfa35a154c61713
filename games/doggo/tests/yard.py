"""Sets up a game of Doggo for a test."""

from games.doggo.tests import bot
from pillbox_tools.testing import KEY1

LEVEL_FRAMES = 15 * 60


def empty_yard(console, breed=0):
    """A game in which only what the test drops will fall."""
    game = bot.start(console, breed)
    game.sky.waited = [-1_000_000] * len(game.sky.waited)
    game.hud.tip_left = 0
    return game


def drop(game, kind, x, y=0, speed=30):
    thing = next(thing for thing in game.sky.things if not thing.falling)
    thing.drop(kind, x, speed)
    thing.y, thing.fine_y = y, y * 1000
    return thing


def see_out(console, thing):
    """Run until the thing is gone, or has ended the game."""
    game = console.scene
    console.step_until(lambda: not thing.falling or console.scene is not game)
    console.step()


def lose(console, score):
    """Let a bomb land, and wait until name entry listens."""
    console.scene.score = score
    drop(console.scene, bot.BOMB, 10, y=55)
    console.step_until(lambda: console.scene_name == "Naming")
    console.step(40)


def end_with(console, score):
    lose(console, score)
    console.press(KEY1)
