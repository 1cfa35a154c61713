"""Makes the replays again: `python -m games.breakout.tests.record`.

It tries seeds, and keeps the games in which the most is going on.
"""

from pillbox_tools.testing import Playtest
from tests.games.recording import LOOK_FRAMES, keep

from .bot import EXPERT, Bot
from .scenes import DEMO, HARDEST

LAST_LEVEL = 12
DEMO_LEVEL = 7


def bustle(game):
    return len(game.balls) ** 2 + bool(game.capsule) + (game.wide.left > 0) + (game.slow.left > 0)


def play(name, level, seed, scene, to_the_end):
    """How lively that stretch of the game is. It is kept, if it has a name."""
    with Playtest("breakout", seed=seed, save={"reached": level}, draw=False) as console:
        console.step(LOOK_FRAMES)
        bot = Bot(console, EXPERT, seed).start(level)
        bot.play(lambda: console.frame >= scene.start)
        liveliness = 0
        while console.frame < scene.stop:
            console.step(hold=bot.buttons())
            liveliness += bustle(bot.game)
        if to_the_end:
            bot.play()
            console.step(90, hold=0)
            liveliness *= 1 / console.frame if bot.game.lives else 0  # a short win tests quickly
        if name:
            keep(console, name)
        return liveliness


def record(name, level, scene, to_the_end):
    seed = max(range(1, 25), key=lambda seed: play(None, level, seed, scene, to_the_end))
    play(name, level, seed, scene, to_the_end)


if __name__ == "__main__":
    record("hardest", LAST_LEVEL, HARDEST, to_the_end=True)
    record("demo", DEMO_LEVEL, DEMO[-1], to_the_end=False)
