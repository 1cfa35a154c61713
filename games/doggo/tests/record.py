"""Makes the replays and scenes.py again: `python -m games.doggo.tests.record`."""

from pillbox_tools.testing import Playtest
from tests.games.recording import HARDEST_FRAMES, LOOK_FRAMES, first_success, keep, write_scenes

from . import bot

DEMO_FRAMES = 480
DEMO_LEVEL = 6


def play_into(console, level, frames):
    """The first frames of that level, or None if the bot loses before they are over."""
    game = console.scene
    bot.play(console, bot.EXPERT, (level - 1) * console.module("tuning").LEVEL_FRAMES + frames)
    return range(console.frame - frames, console.frame) if console.scene is game else None


def record_hardest(seed):
    with Playtest("doggo", seed=seed, draw=False) as console:
        bot.start(console, breed=1, pause=2)
        tuning = console.module("tuning")
        for button in tuning.SPIDER_CODE:  # a costume is one more sprite to draw
            console.press(button)
        if stretch := play_into(console, len(tuning.LEVELS), HARDEST_FRAMES):
            bot.finish(console)
            console.step(LOOK_FRAMES)
            keep(console, "hardest")
        return stretch


def record_demo(seed):
    with Playtest("doggo", seed=seed, draw=False) as console:
        bot.start(console, pause=LOOK_FRAMES)
        choice = range(console.frame - LOOK_FRAMES - 2, console.frame - 2)
        if stretch := play_into(console, DEMO_LEVEL, DEMO_FRAMES):
            keep(console, "demo")
            return range(1, LOOK_FRAMES + 1), choice, stretch
        return None


if __name__ == "__main__":
    write_scenes("doggo", first_success(record_hardest), first_success(record_demo))
