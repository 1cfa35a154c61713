"""Platforms, and the promise that one is always within reach."""

import pytest

from games.stay_in.tests.stage import CONVEYORS, PIXEL, SPEED, add_platform, alone, begin, watch
from pillbox_tools.testing import LEFT, RIGHT

pytestmark = pytest.mark.pillbox(draw=False)
SPEEDS = range(21)
REACTION = 15  # frames


def arrivals(console, count):
    """(x, slide, has_coin, coin_x) of the next platforms, as they enter."""
    platforms, seen = console.scene.platforms.all, []
    last = platforms[-1]
    for _ in watch(console, 100 * count):
        if platforms[-1] is not last:
            last = platforms[-1]
            assert last.y > 73.5 * PIXEL  # with its coin out of sight
            seen.append((last.x, last.slide, last.has_coin, last.coin_x))
            if len(seen) == count:
                return seen
    raise AssertionError("Platforms stopped coming.")


def test_all_rise_at_one_speed(console):
    platforms = list(begin(console).platforms.all[-2:])
    platforms[0].slide = 900
    before = [platform.y for platform in platforms]
    console.step(60)
    (risen,) = {y - platform.y for y, platform in zip(before, platforms, strict=True)}
    assert round(risen / PIXEL) == 9


def test_a_platform_has_left_the_top_before_it_is_used_again(console):
    tuning = console.module("tuning")
    assert tuning.ENTRY_Y - tuning.PLATFORMS * tuning.GAP[0] * PIXEL <= -6 * PIXEL


def test_more_are_conveyors_as_that_factor_rises(console):
    game = begin(console, speed=20)
    slides = {}
    for level in (0, 1, 10, 20):
        game.factors.levels[CONVEYORS] = level
        slides[level] = [slide for _, slide, _, _ in arrivals(console, 50) if slide]
    assert 0 == len(slides[0]) < len(slides[1]) < len(slides[10]) < len(slides[20])
    assert min(slides[20]) < 0 < max(slides[20])
    assert len({abs(slide) for slide in slides[20]}) > 20


def test_coins_come_on_and_between_platforms(console):
    begin(console, speed=20)
    offsets = [abs(coin - x) for x, _, has_coin, coin in arrivals(console, 40) if has_coin]
    assert min(offsets) < 14 * PIXEL
    assert max(offsets) > 18 * PIXEL


class Climber:
    """Only ever walks off an end, and steers for the platform below. It needs no jump."""

    def __init__(self, hero, platforms):
        self.hero, self.platforms = hero, platforms
        self.floor = self.below = None

    def direction(self):
        hero = self.hero
        if hero.floor and hero.floor is not self.floor:
            self.floor, self.below, self.waited = hero.floor, None, 0
        if not self.below:
            lower = [p for p in self.platforms if self.floor.y < p.y < 62 * PIXEL]
            if lower[1:]:
                self.waited += 1
                self.below = lower[1] if self.waited > REACTION else None
            return towards(hero.x, self.floor.x)
        if not hero.floor:
            return towards(hero.x, self.below.x)
        return towards(self.floor.x, self.below.x) or towards(self.floor.x, 64 * PIXEL) or 1


def towards(x, target):
    return 0 if abs(target - x) < 2 * PIXEL else 1 if target > x else -1


@pytest.mark.parametrize("speed", SPEEDS)
def test_there_is_always_a_platform_within_reach(console, speed):
    """The game's own platforms and hero, without the frame loop, so that many seeds are quick."""
    game = begin(console, speed)
    pace, landings = game.factors.pace(), 0
    platforms, hero, rise = game.platforms, game.hero, console.module("tuning").RISE * pace
    game.factors.levels[CONVEYORS] = 20
    for seed in range(25):
        console.module("tuning").random.seed(100 * speed + seed)
        platforms.reset()
        hero.reset(platforms.all[-2 - seed % 2])  # on each ladder in turn
        climber = Climber(hero, platforms.all)
        for _ in range(30 * 1200 // pace):
            flying = not hero.floor
            direction = climber.direction()
            platforms.lift(rise)
            platforms.refill()
            hero.update(direction, pace)
            assert not hero.way_out(), f"seed {seed}"
            landings += flying and hero.floor is not None
    assert landings >= 25 * 8


@pytest.mark.parametrize("speed", SPEEDS)
def test_the_worst_steps_that_the_tuning_allows_can_be_made(console, speed):
    """From the wrong end of the fastest conveyor, setting off only once the next is in view."""
    tuning, pace = console.module("tuning"), begin(console, speed).factors.pace()
    Platform, Hero = console.module("platforms").Platform, console.module("hero").Hero
    for shift in (0, *range(tuning.SHIFT[0], tuning.SHIFT[1] + 1)):
        for gap in tuning.GAP:
            upper, lower = Platform(), Platform()
            lower.place(tuning.LEFTMOST + shift * PIXEL, 62 * PIXEL - tuning.RISE * pace * REACTION)
            upper.place(tuning.LEFTMOST, lower.y - 2 * gap * PIXEL)
            upper.slide = -tuning.CONVEYOR_SPEED[1]
            hero = Hero([upper, lower])
            hero.x -= tuning.PLATFORM_HALF_WIDTH
            while hero.floor is not lower:
                upper.y -= tuning.RISE * pace
                lower.y -= tuning.RISE * pace
                hero.update(1 if hero.floor else towards(hero.x, lower.x), pace)
                assert not hero.way_out(), (shift, gap)


@pytest.mark.parametrize("speed", [0, 10, 20])
def test_the_way_down_can_be_walked_with_the_buttons(console, speed):
    game = begin(console)
    climber = Climber(game.hero, game.platforms.all)
    for _ in range(1500):
        game.factors.levels[:] = [0] * 5  # coins must not bring hazards
        game.factors.levels[SPEED], game.factors.levels[CONVEYORS] = speed, 20
        console.step(hold=(0, RIGHT, LEFT)[climber.direction()])
    assert not game.cause


def test_the_fastest_fall_does_not_pass_through_a_platform(console):
    hero = alone(console, y=12, speed=20).hero
    below = add_platform(console, 92, 75)
    console.hold(RIGHT)
    console.step_until(lambda: hero.x > 90 * PIXEL)
    console.release()
    console.step_until(lambda: hero.floor is below, 60)
