"""Leaving, reloading and two tabs, in Chromium."""

import random

import pytest

from pillbox._savedata import decode
from pillbox_emulator import saves
from pillbox_emulator.console import MENU, Console
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.web.export import game_page
from tests.support.browser import page_shows, replay, wait_until
from tests.support.consoles import quit_game

RUNS = """
    from pillbox import buttons, saved
    def update():
        if buttons.pressed(buttons.KEY1): print("run", saved.put(run=saved.get("run", 0) + 1))
        if buttons.pressed(buttons.LEFT): print("best", saved.record(10))
        if buttons.pressed(buttons.RIGHT): print("best", saved.record(900))
    def draw(): pass
"""


def taps(*buttons, frames=1):
    return [held for button in buttons for held in [0] * frames + [button]] + [0]


def stored(page, name):
    return bytes.fromhex(page.evaluate("name => localStorage['pillbox/1/' + name] ?? ''", name))


@pytest.fixture
def publish(tmp_path):
    def publish(rom):
        (tmp_path / "game.html").write_text(game_page(rom), encoding="utf-8")
        return (tmp_path / "game.html").as_uri(), read_manifest(rom.data)["save"]

    return publish


def guesses():
    moves = random.Random(2).choices([LEFT, RIGHT, UP, DOWN], k=4)
    return taps(KEY1, KEY1, frames=40) + taps(*(b for m in moves for b in (m, KEY1)), frames=12)


@pytest.mark.parametrize(
    ("game", "played", "leave"),
    [
        ("dodge", [*taps(KEY1), *[0] * 400, *taps(KEY2)], "close"),
        ("scare_the_crow", guesses(), "reload"),
    ],
    ids=["dodge", "scare_the_crow"],
)
def test_leaving_keeps_what_quit_keeps(open_tab, publish, game, played, leave):
    rom = load_game(game)
    url, name = publish(rom)
    with Console(rom, seed=1) as console:
        for held in played:
            console.step(held)
        before = saves.read_save(console.card, name)
        quit_game(console)
        wanted = saves.read_save(console.card, name)
    assert wanted and (game != "dodge" or wanted != before)

    tab = open_tab(url)
    onlooker = tab.page.context.new_page()
    onlooker.goto(url.rpartition("/")[0])
    replay(tab.page, played, seed=1)
    getattr(tab.page, leave)()
    wait_until(onlooker, f"localStorage['pillbox/1/{name}']")
    assert decode(stored(onlooker, name)) == wanted


def test_an_old_tab_replaces_no_run_record_or_volume(open_tab, publish, make_project):
    url, name = publish(load_game(make_project(RUNS)))
    old = open_tab(url)
    new = open_tab(url, beside=old)
    replay(new.page, taps(KEY1, KEY1, LEFT, MENU, DOWN, DOWN, LEFT, LEFT))
    new.page.reload()  # with the menu open
    wait_until(old.page, "localStorage['pillbox/1/settings']")
    volume = stored(old.page, "settings")[1] & 31
    assert volume == 1 ^ 3  # a setting is kept as its difference from the default

    replay(old.page, taps(KEY1, RIGHT))
    assert page_shows(old.page, "Another tab has saved")
    replay(old.page, taps(MENU, UP, UP, LEFT, KEY2))
    assert decode(stored(old.page, name))["run"] == 2
    assert stored(old.page, "settings")[1:3] == (volume | (1 ^ 2) << 10).to_bytes(2, "little")


def test_an_old_tab_may_beat_a_newer_ones_record(open_tab, publish, make_project):
    url, name = publish(load_game(make_project(RUNS)))
    old = open_tab(url)
    replay(open_tab(url, beside=old).page, taps(KEY1, LEFT))
    wait_until(old.page, f"localStorage['pillbox/1/{name}']?.includes('{b'best'.hex()}')")
    replay(old.page, taps(RIGHT))
    assert decode(stored(old.page, name)) == {"run": 1, "best": 900}
