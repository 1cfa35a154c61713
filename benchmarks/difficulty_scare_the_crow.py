"""How long the bots last in Scare the Crow, and what they score."""

from collections.abc import Iterator
from statistics import median

from benchmarks.report import Row
from pillbox_tools.testing import Playtest
from tests.games.scare_the_crow.bot import EXPERT, HELLOWEEN, NEWCOMER, NORMAL, Bot, Skill

SEEDS = range(1, 21)
MOST_WORDS = 30  # an expert may go on for very long


def play(skill: Skill, difficulty: int, seed: int) -> tuple[float, int, int]:
    """Seconds, words solved and score."""
    with Playtest("scare_the_crow", seed=seed, draw=False) as console:
        bot = Bot(console, skill, seed)
        bot.start(difficulty)
        start, run = console.frame, console.scene.run
        bot.play(MOST_WORDS)
        return (console.frame - start) / 60, run.solved, run.score


def rows() -> Iterator[Row]:
    for who, skill, difficulty in (
        ("newcomer on Normal", NEWCOMER, NORMAL),
        (f"expert on Normal (stopped at {MOST_WORDS} words)", EXPERT, NORMAL),
        ("newcomer on Helloween", NEWCOMER, HELLOWEEN),
        ("expert on Helloween", EXPERT, HELLOWEEN),
    ):
        games = [play(skill, difficulty, seed) for seed in SEEDS]
        seconds, words, score = (median(column) for column in zip(*games, strict=True))
        what = f"Scare the Crow: {who}, median of {len(SEEDS)} games"
        measured = f"{seconds:.0f} s, {words:g} words, {score:.0f} points"
        if (skill, difficulty) == (NEWCOMER, NORMAL):
            yield Row(what, measured, "about a minute (40 to 90 s)", 40 <= seconds <= 90)
        else:
            yield Row(what, measured)
