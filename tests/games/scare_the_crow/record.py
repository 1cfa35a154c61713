"""Writes the replays again: python -m tests.games.scare_the_crow.record"""

from pathlib import Path

from pillbox_tools.testing import Playtest
from tests.games.scare_the_crow.bot import CHARM, HELLOWEEN, HINT, NORMAL, POTION, Bot


def hardest(bot: Bot) -> None:
    """Helloween against both clocks, with every tool, two words and the fall."""
    bot.start(HELLOWEEN, timers=True)
    for key in ("Z", CHARM, "Q", HINT, POTION):
        bot.choose(key)
        bot.playing()
    bot.play(2)
    bot.lose()
    bot.console.step(90)


def demo(bot: Bot) -> None:
    bot.console.step(60)
    bot.start(NORMAL)
    bot.choose("U")
    bot.play(2)


def main() -> None:
    for script, seed in ((hardest, 1), (demo, 1)):
        with Playtest("scare_the_crow", seed=seed, draw=False) as console:
            script(Bot(console))
            console.replay.save(Path(__file__).with_name(f"{script.__name__}.replay"))
            print(f"{script.__name__}.replay: {console.frame} frames, to {console.scene_name}")


if __name__ == "__main__":
    main()
