"""What helps someone who has just soldered a console together."""

import cmath
import math

import pytest

from pillbox_base import sources
from pillbox_base.board import load_board
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from tests.support.consoles import quit_game, shows, source_rom, tap

ROMS = [source_rom("pong.rom")]


def test_a_button_held_from_power_on_finds_the_panel_and_the_card_keeps_it(
    power_on, core, tmp_path
):
    def flashed_for(preset):
        flash = sources.flash_sources(load_board(), preset)
        console = power_on(roms=ROMS, core=core, card=tmp_path, panel="st7567", flash=flash)
        console.hardware.panel.strict = False
        return console

    console = flashed_for("st7565r")
    console.hardware.buttons.hold(KEY1)
    console.step(KEY1, 220, "never")
    console.step(KEY1)
    assert not shows(console, "Then let go!")
    console.step(KEY1, 30)
    assert shows(console, "Then let go!")
    console.step(0, 2)
    tap(console, KEY1)
    quit_game(console)
    assert shows(console, "pong")
    console.close()

    console = flashed_for("st7565r")
    console.step()
    assert shows(console, "pong")
    console = flashed_for("st7567-rotated")
    console.step()
    assert not shows(console, "pong"), "flashing for another panel overrules the card"


def test_the_self_test_passes_a_sound_console(power_on, core):
    console = power_on(core=core)
    tap(console, KEY2, UP, KEY1)
    assert "." not in console.picture().art()
    console.step(0, 60)
    assert shows(console, "four edges?")
    tap(console, KEY1, LEFT, RIGHT, UP, DOWN, KEY1, KEY2)
    console.step(0, 35)
    assert shows(console, "four notes?")
    assert console.hardware.buzzer.tone.hz
    tap(console, KEY1)
    assert len({console.picture().art(46, 11 + 11 * row, 82, 10) for row in range(4)}) == 1
    assert shows(console, "OK")
    tap(console, KEY1)
    assert shows(console, "No games yet")


def test_the_self_test_builds_a_chord_on_the_jack_and_an_arpeggio_on_the_buzzer(power_on):
    wired, unwired = power_on(listening=True), power_on()
    for console in (wired, unwired):
        tap(console, KEY2, UP, KEY1, KEY1, LEFT, RIGHT, UP, DOWN, KEY1, KEY2)
        console.step(0, 29)
    dac, pitches = wired.hardware.dac, (1047, 1319, 1568, 2093)
    for voice, pitch in enumerate(pitches):
        for frame in range(30):
            if frame == 10:
                dac.take()
            elif frame == 25:
                samples = dac.take()
                assert shows(wired, f"Voice {voice + 1}")
                assert wired.hardware.buzzer.tone[1:] == pytest.approx((pitch, 0.5), rel=0.002)
            wired.step()
            unwired.step()
            assert wired.picture() == unwired.picture()
        levels = [amplitude(samples, hz / dac.rate) for hz in pitches]
        assert min(levels[: voice + 1]) > 200, "at full volume, a voice swings by 448"
        assert max(levels[voice + 1 :], default=0) < 40


def amplitude(samples, cycles_per_sample):
    turn = -2j * math.pi * cycles_per_sample
    total = sum((sample - 2048) * cmath.exp(turn * n) for n, sample in enumerate(samples))
    return 2 * abs(total) / len(samples)


def test_the_self_test_names_what_is_wrong(power_on):
    console = power_on(card=False)
    tap(console, KEY2, UP, KEY1, KEY2, LEFT, RIGHT, UP, DOWN, KEY1)
    console.step(0, 600)
    tap(console, KEY2)
    assert all(shows(console, text) for text in ("Check its wires", "Dead: 2", "No card"))
    assert not shows(console, "OK")
