"""Coins, and the five factors that they raise."""

from itertools import pairwise

import pytest

from pillbox_tools.testing import RIGHT

from .stage import (
    BULLETS,
    ENEMIES,
    MINES,
    add_coin,
    alone,
    begin,
    give_coin,
    hazards,
    levels,
    send,
    watch,
)

pytestmark = pytest.mark.pillbox(draw=False)
NAMES = ("SPEED", "CONVEYORS", "BULLETS", "MINES", "GHOSTS")


def test_walking_into_a_coin_scores_one_and_names_the_factor_raised(console):
    game = alone(console)
    add_coin(console, aside=12)
    console.step(10)
    assert game.score == 0
    console.draw = True
    console.press(RIGHT, 15)
    console.step(20)
    assert game.score == 1
    assert sorted(levels(game)) == [0, 0, 0, 0, 1]
    assert console.shows_text(NAMES[levels(game).index(1)])


def test_each_coin_raises_a_random_factor_until_all_are_at_twenty(console):
    game = alone(console, y=60)
    order = []
    for coins in range(1, 104):
        give_coin(console)
        order.append(game.factors.index(game.raised))
        assert game.score == coins
        assert sum(levels(game)) == min(coins, 100)
    assert levels(game) == [20] * 5
    assert len(set(pairwise(order))) > 20


def test_at_the_start_there_is_no_conveyor_or_hazard(console):
    game = begin(console)
    assert levels(game) == [0] * 5
    for _ in watch(console, 1800):
        for platform in game.ladders.platforms:
            assert not platform.slide
        assert not hazards(game)


def test_speed_makes_everything_faster(console):
    def distances(speed):
        game = alone(console, speed=speed)
        bullet, mine, enemy = (send(console, factor) for factor in (BULLETS, MINES, ENEMIES))

        def places():
            return game.hero.x, game.hero.floor.y, bullet.x, mine.y, enemy.x, game.time

        before = places()
        console.step(5, hold=RIGHT)
        return [abs(a - b) for a, b in zip(before, places(), strict=True)]

    slowest = distances(0)
    assert all(slowest)
    assert distances(1) == pytest.approx([distance * 1.05 for distance in slowest])
    assert distances(20) == pytest.approx([distance * 2 for distance in slowest])


@pytest.mark.parametrize("factor", [BULLETS, MINES, ENEMIES])
def test_each_level_shortens_a_hazards_interval(console, factor):
    game = alone(console, speed=20)
    interval, entries = game.factors[factor], []
    interval.level = 1
    for frame in watch(console, 9000):
        if hazards(game):
            game.missiles, game.enemies = [], []
            entries.append(frame)
            interval.level += 1
        if len(entries) == 21:
            break
    waits = [later - earlier for earlier, later in pairwise(entries)]
    assert len(waits) == 20
    assert all(later < earlier for earlier, later in pairwise(waits))
