"""How long Stay In's bot lasts, and what it scores, as a newcomer and as an expert."""

from collections.abc import Iterator
from statistics import median

from pillbox_tools.testing import Playtest
from tests.games.stay_in.bot import EXPERT, NEWCOMER, Skill, start

from .report import Row

SEEDS = range(30)


def medians(skill: Skill) -> tuple[float, float]:
    """The seconds and the score of a game."""
    seconds, scores = [], []
    for seed in SEEDS:
        with Playtest("stay_in", seed=seed, draw=False) as console:
            bot = start(console, skill, seed)
            bot.play()
            seconds.append(bot.frames / 60)
            scores.append(bot.game.score)
    return median(seconds), median(scores)


def rows() -> Iterator[Row]:
    seconds, score = medians(NEWCOMER)
    what = f"median of {len(SEEDS)} games"
    yield Row(
        f"Stay In, newcomer bot, {what}",
        f"{seconds:.0f} s, {score:g} coins",
        "40 to 90 s",
        40 <= seconds <= 90,
    )
    expert_seconds, expert_score = medians(EXPERT)
    yield Row(
        f"Stay In, expert bot, {what}",
        f"{expert_seconds:.0f} s, {expert_score:g} coins",
        "twice the newcomer's coins",
        expert_score >= 2 * score,
    )
