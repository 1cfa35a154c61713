"""How long Doggo's bot lasts, and what it scores, as a newcomer and as an expert."""

from collections.abc import Iterator
from statistics import median

from benchmarks.report import Row
from pillbox_tools.testing import Playtest
from tests.games.doggo import bot

SEEDS = range(1, 22)


def medians(skill: bot.Skill) -> tuple[float, float, float]:
    """Seconds, level and score."""
    games = []
    for seed in SEEDS:
        with Playtest("doggo", seed=seed, draw=False) as console:
            game = bot.start(console)
            bot.play(console, skill)
            games.append((game.frames / 60, game.level, game.score))
    seconds, level, score = map(median, zip(*games, strict=True))
    return seconds, level, score


def rows() -> Iterator[Row]:
    newcomer, expert = medians(bot.NEWCOMER), medians(bot.EXPERT)
    summary = "{:.0f} s, level {}, {} points"
    yield Row(
        f"Doggo: newcomer, median of {len(SEEDS)} games",
        summary.format(*newcomer),
        "45 to 80 s",
        45 <= newcomer[0] <= 80,
    )
    yield Row(
        f"Doggo: expert, median of {len(SEEDS)} games",
        summary.format(*expert),
        "twice the newcomer's points",
        expert[2] >= 2 * newcomer[2],
    )
