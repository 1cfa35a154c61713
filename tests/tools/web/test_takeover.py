"""One game in two tabs: the later one takes it over."""

import itertools
from functools import cache

import pytest

from pillbox_emulator import saves
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox_tools.rom import load_game
from pillbox_tools.testing.playtest import Playtest
from tests.support.browser import answer, question, replay, stored, taps, wait_until
from tests.support.consoles import source_rom
from tests.tools.web.tabs import play

TAKE_BACK = "Play here instead"
KEEPER = """
from pillbox import buttons, save
count = save.load(0)
def update():
    global count
    count += buttons.pressed(buttons.UP)
    if buttons.pressed(buttons.KEY1): print("stored", save.store(count))
def draw(): pass
def keep(): save.store(count)
"""


@cache
def opening(game, score=1):
    """The input from power-on to a game with progress that it has not yet saved."""
    if game == "scare_the_crow":
        return taps(KEY1, KEY1, KEY1, frames=10) + taps(RIGHT, KEY1, DOWN, frames=60)
    field = {"breakout": "cleared", "doggo": "score"}[game]
    moves = itertools.cycle([0, KEY1, *[LEFT] * 50, 0, KEY1, *[RIGHT] * 50])
    played = []
    with Playtest(load_game(game), seed=1, core="host") as console:
        for held in itertools.islice(moves, 5000):
            console.step(hold=held)
            played.append(held)
            if getattr(console.scene, field, 0) >= score:
                return played
    raise AssertionError(f"{game} never reached {score}.")


def started(page):
    wait_until(page, "window.pillbox")
    return page


def assert_handed_over_and_back(game, rom, open_page):
    def saved(page):
        data = stored(page, rom)
        return saves.contents(data) if data else {}

    first = started(open_page())
    play(first, opening(game))
    unkept = saved(first)
    second = started(open_page())
    kept = saved(second)
    assert kept != unkept
    assert kept["run"] if game == "scare_the_crow" else kept["best"] > 0

    if game == "breakout":  # a record that the first tab has not seen
        play(second, opening(game, kept["best"] + 2))
        kept["best"] += 2

    first.bring_to_front()
    assert "another tab" in question(first)[0]
    answer(first, TAKE_BACK)
    assert question(second)[1:] == [TAKE_BACK]
    assert saved(first) == kept
    if game == "scare_the_crow":  # after the other's mere look, it still saves
        play(first, taps(KEY1, KEY1, frames=10) + taps(LEFT, KEY1, KEY2, frames=60))
        assert saved(first)["run"]["guesses"] == kept["run"]["guesses"] + 1
    first.close()
    second.close()


def test_a_real_game_in_chromium(open_tab, publish):
    rom = load_game("breakout")
    url = publish(rom)
    assert_handed_over_and_back("breakout", rom, lambda: open_tab(url, plays=False).page)


@pytest.mark.parametrize(("game", "kind"), [("doggo", "window"), ("scare_the_crow", "tab")])
def test_a_real_game_in_firefox(fox, publish, game, kind):
    rom = load_game(game)
    url = publish(rom)
    assert_handed_over_and_back(game, rom, lambda: fox.open(url, kind))


def test_a_tab_in_the_background_takes_nothing_until_it_is_shown(fox, publish):
    rom = source_rom("keeper.rom", KEEPER)
    url = publish(rom)
    first = started(fox.open(url))
    second = fox.open(url, in_front=False)
    wait_until(second, "!document.getElementById('saves').hidden")  # it has loaded
    play(first, taps(UP, KEY1, UP))
    assert saves.contents(stored(first, rom)) == 1
    second.bring_to_front()
    assert saves.contents(stored(started(second), rom)) == 2


def test_a_tab_that_hears_nothing_is_passed_over_and_overwrites_nothing(open_tab, publish):
    rom = source_rom("keeper.rom", KEEPER)
    url = publish(rom)
    deaf = """if (location.hash) {
        addEventListener("storage", (event) => window.hears || event.stopImmediatePropagation());
        setInterval = () => {};
    }"""
    old = open_tab(f"{url}#deaf", deaf)
    replay(old.page, taps(UP, KEY1))
    new = open_tab(url)
    replay(new.page, taps(UP, UP, UP, KEY1))
    wait_until(old.page, f"Object.values(localStorage).includes('{stored(new.page, rom).hex()}')")
    replay(old.page, taps(UP, KEY1))
    old.page.evaluate("window.hears = true; dispatchEvent(new StorageEvent('storage'))")
    assert question(old.page)[1:] == [TAKE_BACK]
    assert old.said("stored") == ["True", "False"]
    assert saves.contents(stored(old.page, rom)) == 4
