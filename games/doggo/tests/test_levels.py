from collections import defaultdict
from itertools import pairwise

import pytest

from . import bot
from .bot import BEE, BOMB, BONE, CAT, SQUIRREL, STEAK
from .yard import LEVEL_FRAMES, drop, empty_yard

pytestmark = pytest.mark.pillbox(draw=False)

# The frames between two of a kind, and their relative speed.
TABLE = {
    1: {STEAK: (150, 3), SQUIRREL: (200, 2)},
    2: {STEAK: (80, 4), SQUIRREL: (150, 2.5)},
    3: {STEAK: (50, 4.5), SQUIRREL: (60, 3)},
    4: {STEAK: (50, 4.5), SQUIRREL: (60, 3), BOMB: (200, 2)},
}
PIXELS_A_FRAME = 0.14  # at a relative speed of 1


def watch(console, level):
    """For each kind, the frame and measured speed of all that appears during a level."""
    game = bot.start(console)
    game.frames = (level - 1) * LEVEL_FRAMES
    while game.level < level:
        game.level_up()
    seen = defaultdict(list)
    for frame in range(LEVEL_FRAMES - 1):
        console.step()
        for thing in game.things:
            seen[thing.kind].append((frame, thing.y + 5))
        game.things.clear()
    return seen


@pytest.mark.parametrize("level", TABLE)
def test_things_fall_at_the_intervals_and_speeds_of_their_level(console, level):
    seen = watch(console, level)
    assert set(seen) == set(TABLE[level])
    for kind, (interval, speed) in TABLE[level].items():
        frames, speeds = zip(*seen[kind], strict=True)
        assert {later - earlier for earlier, later in pairwise(frames)} == {interval}
        assert speeds == pytest.approx([speed * PIXELS_A_FRAME] * len(speeds))


@pytest.mark.parametrize(
    ("level", "extras"),
    [(5, {BONE}), (6, {BONE, CAT}), (7, {BONE, CAT, BEE}), (30, {BONE, CAT, BEE})],
)
def test_later_levels_add_more_things(console, level, extras):
    assert set(watch(console, level)) == {STEAK, SQUIRREL, BOMB} | extras


def test_the_level_rises_every_fifteen_seconds_and_is_shown_with_the_score(console):
    game = empty_yard(console)
    for level in (2, 3, 4):
        assert console.step_until(lambda level=level: game.level == level) == LEVEL_FRAMES
    game.score = 987
    console.draw = True
    console.step()
    assert console.shows_text("Bark at bombs!")
    assert console.shows_text("987")
    assert console.shows_text("4")


def test_what_reaches_the_ground_is_gone(console):
    game = empty_yard(console)
    game.dog.x = -100  # out of harm's way
    for kind in (STEAK, SQUIRREL, BONE, CAT, BEE):
        drop(console, kind, 50)
    console.step(200)
    assert (game.things, game.pops) == ([], [])
