"""Makes the replays and scenes.py again: `python -m tests.games.doggo.record`."""

from itertools import count
from pathlib import Path

from pillbox_tools.testing import Playtest
from tests.games.doggo import bot

HERE = Path(__file__).parent
LOOK_FRAMES = 60  # at each screen before the game
HARDEST_FRAMES = 600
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


def keep(console, name):
    console.replay.rom = None  # it stays good through changes to the art or the SDK
    console.replay.save(HERE / f"{name}.replay")


def main():
    hardest = next(filter(None, map(record_hardest, count(1))))
    demo = next(filter(None, map(record_demo, count(1))))
    (HERE / "scenes.py").write_text(
        '"""Stretches of the replays, in frames. Written by record.py."""\n\n'
        f"HARDEST = {hardest}\nDEMO = {demo}\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
