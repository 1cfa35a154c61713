"""Makes the replays again: `python -m tests.games.breakout.record`.

It tries seeds, and keeps the games in which the most is going on.
"""

from pathlib import Path

from pillbox_tools.testing import Playtest
from tests.games.breakout.bot import EXPERT, Bot
from tests.games.breakout.scenes import DEMO, HARDEST

HERE = Path(__file__).parent
TITLE_FRAMES = 70
LAST_LEVEL = 12
DEMO_LEVEL = 7


def bustle(game):
    balls = sum(ball.alive for ball in game.balls)
    return balls**2 + game.capsule.falling + (game.wide.left > 0) + (game.slow.left > 0)


def play(level, seed, scene, to_the_end):
    """The replay, and how lively that stretch of it is."""
    with Playtest("breakout", seed=seed, draw=False) as console:
        console.step(TITLE_FRAMES)
        bot = Bot(console, EXPERT, seed).start(level)
        bot.play(lambda: console.frame >= scene.start)
        liveliness = 0
        while console.frame < scene.stop:
            console.step(hold=bot.buttons())
            liveliness += bustle(bot.game)
        if to_the_end:
            bot.play()
            console.step(90, hold=0)
            liveliness *= bot.game.lives > 0
        return liveliness, console.replay


def record(name, level, scene, to_the_end):
    games = (play(level, seed, scene, to_the_end) for seed in range(1, 25))
    _, replay = max(games, key=lambda game: game[0])
    replay.save(HERE / f"{name}.replay")


if __name__ == "__main__":
    record("hardest", LAST_LEVEL, HARDEST, to_the_end=True)
    record("demo", DEMO_LEVEL, DEMO[-1], to_the_end=False)
