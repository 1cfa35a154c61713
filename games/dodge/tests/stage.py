"""Sets up a game of Dodge for a test."""

from . import bot


def calm_sea(console):
    """A game past its tip, with the crab at x = 64, no bubble to come, and the junk held still."""
    game = bot.start(console)
    drawing, console.draw = console.draw, False
    console.step(console.module("tuning").TIP_FRAMES - 1)
    console.draw = drawing
    console.step()
    game.next_bubble.stop()
    place(game.junk[0], 10, 11, speed=0)
    return game


def place(junk, x, y, speed=1):
    junk.x, junk.y, junk.speed = x, y, speed


def drop(console, x, y=50):
    """Let the first junk sink from there until it is back at the top, and hold it there."""
    junk = console.scene.junk[0]
    place(junk, x, y)
    console.step_until(lambda: junk.y < y, limit=200)
    junk.speed = 0


def add_junk(console):
    junk = console.module("things").Junk()
    console.scene.junk.append(junk)
    return junk


def sink_bubble(console, power, x):
    """Let a bubble sink from just above the crab's height until it is gone. None follows it."""
    game = console.scene
    game.bubble = bubble = console.module("things").Bubble()
    bubble.power, bubble.x, bubble.y = power, x, 50
    console.step_until(lambda: game.bubble is None, limit=60)
    game.next_bubble.stop()


def catch(console, power):
    sink_bubble(console, power, console.scene.crab.x)


def end(console, dodges, won=False):
    """Run on to the end screen's first frame."""
    game = console.scene
    game.dodges, game.crab.health = dodges - won, 1
    drop(console, 10 if won else game.crab.x)
    assert game.last_look.left
    game.last_look.start(1)
    console.step_until(lambda: console.scene_name == "Ending", limit=5)
    console.step()
