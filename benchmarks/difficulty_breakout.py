"""How long Breakout's bot lasts, and how many blocks it clears, as a newcomer and as an expert."""

from collections.abc import Iterator
from statistics import median

from pillbox_tools.testing import Playtest
from tests.games.breakout.bot import EXPERT, NEWCOMER, Bot, Skill

from .report import Row

SEEDS = range(20)


def play(skill: Skill, seed: int) -> tuple[float, int, bool]:
    """The seconds, the blocks cleared, and whether it won."""
    with Playtest("breakout", seed=seed, draw=False) as console:
        bot = Bot(console, skill, seed).start()
        bot.play()
        return console.frame / 60, bot.game.cleared, bot.game.lives > 0


def rows() -> Iterator[Row]:
    what = f"median of {len(SEEDS)} games"
    times, blocks, _ = zip(*(play(NEWCOMER, seed) for seed in SEEDS), strict=True)
    seconds, cleared = median(times), median(blocks)
    measured = f"{seconds:.0f} s, {cleared:g} blocks"
    yield Row(f"Breakout, newcomer bot, {what}", measured, "40 to 90 s", 40 <= seconds <= 90)
    times, blocks, wins = zip(*(play(EXPERT, seed) for seed in SEEDS), strict=True)
    measured = f"{median(times):.0f} s, {median(blocks):g} blocks, {sum(wins)} games won"
    met = median(blocks) >= 2 * cleared
    yield Row(f"Breakout, expert bot, {what}", measured, "twice the newcomer's blocks", met)
