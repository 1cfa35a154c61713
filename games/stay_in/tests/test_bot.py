"""The bot's goals, and that its replays still do what they were made for."""

from pathlib import Path

import pytest

from pillbox_emulator.replay import Replay

from .bot import EXPERT, start
from .scenes import DEMO, HARDEST
from .stage import levels

pytestmark = pytest.mark.pillbox(draw=False)
STALE = "run `python -m games.stay_in.tests.record`"


def test_the_bot_meets_every_hazard_and_kills_an_enemy_both_ways(console):
    def reached():
        floor = bot.game.hero.floor
        on_conveyor = floor and floor.slide
        return on_conveyor and len(bot.met) == 3 and bot.kills["drop"] and bot.kills["jump"]

    for seed in (4, 5, 6):  # like a person, it can lose a game early
        console.restart(seed=seed)
        bot = start(console, EXPERT, seed)
        if not bot.play(until=reached).game.cause:
            break
    assert reached()
    assert set(bot.met) == {"Bullet", "Mine", "Enemy"}


def replay_to(console, name, *stops):
    replay = Replay.load(Path(__file__).with_name(name))
    console.restart(seed=replay.seed)
    for stop in (*stops, replay.length):
        while console.frame < stop:
            console.step(hold=replay.buttons_at(console.frame))
        yield console.scene


def test_the_hardest_replay_has_every_factor_at_the_top(console):
    scenes = replay_to(console, "hardest.replay", HARDEST.start, HARDEST.stop)
    assert levels(next(scenes)) == [20] * 5, STALE
    assert not next(scenes).cause, STALE
    assert next(scenes).beaten, STALE


def test_the_demo_shows_an_enemy_being_shot(console):
    scenes = replay_to(console, "demo.replay", DEMO[-1].start)
    kills = next(scenes).kills
    game = next(scenes)
    assert game.kills > kills and not game.cause, STALE
