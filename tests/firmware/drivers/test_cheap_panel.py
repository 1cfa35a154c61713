"""A builder whose OLED falls short of its data sheet still gets a picture."""

from pillbox_base import sources
from pillbox_base.board import load_board
from pillbox_emulator.devices.buttons import KEY1
from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.devices.controllers import MODULES, cheap
from pillbox_emulator.mailbox import Status
from pillbox_emulator.picture import BLANK
from pillbox_emulator.saves import read_data
from tests.support.consoles import shows, source_rom, tap

GAME = """
from pillbox import screen
def update(): pass
def draw(): screen.text("Playing", 0, 0)
"""


def built(power_on, panel="ssd1306", overrides=None, board="blackpill", **options):
    flash = sources.flash_sources(load_board(board), panel, overrides)
    roms = [source_rom("pong.rom", GAME)]
    console = power_on(roms=roms, board=board, flash=flash, **options)
    console.hardware.panel.fit(cheap(MODULES["ssd1306"]))
    console.hardware.panel.strict = False  # as on a board, where it just stays blank
    return console


def rescue(console, tries):
    console.hardware.buttons.hold(KEY1)
    console.step(KEY1, 120 * tries, "never")
    console.step(KEY1, 2)


def test_flashed_with_a_slow_clock_it_shows_at_once_and_a_launch_does_not_wait_again(power_on):
    console = built(power_on, overrides={"clock": 4})
    console.step()
    assert shows(console, "pong")
    pressed = console.hardware.clock.now
    tap(console, KEY1)
    assert shows(console, "Playing")
    assert console.hardware.clock.now - pressed < 200 * MILLISECOND
    assert console.hardware.panel.resets == 1


def test_the_rescue_first_tries_the_slow_clock_which_games_keep(power_on, board):
    console = built(power_on, board=board, core="chip")
    console.hardware.buttons.hold(KEY1)
    console.step(KEY1)
    assert console.picture() == BLANK
    rescue(console, 1)
    assert shows(console, "SSD1306, SLOW CLOCK")
    console.step(0, 2)
    tap(console, KEY1)
    assert console.status == Status.GAME and shows(console, "Playing")


def test_the_card_keeps_the_slow_clock_until_another_rescue_or_panel(power_on, tmp_path):
    def clock_at_power_on(panel="ssd1306"):
        with built(power_on, panel, card=tmp_path) as console:
            return console.boot().hardware.panel_bus.hz

    def rescue_once():
        with built(power_on, card=tmp_path) as console:
            rescue(console, 1)
            console.step(0, 2)

    rescue_once()
    assert read_data(tmp_path, "settings")[0] == 2, "a version that 0.2.0 reads too"
    assert clock_at_power_on() < 4_000_000 < clock_at_power_on("ssd1309")
    rescue_once()
    assert clock_at_power_on() > 4_000_000
