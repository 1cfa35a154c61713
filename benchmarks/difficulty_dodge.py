"""How long Dodge's bot lasts, and how often it wins, as a newcomer and as an expert."""

from collections.abc import Iterator
from statistics import median

from benchmarks.report import Row
from pillbox_tools.testing import Playtest
from tests.games.dodge import bot

SEEDS = range(1, 22)


def results(skill: bot.Skill) -> tuple[float, float, int]:
    """The median seconds and dodges, and the number of wins."""
    seconds, dodges, wins = [], [], 0
    for seed in SEEDS:
        with Playtest("dodge", seed=seed, draw=False) as console:
            game = bot.start(console)
            bot.play(console, skill)
            seconds.append(console.frame / 60)
            dodges.append(game.dodges)
            wins += console.scene.won
    return median(seconds), median(dodges), wins


def rows() -> Iterator[Row]:
    newcomer, expert = results(bot.NEWCOMER), results(bot.EXPERT)
    summary = "{:.0f} s, {} dodges; wins {}"
    yield Row(
        f"Dodge: newcomer, median of {len(SEEDS)} games",
        summary.format(*newcomer),
        "45 to 80 s",
        45 <= newcomer[0] <= 80,
    )
    yield Row(
        f"Dodge: expert, median of {len(SEEDS)} games",
        summary.format(*expert),
        "wins most",
        expert[2] > len(SEEDS) / 2,
    )
