"""Writes the replays again: python -m games.scare_the_crow.tests.record"""

from pillbox_tools.testing import Playtest
from tests.games.recording import keep

from .bot import CHARM, HELLOWEEN, HINT, NORMAL, POTION, Bot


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


if __name__ == "__main__":
    for script in (hardest, demo):
        with Playtest("scare_the_crow", draw=False) as console:
            script(Bot(console))
            keep(console, script.__name__)
