"""Sets up a game of Dodge for a test."""

from games.dodge.tests import bot

FINE = 256
NEVER = 1_000_000


def calm_sea(console):
    """A game past its tip, with the crab at x = 64, no bubble to come, and the junk held still."""
    game = bot.start(console)
    console.step(console.module("tuning").TIP_FRAMES)
    game.bubble.wait.start(NEVER)
    place(game.junk[0], 10, 11, speed=0)
    return game


def place(junk, x, y, speed=FINE):
    junk.x, junk.y, junk.fine_y, junk.speed = x, y, y * FINE, speed


def drop(console, x, y=50):
    """Let the first junk sink from there until it is back at the top, and hold it there."""
    junk = console.scene.junk[0]
    place(junk, x, y)
    console.step_until(lambda: junk.y < y, limit=200)
    junk.speed = 0


def catch(console, kind):
    game = console.scene
    bubble = game.bubble
    bubble.wait.stop()
    bubble.kind, bubble.x, bubble.fine_y = kind, game.crab.x, 50 * FINE
    console.step_until(lambda: bubble.wait.left, limit=30)
    bubble.wait.start(NEVER)


def end(console, dodges, won=False):
    """Run on to the end screen's first frame."""
    game = console.scene
    game.dodges, game.crab.health = dodges - won, 1
    drop(console, 10 if won else game.crab.x)
    console.step_until(lambda: console.scene_name == "Ending", limit=100)
    console.step()
