"""The panel's model against the data sheets, with none of our driver."""

import random

import pytest

from pillbox_base.errors import DeviceFault
from pillbox_emulator.devices.clock import MILLISECOND, Clock
from pillbox_emulator.devices.controllers import MODULES, cheap
from pillbox_emulator.devices.panel import Panel
from pillbox_emulator.picture import BLANK

NOISE = random.Random(1).randbytes(1024)
MICROSECOND = 1000


class Wires:
    def __init__(self, name, low_us=10, wait_us=10, hz=4_000_000, is_cheap=False):
        self.clock = Clock()
        self.panel = Panel(name, self.clock)
        if is_cheap:
            self.panel.fit(cheap(MODULES[name]))
        self.hz = hz
        for level, microseconds in ((0, low_us), (1, wait_us)):
            self.panel.set_reset(level)
            self.clock.advance(microseconds * MICROSECOND)
        self.panel.set_cs(0)

    def command(self, text):
        self.panel.set_dc(0)
        self.panel.exchange(bytes.fromhex(text), self.hz)

    def pixels(self, data):
        self.panel.set_dc(1)
        self.panel.exchange(data, self.hz)

    def show_noise(self):
        for page in range(8):
            self.command(f"B{page} 10 0{self.panel.module.offset}")
            self.pixels(NOISE[128 * page : 128 * (page + 1)])
        return self.panel.picture().pages


@pytest.mark.parametrize(
    ("name", "commands", "on_volts", "seen"),
    [
        ("st7565r", "A2 A0 C8 27 81 0C 2F AF", 1.55, NOISE),
        ("st7565r", "A3 A0 C8 27 81 18 2F AF", 1.95, b"\xff" * 1024),
        ("st7565r", "A2 A0 C8 27 81 18 2F AF", 1.72, NOISE),  # only the bias differs
        ("st7567", "A2 A1 C0 24 81 20 2C 2E 2F AF", 1.41, NOISE),
        ("st7567", "A3 A1 C0 23 81 0A 2C 2E 2F AF", 1.20, BLANK.pages),
    ],
    ids=["good", "overdriven", "lower bias", "the sheet's own", "underdriven"],
)
def test_an_lcds_picture_depends_on_its_bias_ratio_and_contrast(name, commands, on_volts, seen):
    wires = Wires(name)
    wires.command(commands)
    assert wires.panel.volts[0] == pytest.approx(on_volts, abs=0.005)
    assert wires.show_noise() == seen


@pytest.mark.parametrize("name", ["st7565r", "st7567"])
def test_an_lcds_supply_comes_after_its_settings_and_soon_after_reset(name):
    with pytest.raises(DeviceFault, match="before the bias, ratio and contrast"):
        Wires(name).command("E2 AE A6 2F A2 27 81 0C")
    with pytest.raises(DeviceFault, match="more than 5 ms"):
        Wires(name, wait_us=5001).command("A2 27 81 0C 2F")


def test_an_lcd_has_a_ninth_page_and_an_oled_does_not():
    wires = Wires("st7567")
    assert wires.panel.icons
    wires.command("B8 10 00")
    wires.pixels(bytes(131) + b"\x01")
    assert wires.panel.icons == [131]
    with pytest.raises(DeviceFault, match="no command B8"):
        Wires("ssd1306").command("B8")


@pytest.mark.parametrize(
    ("name", "low_us", "wait_us", "hz"),
    [
        ("st7565r", 1, 1, 20_000_000),
        ("st7567", 5, 5, 20_000_000),
        ("ssd1306", 3, 3, 10_000_000),
        ("ssd1309", 3, 3, 10_000_000),
        ("sh1106", 10, 2, 4_000_000),
    ],
)
def test_the_sheets_timing_is_allowed_and_no_more(name, low_us, wait_us, hz):
    Wires(name, low_us, wait_us, hz).command("AE")
    for timing, words in [
        ((low_us - 1, wait_us, hz), "long enough reset"),
        ((low_us, wait_us - 1, hz), "too soon"),
        ((low_us, wait_us, hz + 1), "the clock is"),
    ]:
        with pytest.raises(DeviceFault, match=words):
            Wires(name, *timing).command("AE")


def test_the_sh1106_needs_100_ms_before_it_is_switched_on():
    wires = Wires("sh1106")
    wires.clock.advance(100 * MILLISECOND)
    wires.command("AD 8B")
    wires.clock.advance(99 * MILLISECOND)
    with pytest.raises(DeviceFault, match="supply had settled"):
        wires.command("AF")
    wires.clock.advance(MILLISECOND)
    wires.command("AF")
    assert wires.panel.lit


@pytest.mark.parametrize(
    ("low_us", "wait_us", "hz", "is_lit"),
    [
        (100_000, 100_000, 4_000_000, True),
        (1000, 100_000, 4_000_000, False),
        (100_000, 1000, 4_000_000, False),
        (100_000, 100_000, 6_000_000, False),
    ],
)
def test_a_cheap_oled_stays_blank_at_the_sheets_timing(low_us, wait_us, hz, is_lit):
    wires = Wires("ssd1306", low_us, wait_us, hz, is_cheap=True)
    wires.panel.strict = False
    wires.command("A1 C8 8D 14 AF")
    assert wires.show_noise() == (NOISE if is_lit else BLANK.pages)


def test_a_cheap_st7567_needs_50_ms_after_each_power_step():
    wires = Wires("st7567", is_cheap=True)
    wires.command("A2 24 81 20 2C")
    for command in ("2E", "2F", "AF"):
        wires.clock.advance(49 * MILLISECOND)
        with pytest.raises(DeviceFault, match="supply had settled"):
            wires.command(command)
        wires.clock.advance(MILLISECOND)
        wires.command(command)
    assert wires.panel.lit


def test_the_ssd1306_takes_only_the_deselect_levels_in_its_table():
    wires = Wires("ssd1306")
    wires.command("DB 00 DB 20 DB 30")
    with pytest.raises(DeviceFault, match="DB does not take 40"):
        wires.command("DB 40")


def test_horizontal_and_vertical_addressing():
    wires = Wires("ssd1306")
    wires.command(
        "AE 20 00 40 A1 A8 3F C8 D3 00 DA 12 D5 80 D9 F1 DB 30 81 FF A4 A6 AD 30 8D 14 AF"
    )
    wires.command("21 00 7F 22 00 07")
    wires.pixels(bytes(1024) + NOISE)
    assert wires.panel.picture().pages == NOISE
    for mode, expected in (("00", b"abcdef"), ("01", b"acebdf")):
        wires.command(f"20 {mode} 21 05 07 22 02 03")
        wires.pixels(b"abcdef")
        pages = wires.panel.picture().pages
        assert pages[261:264] + pages[389:392] == expected
