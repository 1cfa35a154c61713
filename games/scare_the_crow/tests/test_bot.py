"""The bot, which plays by what the screen shows."""

import sys
from pathlib import Path

import pytest

from .bot import EXPERT, NEWCOMER, Bot

pytestmark = pytest.mark.pillbox(draw=False)


@pytest.mark.parametrize("difficulty", range(4))
def test_the_bot_wins_rounds_at_each_difficulty(console, difficulty):
    bot = Bot(console, EXPERT)
    bot.start(difficulty, timers=True)
    run = console.scene.run
    bot.play(3)
    assert run.solved >= 2


def test_the_bot_never_reads_the_hidden_word(console):
    bot = Bot(console, EXPERT)
    bot.start()
    run = console.scene.run
    readers = set()

    class Watched(type(run)):
        def __getattribute__(self, name):
            if name in ("word", "shuffle", "luck", "__dict__"):
                readers.add(Path(sys._getframe(1).f_code.co_filename).name)
            return super().__getattribute__(name)

    run.__class__ = Watched
    bot.play(2)
    assert "run.py" in readers
    assert "bot.py" not in readers


def test_skill_shows(make_console):
    def solved(skill):
        console = make_console()
        bot = Bot(console, skill)
        bot.start()
        run = console.scene.run
        bot.play(6)
        return run.solved

    assert solved(EXPERT) > solved(NEWCOMER)
