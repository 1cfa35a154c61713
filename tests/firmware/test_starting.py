"""What only starts a game is not loaded for it, or is dropped, and comes back when wanted."""

import pytest

from pillbox_emulator.console import MENU
from pillbox_emulator.devices.buttons import KEY1, KEY2, RIGHT, UP
from pillbox_emulator.mailbox import Status
from pillbox_emulator.saves import read_save, save_names
from tests.support.consoles import choose, quit_game, source_rom, tap

TEXT = """
from pillbox import screen
def update(): pass
def draw(): screen.text("Edge", 0, 0)
"""
FULL = """
hoard = [None] * 2000
def update():
    if hoard[0]:
        return
    at = 0
    for size in (20_000, 2000, 200, 40, 0):
        try:
            while True:
                hoard[at] = (None,) * (size // 4) if size else object()
                at += 1
        except MemoryError:
            pass
def draw(): pass
"""
SAVING = """
from pillbox import saved
saved.record(1)
room_for_the_data = bytes(3500)
def {}():
    global room_for_the_data
    room_for_the_data = None
    saved.record(7)
"""
ON_UP = """
from pillbox import buttons, saved
{first}
room = bytes({room})
def draw():
    global room
    if hoard[0]:
        room = None
    if buttons.pressed(buttons.UP):
        saved.record(7)
"""


@pytest.mark.parametrize(("board", "panel"), [("blackpill", "sh1106"), ("h743", "st7567")])
def test_a_game_goes_on_with_the_launchers_panel(power_on, board, panel):
    console = power_on(core="chip", board=board, panel=panel, roms=[source_rom("a.rom", TEXT)])
    hardware = console.boot().hardware
    hz, backlight = hardware.panel_bus.hz, hardware.backlight
    tap(console, KEY1)
    assert console.status == Status.GAME
    assert (hardware.panel.resets, hardware.panel_bus.hz, hardware.backlight) == (1, hz, backlight)
    afresh = power_on(source_rom("a.rom", TEXT))
    afresh.step()
    assert console.picture() == afresh.picture()
    loaded = console.core.evaluate("import sys; print(*sys.modules)")
    unused = ("launch", "settings", "presets", "contrast", "library", "rom_index", "rom_file")
    unused += ("config", "mounting", "save_store") if board == "h743" else ("config", "mounting")
    assert [name for name in unused if name in loaded] == []

    contrast = hardware.panel.contrast
    choose(console, "Contrast")
    tap(console, RIGHT)
    assert hardware.panel.contrast > contrast
    assert hardware.panel.resets == 1


def test_with_a_full_heap_the_menu_still_changes_the_contrast(power_on):
    console = power_on(core="chip", board="h743", roms=[source_rom("a.rom", FULL)])
    tap(console, 0, KEY1)
    volts = console.hardware.panel.volts
    choose(console, "Contrast")
    tap(console, RIGHT)
    assert console.hardware.panel.volts > volts
    tap(console, KEY2)
    assert console.status == Status.GAME, console.output


@pytest.mark.parametrize("caller", ["draw", "keep"])
def test_a_heap_with_no_room_for_the_code_still_saves_in_play_or_on_quit(power_on, caller):
    rom = source_rom("a.rom", FULL + SAVING.format(caller))
    console = power_on(rom, core="chip", board="h743")
    console.step(0, 2)
    if caller == "keep":
        quit_game(console)
    console.core.sync_card()
    [name] = save_names(console.card)
    assert read_save(console.card, name) == {"best": 7}, console.output
    assert "Cannot save" not in console.output


def best(console):
    console.core.sync_card()
    return read_save(console.card, "test")["best"]


def test_a_save_that_takes_the_reserve_leaves_it_for_the_menu(power_on, board):
    main = FULL + ON_UP.format(first="saved.record(1)", room=0)
    console = power_on(source_rom("a.rom", main), core="chip", board=board)
    tap(console, 0, UP, MENU)
    assert (console.status, console.output, best(console)) == (Status.SYSTEM, "", 7)


def test_a_games_first_save_needs_little_more_heap_than_a_later_one(power_on):
    main = FULL + ON_UP.format(first="", room=3500)
    console = power_on(source_rom("a.rom", main), core="chip", board="h743")
    tap(console, 0, UP)
    assert (console.output, best(console)) == ("", 7)


def test_what_the_card_missed_is_written_on_quit_from_a_full_heap(power_on):
    main = FULL + ON_UP.format(first="saved.record(1)", room=3500)
    main += "fill, update = update, lambda: None"
    console = power_on(source_rom("a.rom", main), core="chip", board="h743").boot()
    console.hardware.card.fail_writes = True
    console.core.evaluate("from pillbox import saved; saved.record(5)")
    console.hardware.card.fail_writes = False
    console.core.evaluate("import main; main.update = main.fill")
    tap(console, 0)
    quit_game(console)
    assert best(console) == 5


def test_with_a_full_heap_it_still_falls_asleep(power_on):
    console = power_on(source_rom("a.rom", FULL), core="chip", board="h743")
    console.hardware.battery.millivolts = 2800
    console.boot().core.evaluate("from firmware import shell; shell.IDLE_SECONDS = 1")
    console.step(0, 70)
    assert console.status == Status.ASLEEP, console.output
