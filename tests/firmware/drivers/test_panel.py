import random
import runpy

import pytest

from pillbox_emulator import paths
from pillbox_emulator.devices.controllers import CONTROLLERS, GLASSES
from pillbox_emulator.picture import BLANK

PRESETS = runpy.run_path(str(paths.FIRMWARE / "panels.py"))["PRESETS"]
NOISE = random.Random(1).randbytes(1024)
SHOW = f"kept.pages = bytearray({NOISE!r}); panel.show(kept.pages, 0)"


def shown(console):
    return console.hardware.panel.picture().pages


def test_every_preset_has_a_model():
    assert sorted(PRESETS) == sorted(GLASSES)


@pytest.mark.parametrize(
    ("core", "board", "name"),
    [("host", "blackpill", name) for name in PRESETS]
    + [("chip", board, name) for board in ("blackpill", "pyboard") for name in CONTROLLERS],
)
def test_preset_starts_blank_and_shows_an_upright_picture(bench, core, board, name):
    console = bench(core, board, name).boot()
    assert console.hardware.panel.lit
    assert console.hardware.panel.picture() == BLANK
    console.run(SHOW)
    assert shown(console) == NOISE


@pytest.mark.parametrize(
    ("fitted", "preset", "glass"),
    [
        ("st7565r-rotated", "st7565r", {"rotate": True}),
        ("st7567", "st7567-rotated", {"rotate": False}),
        ("st7565r-rotated", "dogm128", {"offset": 4}),
    ],
)
def test_overrides_turn_and_shift_the_picture(bench, fitted, preset, glass):
    wrong = bench("host", panel=fitted, preset=preset)
    wrong.run(SHOW)
    assert shown(wrong) != NOISE
    console = bench("host", panel=fitted, preset=preset, glass=glass)
    console.run(SHOW)
    assert shown(console) == NOISE


def test_overrides_set_the_drive_voltage(bench):
    glass = {"ratio": 7, "contrast": 0x18}
    assert bench("host", panel="st7567", glass=glass).boot().hardware.panel.picture() != BLANK
    settings = bench("host", glass={"bias": 9, "ratio": 6, "contrast": 40}).boot().hardware.panel
    assert (settings.settings[0xA2], settings.settings[0x20], settings.contrast) == (0, 6, 40)


def test_only_changed_pages_are_sent(bench, core):
    console = bench(core)
    console.run(SHOW)
    bus = console.hardware.spi[3]
    before = bus.bytes_sent
    console.run("panel.show(kept.pages, 0); kept.pages[300] ^= 1; panel.show(kept.pages, 4)")
    assert bus.bytes_sent - before == 3 + 128
    assert shown(console)[300] == NOISE[300] ^ 1


@pytest.mark.parametrize("name", ["st7567", "ssd1306"])
def test_soft_reset_keeps_the_picture_even_after_an_open_transfer(bench, core, name):
    console = bench(core, panel=name)
    console.run(SHOW)
    console.run("from machine import Pin; Pin('A15').value(0); Pin('B9').value(1)")
    start = console.milliseconds
    console.restart()
    assert console.hardware.panel.resets == 1
    assert shown(console) == NOISE
    assert console.milliseconds - start < 100
    assert not console.value("'firmware.panels' in sys.modules")
    console.run("panel.show(bytearray(1024), 0)")
    assert console.hardware.panel.picture() == BLANK


def test_hard_reset_sets_the_panel_up_again(bench):
    console = bench("chip").boot()
    console.restart(hard=True)
    console.run(SHOW)
    assert (console.hardware.panel.resets, shown(console)) == (2, NOISE)


def test_another_preset_rescues_a_panel_and_outlives_a_soft_reset(bench, core):
    console = bench(core, panel="ssd1306", preset="st7565r", glass={"offset": 3})
    panel = console.hardware.panel
    panel.strict = False
    assert not console.boot().hardware.panel.lit
    panel.strict = True
    console.run("panel.use('ssd1306')")
    console.restart()
    console.run("panel.use('ssd1306');" + SHOW)
    assert (panel.resets, shown(console)) == (2, NOISE)


@pytest.mark.parametrize("name", CONTROLLERS)
def test_contrast_steps_and_sleep(bench, name):
    console = bench("host", panel=name)
    panel = console.hardware.panel
    console.run(SHOW)
    levels = []
    for step in (-8, 0, 8):
        console.run(f"panel.set_contrast({step})")
        levels.append(panel.contrast)
        assert shown(console) == NOISE
    assert 0 < levels[0] < levels[1] < levels[2]
    console.run("panel.sleep(True)")
    assert panel.asleep
    console.restart()
    assert shown(console) == NOISE
