"""Leaving a page, and whose save a page takes, in Chromium."""

import random

import pytest

from pillbox_base.errors import PillboxError
from pillbox_emulator import saves
from pillbox_emulator.console import MENU, Console
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.web.export import launcher_page
from tests.support.browser import answer, question, replay, save_key, stored, taps, wait_until
from tests.support.consoles import quit_game, source_rom
from tests.tools.web.tabs import play

COUNTER = """
from pillbox import buttons, save
count = save.load(0)
print("count", count)
def update():
    global count
    if buttons.pressed(buttons.KEY1):
        count += 1
        print("stored", save.store(count))
def draw(): pass
"""


def guesses():
    moves = random.Random(2).choices([LEFT, RIGHT, UP, DOWN], k=4)
    return taps(KEY1, KEY1, frames=40) + taps(*(b for m in moves for b in (m, KEY1)), frames=12)


@pytest.mark.parametrize(
    ("game", "played", "leave"),
    [
        ("dodge", [*taps(KEY1), *[0] * 400, *taps(KEY2)], "close"),
        pytest.param("scare_the_crow", guesses(), "reload", marks=pytest.mark.slow),
    ],
    ids=["dodge", "scare_the_crow"],
)
def test_leaving_keeps_what_quit_keeps(open_tab, onlooker, publish, game, played, leave):
    rom = load_game(game)
    url, name = publish(rom), read_manifest(rom.data)["save"]
    with Console(rom, seed=1) as console:
        for held in played:
            console.step(held)
        before = saves.read_save(console.card, name)
        quit_game(console)
        wanted = saves.read_save(console.card, name)
    assert wanted and (game != "dodge" or wanted != before)

    tab = open_tab(url)
    play(tab.page, played)
    getattr(tab.page, leave)()
    wait_until(onlooker, f"localStorage['{save_key(rom)}']")
    assert saves.contents(stored(onlooker, rom)) == wanted


def test_another_title_is_offered_a_copy_once_and_never_writes_the_original(open_tab, publish):
    titles = ("First", "<b>Cöpy</b> / 🐦", "Renamed")
    first, copy, renamed = (
        publish(source_rom(f"{number}.rom", COUNTER, title=title))
        for number, title in enumerate(titles)
    )
    untitled = "localStorage['pillbox/1/test']"
    # Not in a start-up script: from there Chromium may give a file a storage that no tab shares.
    original = open_tab(first)
    original.page.evaluate(f"{untitled} = '{b'7'.hex()}'")
    original.page.reload()
    original.run_frames()
    original.page.keyboard.press("z")
    assert (original.last("count"), original.last("stored")) == ("7", "True")

    tab = open_tab(copy, plays=False)
    text, *choices = question(tab.page)
    assert titles[1] in text
    assert choices == ["Copy the save of “First”", "Copy an older page's save", "Start afresh"]
    answer(tab.page, "Start afresh")
    tab.page.reload()
    assert tab.last("count") == "0"
    tab.page.keyboard.press("z")
    assert tab.last("stored") == "True"

    tab.page.goto(renamed)
    assert f"Copy the save of “{titles[1]}”" in question(tab.page)
    answer(tab.page, "Copy the save of “First”")
    replay(tab.page, taps(KEY1, KEY1))
    assert tab.said("count")[-1] == "8"

    original.page.keyboard.press("z")  # it has played on all the while
    assert original.last("stored") == "True"
    original.page.reload()
    assert original.last("count") == "9"
    assert original.page.evaluate(untitled) == b"7".hex()


def test_other_games_play_on_and_share_the_settings(open_tab, publish):
    old = open_tab(publish(source_rom("one.rom", COUNTER, save="one")))
    new = open_tab(publish(source_rom("two.rom", COUNTER, save="two")))
    replay(new.page, taps(MENU, DOWN, DOWN, LEFT, LEFT))
    new.page.reload()  # with the menu open
    settings = "localStorage['pillbox/1/settings']"
    wait_until(old.page, settings)
    volume = bytes.fromhex(old.page.evaluate(settings))[1] & 31
    assert volume == 1 ^ 3  # a setting is kept as its difference from the default

    old.page.keyboard.press("z")
    assert old.last("stored") == "True"
    replay(old.page, taps(MENU, UP, UP, LEFT, KEY2))
    levels = bytes.fromhex(old.page.evaluate(settings))[1:3]
    assert levels == (volume | (1 ^ 2) << 10).to_bytes(2, "little")


def test_one_page_refuses_two_games_with_one_save():
    with pytest.raises(PillboxError, match="'a' and 'b' would share a save"):
        launcher_page([source_rom("a.rom"), source_rom("b.rom")])
