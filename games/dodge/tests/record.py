"""Makes the replays and scenes.py again: `python -m games.dodge.tests.record`."""

from pillbox_tools.testing import Playtest
from tests.games.recording import HARDEST_FRAMES, LOOK_FRAMES, first_success, keep, write_scenes

from . import bot

DEMO_FRAMES = 540
DEMO_JUNK = 6


def record_hardest(seed):
    """None, unless the bot wins."""
    with Playtest("dodge", seed=seed, draw=False) as console:
        bot.start(console)
        bot.play(console, bot.EXPERT)
        if not console.scene.won:
            return None
        last = console.frame - console.module("tuning").LAST_LOOK_FRAMES
        console.step(LOOK_FRAMES)
        keep(console, "hardest")
        return range(last - HARDEST_FRAMES, last)


def record_demo(seed):
    """None, unless the stretch shows a shield."""
    with Playtest("dodge", seed=seed, draw=False) as console:
        game = bot.start(console, LOOK_FRAMES)

        def bubble_is_low():
            return game.bubble and game.bubble.y > 20

        bot.play(console, bot.EXPERT, lambda: len(game.junk) >= DEMO_JUNK and bubble_is_low())
        stretch = range(console.frame, console.frame + DEMO_FRAMES)
        if not game.bubble or game.bubble.power != bot.SHIELD:
            return None
        bot.play(console, bot.EXPERT, lambda: game.power == bot.SHIELD)
        if console.frame not in stretch[: DEMO_FRAMES // 2]:
            return None
        bot.play(console, bot.EXPERT, lambda: console.frame == stretch.stop)
        keep(console, "demo")
        return range(LOOK_FRAMES), stretch


if __name__ == "__main__":
    write_scenes("dodge", first_success(record_hardest), first_success(record_demo))
