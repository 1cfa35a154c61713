from itertools import pairwise

import pytest

from pillbox_tools.testing import RIGHT

from .bot import FAST, SHIELD, SLOW
from .stage import calm_sea, catch, drop, place, sink_bubble

NAMES = {SLOW: "Slow", SHIELD: "Shield", FAST: "Fast"}


@pytest.mark.pillbox(draw=False)
def test_bubbles_of_every_kind_drop_at_random_times_and_places(console):
    game = calm_sea(console)
    game.next_bubble.start(1)
    drops = []
    for _ in range(12):
        waited = console.step_until(lambda: game.bubble)
        drops.append((game.bubble.power, game.bubble.x, waited))
        console.step_until(lambda: not game.bubble)
    kinds, places, waits = map(set, zip(*drops, strict=True))
    assert kinds == set(NAMES)
    assert len(places) > 8 and len(waits) > 8


def test_a_missed_bubble_gives_nothing(console):
    game = calm_sea(console)
    sink_bubble(console, FAST, x=20)
    assert (game.power, game.dodges) == (None, 0)


@pytest.mark.parametrize(
    ("kind", "sunk", "walked", "health"),
    [(SLOW, 10, 20, 9), (SHIELD, 20, 20, 10), (FAST, 20, 40, 9)],
)
def test_each_power_does_its_one_thing_until_it_ends(console, kind, sunk, walked, health):
    def try_everything():
        game.crab.x, game.crab.health = 64, 10
        place(game.junk[0], 10, 20)
        console.step(20, hold=RIGHT)
        console.release()
        moves = game.junk[0].y - 20, game.crab.x - 64
        drop(console, game.crab.x)
        return *moves, game.crab.health, game.dodges

    game = calm_sea(console)
    catch(console, kind)
    assert try_everything() == (sunk, walked, health, 0)
    console.step_until(lambda: game.power is None, limit=480)
    assert try_everything() == (20, 20, 9, 0)


def test_the_screen_names_the_newest_power(console):
    calm_sea(console)
    for kind, name in NAMES.items():
        catch(console, kind)
        assert [text for text in NAMES.values() if console.shows_text(text)] == [name]


def test_a_power_drains_its_bar_then_blinks_and_beeps_before_it_ends(console):
    game = calm_sea(console)
    console.module("pillbox.sound").music_muted = True
    catch(console, SHIELD)
    named, domed, bars, beeps = [], [], [], []
    while game.power is not None:
        named.append(console.shows_text("Shield"))
        domed.append(console.screen.ink(64, 47))
        bars.append(console.screen.art(0, 9, 128, 1).count("."))
        console.sounds.clear()
        console.step(10)
        beeps.append(bool(console.sounds))
    assert all(named[:-12]) and set(named[-12:]) == {True, False}
    assert domed[3:] == named[3:]  # once the bubble's burst is out of the way
    assert all(earlier > later for earlier, later in pairwise(bars))
    assert not any(beeps[3:-13]) and sum(beeps[-13:]) >= 5
    assert not console.shows_text("Shield")
