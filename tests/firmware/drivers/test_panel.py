import random

import pytest

from pillbox_base import paths
from pillbox_base.console_modules import console_module
from pillbox_emulator.devices.controllers import (
    CONTROLLERS,
    MODULES,
    WIDE_SSD1309,
    cheap,
    pixel_volts,
)
from pillbox_emulator.picture import BLANK
from tests.firmware.drivers.bare import Bare

PRESETS = console_module(paths.FIRMWARE / "drivers" / "presets.py").PRESETS
UPRIGHT = PRESETS[:7]
NOISE = random.Random(1).randbytes(1024)
SHOW = f"pages = bytearray({NOISE!r}); panel.show(pages, 0)\n"


def use(preset, restart=True, **overrides):
    return f"use(module_for({preset!r}, {overrides}), {restart})\n"


def shown(bare):
    return bare.hardware.panel.picture().pages


def after_each_transfer(panel, look):
    seen, exchange = [], panel.exchange

    def watched(data, hz):
        exchange(data, hz)
        seen.append(look())

    panel.exchange = watched
    return seen


def test_the_presets_keep_the_order_that_settings_store_and_each_has_a_model():
    assert UPRIGHT == ("dogm128", "lm6059", "sh1106", "ssd1306", "ssd1309", "st7565r", "st7567")
    assert PRESETS[7:14] == tuple(f"{name}-rotated" for name in UPRIGHT)
    assert sorted(PRESETS) == sorted(MODULES)


@pytest.mark.parametrize(
    ("core", "board", "name"),
    [("host", "blackpill", name) for name in PRESETS]
    # The LCDs have 5 ms to start their supply, which only the chip core can overrun.
    + [("chip", board, name) for board in ("blackpill", "h743") for name in ("st7565r", "st7567")],
)
def test_preset_starts_blank_and_shows_an_upright_picture(core, board, name):
    bare = Bare(core, board, name)
    panel = bare.hardware.panel
    pictures = after_each_transfer(panel, lambda: panel.lit and panel.picture())
    bare.run(use(name) + SHOW)
    assert next(filter(None, pictures)) == BLANK
    assert shown(bare) == NOISE
    assert not panel.icons


@pytest.mark.parametrize(
    ("core", "board", "name"),
    [("host", "blackpill", name) for name in CONTROLLERS]
    + [("chip", "h743", "ssd1306"), ("chip", "blackpill", "sh1106")],
)
def test_the_waits_suit_a_cheap_module(core, board, name):
    bare = Bare(core, board, name)
    bare.hardware.panel.fit(cheap(MODULES[name]))
    bare.run(use(name, clock=4) + SHOW)
    assert shown(bare) == NOISE


def test_an_ssd1309_with_hidden_columns_starts_blank_with_its_offset():
    bare = Bare("host", panel="ssd1309")
    bare.hardware.panel.fit(WIDE_SSD1309)
    bare.run(use("ssd1309") + SHOW)
    assert shown(bare) != NOISE
    bare.run(use("ssd1309", offset=2))
    assert shown(bare) == BLANK.pages
    bare.run(use("ssd1309", offset=2) + SHOW)
    assert shown(bare) == NOISE


@pytest.mark.parametrize(
    ("board", "name", "hz"),
    [
        ("blackpill", "st7565r", 9_375_000),
        ("blackpill", "sh1106", 2_343_750),
        ("h743", "ssd1306", 6_000_000),
        ("h743", "sh1106", 3_000_000),
    ],
)
def test_the_bus_runs_as_fast_as_the_controller_allows(board, name, hz):
    bare = Bare("host", board, name)
    bare.run(use(name))
    assert bare.hardware.panel_bus.hz == hz


@pytest.mark.parametrize(
    ("fitted", "preset", "overrides"),
    [
        ("st7565r-rotated", "st7565r", {"rotate": True}),
        ("st7567", "st7567-rotated", {"rotate": False}),
        ("st7565r-rotated", "dogm128", {"offset": 4}),
    ],
)
def test_overrides_turn_and_shift_the_picture(fitted, preset, overrides):
    bare = Bare("host", panel=fitted)
    bare.run(use(preset) + SHOW)
    assert shown(bare) != NOISE
    bare.run(use(preset, **overrides) + SHOW)
    assert shown(bare) == NOISE


@pytest.mark.parametrize(
    ("name", "ratio", "contrast", "seen"),
    [("st7565r", 7, 24, b"\xff" * 1024), ("st7567", 3, 10, BLANK.pages)],
    ids=["all black", "blank"],
)
def test_overrides_set_the_drive_voltage(name, ratio, contrast, seen):
    """These were the presets of 0.1."""
    bare = Bare("host", panel=name)
    bare.run(use(name, bias=7, ratio=ratio, contrast=contrast) + SHOW)
    assert bare.hardware.panel.volts == pixel_volts(7, ratio, contrast)
    assert shown(bare) == seen


def test_only_changed_pages_are_sent(core):
    bare = Bare(core)
    transfers = after_each_transfer(bare.hardware.panel, lambda: bare.hardware.panel_bus.bytes_sent)
    bare.run(use("st7565r") + SHOW + "panel.show(pages, 0); pages[300] ^= 1; panel.show(pages, 4)")
    assert transfers[-1] - transfers[-3] == 3 + 128
    assert transfers[-3] - transfers[-19] == 8 * (3 + 128)
    assert shown(bare) == NOISE[:300] + bytes([NOISE[300] ^ 1]) + NOISE[301:]


@pytest.mark.parametrize("board", ["blackpill", "h743"])
def test_a_frame_is_cheap_and_allocates_nothing(board):
    bare = Bare("chip", board)
    bare.run(use("st7565r") + SHOW + "mark(); mark(); panel.show(pages, 255); mark()")
    first, before, after = bare.core.marks
    assert after.allocations - before.allocations == before.allocations - first.allocations
    assert after.instructions - before.instructions < 12_000


@pytest.mark.parametrize("name", ["st7567", "ssd1306"])
def test_without_a_restart_the_picture_stays_even_after_sleep_and_an_open_transfer(core, name):
    bare = Bare(core, panel=name)
    panel = bare.hardware.panel
    bare.run(use(name) + SHOW + "panel.sleep(True); pins[0](0); pins[1](1)")
    assert panel.asleep
    bare.run(use(name, restart=False))
    assert (panel.resets, shown(bare)) == (1, NOISE)


def test_another_preset_rescues_a_panel_and_gets_the_whole_picture(core):
    bare = Bare(core, panel="ssd1306")
    bare.hardware.panel.strict = False
    bare.run(use("st7565r") + SHOW)
    assert not bare.hardware.panel.lit
    bare.run(use("st7565r") + SHOW + use("ssd1306") + "panel.show(pages, 0)")
    assert shown(bare) == NOISE


@pytest.mark.parametrize(
    ("name", "overrides"),
    [(name, {}) for name in UPRIGHT]
    + [("st7567", {"bias": 7, "ratio": 3, "contrast": 10}), ("st7565r", {"bias": 7})],
)
def test_the_17_contrast_steps_all_differ_and_span_every_module(name, overrides):
    bare = Bare("host", panel=name)
    panel = bare.hardware.panel
    lcd = panel.controller.lcd
    levels = after_each_transfer(panel, lambda: panel.volts[0] if lcd else panel.contrast)
    bare.run(use(name, **overrides) + "for step in range(-8, 9): panel.set_contrast(step)")
    usual, *steps = levels[-18:]
    assert steps == sorted(set(steps))
    assert steps[8] == usual
    if lcd:
        assert 1 < steps[0] < 1.21 and 1.99 < steps[-1] < 2.1
    else:
        assert (steps[0], steps[-1]) == (1, 255)


def test_the_firmware_sets_the_panel_up_after_a_hard_reset_but_not_a_soft_one(bench, board):
    console = bench("chip", board)
    console.run(SHOW)
    console.restart()
    assert (console.hardware.panel.resets, shown(console)) == (1, NOISE)
    console.restart(hard=True)
    console.run(SHOW)
    assert (console.hardware.panel.resets, shown(console)) == (2, NOISE)


def test_the_flashed_overrides_reach_only_the_flashed_preset(bench):
    console = bench("host", panel="st7565r", preset="st7567", overrides={"offset": 3, "ratio": 0})
    assert console.boot().hardware.panel.volts == pixel_volts(9, 0, 32)
    console.run("parts.use_panel('st7565r', False);" + SHOW)
    assert shown(console) == NOISE
