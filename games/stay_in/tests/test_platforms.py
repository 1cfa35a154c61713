"""Platforms, and the promise that one is always within reach."""

from itertools import product

import pytest

from pillbox_tools.testing import LEFT, RIGHT

from .stage import add_platform, alone, begin, watch

pytestmark = pytest.mark.pillbox(draw=False)
SPEEDS = range(21)
REACTION = 15  # frames


def arrivals(console, count):
    """The next platforms, each with its coin, as they enter."""
    ladders, seen = console.scene.ladders, []
    last = ladders.platforms[-1]
    for _ in watch(console, 100 * count):
        if ladders.platforms[-1] is not last:
            last = ladders.platforms[-1]
            assert last.y > 74.5  # with its coin out of sight
            seen.append((last, ladders.coins[-1]))
            if len(seen) == count:
                return seen
    raise AssertionError("Platforms stopped coming.")


def test_all_rise_at_one_speed(console):
    platforms = begin(console).ladders.platforms[:2]
    platforms[0].slide = 16
    before = [platform.y for platform in platforms]
    console.step(60)
    assert [platform.y + 9 for platform in platforms] == pytest.approx(before)


def test_platforms_and_coins_are_forgotten_once_they_have_left_the_top(console):
    ladders = begin(console, speed=20).ladders
    seen = arrivals(console, 20)
    for platform, coin in seen:
        assert (platform in ladders.platforms) == (platform.y > -8)
        assert (coin in ladders.coins) == (coin.y > -9)
    assert len(ladders.platforms) < 8


def test_more_are_conveyors_as_that_factor_rises(console):
    game = begin(console, speed=20)
    slides = {}
    for level in (0, 1, 10, 20):
        game.conveyors.level = level
        slides[level] = [platform.slide for platform, _ in arrivals(console, 50) if platform.slide]
    assert 0 == len(slides[0]) < len(slides[1]) < len(slides[10]) < len(slides[20])
    assert min(slides[20]) < 0 < max(slides[20])
    assert len({abs(slide) for slide in slides[20]}) > 20


def test_coins_come_on_and_between_platforms(console):
    begin(console, speed=20)
    offsets = [abs(coin.x - platform.x) for platform, coin in arrivals(console, 40)]
    assert min(offsets) < 14
    assert max(offsets) > 18


class Climber:
    """Only ever walks off an end, and steers for the platform below. It needs no jump."""

    def __init__(self, hero, ladders):
        self.hero, self.ladders = hero, ladders
        self.floor = self.below = None

    def direction(self):
        hero = self.hero
        if hero.floor and hero.floor is not self.floor:
            self.floor, self.below, self.waited = hero.floor, None, 0
        if not self.below:
            lower = [p for p in self.ladders.platforms if self.floor.y < p.y < 62]
            if lower[1:]:
                self.waited += 1
                self.below = lower[1] if self.waited > REACTION else None
            return towards(hero.x, self.floor.x)
        if not hero.floor:
            return towards(hero.x, self.below.x)
        return towards(self.floor.x, self.below.x) or towards(self.floor.x, 64) or 1


def towards(x, target):
    return 0 if abs(target - x) < 2 else 1 if target > x else -1


def test_there_is_always_a_platform_within_reach(console):
    """The game's own platforms and hero, without the frame loop, so that many seeds are quick."""
    for speed in SPEEDS:
        dt, landings = begin(console, speed).dt(), 0
        platforms, Hero = console.module("platforms"), console.module("hero").Hero
        for seed in range(10):
            platforms.random.seed(100 * speed + seed)
            ladders = platforms.Ladders()
            hero = Hero(ladders.platforms[seed % 2])  # on each ladder in turn
            climber = Climber(hero, ladders)
            for _ in range(round(30 / dt)):
                flying = not hero.floor
                direction = climber.direction()
                ladders.update(dt, conveyor_percent=85)
                hero.update(dt, direction, ladders.platforms)
                assert not hero.way_out(), (speed, seed)
                landings += flying and hero.floor is not None
        assert landings >= 10 * 8


def test_the_worst_steps_that_the_tuning_allows_can_be_made(console):
    """From the wrong end of the fastest conveyor, setting off only once the next is in view."""
    tuning = console.module("tuning")
    Platform, Hero = console.module("platforms").Platform, console.module("hero").Hero
    shifts = 0, *range(tuning.SHIFT[0], tuning.SHIFT[1] + 1)
    for speed in SPEEDS:
        dt = begin(console, speed).dt()
        for shift, gap in product(shifts, tuning.GAP):
            lower = Platform(tuning.LEFTMOST + shift, 62 - tuning.RISE * dt * REACTION)
            upper = Platform(tuning.LEFTMOST, lower.y - 2 * gap, slide=-tuning.CONVEYOR_SPEED[1])
            hero = Hero(upper)
            hero.x -= 14
            while hero.floor is not lower:
                upper.rise(tuning.RISE * dt)
                lower.rise(tuning.RISE * dt)
                hero.update(dt, 1 if hero.floor else towards(hero.x, lower.x), [upper, lower])
                assert not hero.way_out(), (speed, shift, gap)


@pytest.mark.parametrize("speed", [0, 10, 20])
def test_the_way_down_can_be_walked_with_the_buttons(console, speed):
    game = begin(console)
    climber = Climber(game.hero, game.ladders)
    for _ in range(1500):
        for factor, level in zip(game.factors, (speed, 20, 0, 0, 0), strict=True):
            factor.level = level  # whatever coins have done to it
        console.step(hold=(0, RIGHT, LEFT)[climber.direction()])
    assert not game.cause


def test_the_fastest_fall_does_not_pass_through_a_platform(console):
    hero = alone(console, y=12, speed=20).hero
    below = add_platform(console, 92, 75)
    console.hold(RIGHT)
    console.step_until(lambda: hero.x > 90)
    console.release()
    console.step_until(lambda: hero.floor is below, 60)
