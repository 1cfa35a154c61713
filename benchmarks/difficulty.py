"""How long each game's bot lasts, and what it scores, as a newcomer and as an expert."""

from collections.abc import Callable, Iterator
from statistics import median
from typing import NamedTuple

from benchmarks.report import Row
from games.breakout.tests import bot as breakout
from games.dodge.tests import bot as dodge
from games.doggo.tests import bot as doggo
from games.scare_the_crow.tests import bot as crow
from games.stay_in.tests import bot as stay_in
from pillbox_tools.testing import Playtest

NEWCOMER_GAMES = 51  # their lengths vary so much that a median of fewer is mostly luck
EXPERT_GAMES = 11
SHORTEST, LONGEST = 45, 80  # seconds that count as about a minute
MOST_WORDS = 30  # an expert could scare crows for very long


class Outcome(NamedTuple):
    score: int
    won: bool = False


def play_breakout(console: Playtest, expert: bool) -> Outcome:
    bot = breakout.Bot(console, breakout.EXPERT if expert else breakout.NEWCOMER, console.seed)
    bot.start().play()
    return Outcome(bot.game.cleared, bot.game.lives > 0)


def play_dodge(console: Playtest, expert: bool) -> Outcome:
    game = dodge.start(console)
    dodge.play(console, dodge.EXPERT if expert else dodge.NEWCOMER)
    return Outcome(game.dodges, console.scene.won)


def play_doggo(console: Playtest, expert: bool) -> Outcome:
    game = doggo.start(console)
    doggo.play(console, doggo.EXPERT if expert else doggo.NEWCOMER)
    return Outcome(game.score)


def play_scare_the_crow(console: Playtest, expert: bool) -> Outcome:
    bot = crow.Bot(console, crow.EXPERT if expert else crow.NEWCOMER, console.seed)
    bot.start(crow.NORMAL)
    run = console.scene.run
    bot.play(MOST_WORDS)
    return Outcome(run.score)


def play_stay_in(console: Playtest, expert: bool) -> Outcome:
    bot = stay_in.start(console, stay_in.EXPERT if expert else stay_in.NEWCOMER, console.seed)
    return Outcome(bot.play().game.score)


PLAYERS: dict[str, Callable[[Playtest, bool], Outcome]] = {
    "breakout": play_breakout,
    "dodge": play_dodge,
    "doggo": play_doggo,
    "scare_the_crow": play_scare_the_crow,
    "stay_in": play_stay_in,
}


def rows() -> Iterator[Row]:
    for game in PLAYERS:
        yield from game_rows(game)


def game_rows(game: str) -> Iterator[Row]:
    seconds, first_score, _ = _medians(game, NEWCOMER_GAMES, expert=False)
    yield Row(
        f"{game}: newcomer, median of {NEWCOMER_GAMES} games",
        f"{seconds:.0f} s, score {first_score:g}",
        f"{SHORTEST} to {LONGEST} s",
        SHORTEST <= seconds <= LONGEST,
    )
    seconds, score, wins = _medians(game, EXPERT_GAMES, expert=True)
    what = f"{game}: expert, median of {EXPERT_GAMES} games"
    measured = f"{seconds:.0f} s, score {score:g}" + (f", {wins} won" if wins else "")
    if game == "dodge":  # whose score stops at the win
        yield Row(what, measured, "wins most", wins > EXPERT_GAMES / 2)
    else:
        yield Row(what, measured, "twice the newcomer's score", score >= 2 * first_score)


def _medians(game: str, games: int, expert: bool) -> tuple[float, float, int]:
    """The seconds from power-on, the score, and the number of wins."""
    seconds, outcomes = [], []
    for seed in range(1, games + 1):
        with Playtest(game, seed=seed, draw=False) as console:
            outcomes.append(PLAYERS[game](console, expert))
            seconds.append(console.frame / 60)
    wins = sum(outcome.won for outcome in outcomes)
    return median(seconds), median(outcome.score for outcome in outcomes), wins
