"""What the jack's pin gets from a running console, whatever the game does to the frame."""

import numpy as np
import pytest

from pillbox_emulator.console import MENU
from pillbox_emulator.devices.buttons import DOWN, KEY1, RIGHT
from pillbox_emulator.mailbox import Status
from tests.sdk.sound.mixing import LOUDEST, RATE, music, spectrum, takes

SWING = LOUDEST // 2  # of a voice, at the default volume
TRIO = "t133 @flute c5/16 e g loop c6 d track @bass c3/8 g track kick/16 hat snare"
DRONE = "@triangle release=0 a3:20000"
GAME = """
import gc
from time import sleep_ms
from pillbox import buttons, scene, sound
music, effect = sound.tune({music!r}), sound.tune("c7:30")
live = [[n] for n in range({live})]
def update():
    if scene.frame() == 2:
        sound.play_music(music)
    if buttons.pressed(buttons.KEY1):
        {on_key}
    {always}
def draw():
    pass
"""


@pytest.fixture
def start(play):
    def start(tune=DRONE, on_key="pass", always="pass", live=0, fps=60, **options):
        main = GAME.format(music=tune, on_key=on_key, always=always, live=live)
        files = {"main.py": main, "rom.toml": f'title = "Jack"\nfps = {fps}'}
        console = play(files, listening=True, **options)
        heard(console, 1)
        return console

    return start


def heard(console, frames, held=0):
    console.step(held, frames, "auto")
    return np.array(console.hardware.dac.take()).astype(int) - 2048


def from_first_sound(samples):
    return samples[np.flatnonzero(samples > SWING // 4)[0] :]


def longest_silence(samples):
    return np.diff(np.flatnonzero(samples)).max() - 1


def has_no_click(samples):
    return np.abs(np.diff(samples)).max() <= 4 * SWING * 220 / RATE + SWING / 32 + 1


@pytest.mark.parametrize("fps", [60, 30])
def test_both_cores_play_the_mixers_samples_at_either_rate(start, run_code, board, fps):
    """On the chip a collection comes between the frames, and leaves no trace."""
    (mixed,) = takes(run_code, "host", [f"listen(1); {music(TRIO, 40)}"])
    played = []
    for core in ("host", "chip"):
        console = start(TRIO, "gc.collect()", fps=fps, core=core, board=board)
        pieces = heard(console, fps // 3), heard(console, fps // 2, KEY1)
        played.append(from_first_sound(np.concatenate(pieces))[: RATE // 2])
    assert (played[0] == played[1]).all()
    assert np.abs(played[0] - from_first_sound(mixed / 2)[: RATE // 2]).max() <= 1


@pytest.mark.parametrize("fps", [60, 30])
def test_an_effect_is_heard_within_50_ms_of_its_frames_start(start, board, fps):
    for always in ("pass", "sound.stop(effect=False)"):  # over a silent tune, and out of silence
        options = {"fps": fps, "core": "chip", "board": board}
        console = start("r/1", "sound.play_effect(effect)", always, **options)
        heard(console, 14)
        samples = heard(console, 5, KEY1)
        assert 40 < np.flatnonzero(samples)[0] * 1000 / RATE < 50


def test_a_collection_of_35_ms_leaves_no_gap(start):
    console = start(on_key="gc.collect()", live=2200, core="chip")
    heard(console, 12)
    before = console.hardware.clock.now
    samples = heard(console, 1, KEY1)
    assert console.hardware.clock.now - before > 35e6
    samples = np.concatenate([samples, heard(console, 12)])
    assert longest_silence(samples) <= 1
    assert has_no_click(samples)


def test_a_game_that_runs_slow_slows_its_music_and_leaves_no_gap(start):
    console = start(always="sleep_ms(21)")
    heard(console, 12)
    samples = heard(console, 120)
    assert len(samples) > 2.3 * RATE
    assert longest_silence(samples) <= 1
    assert has_no_click(samples)


@pytest.mark.parametrize("stall_ms", [44, 46, 47, 48, 50, 60, 95, 400])
def test_a_stall_fades_to_silence_and_back_and_nothing_is_heard_twice(start, stall_ms):
    console = start(on_key=f"sleep_ms({stall_ms})")
    heard(console, 12)
    samples = np.concatenate([heard(console, 1), heard(console, 15, KEY1)])
    assert has_no_click(samples)
    assert not samples[RATE * 70 // 1000 : RATE * (17 + stall_ms) // 1000].any()
    assert spectrum(samples[-2000:])[220] > 0.75 * SWING


def test_an_endless_frame_leaves_neither_jack_nor_buzzer_sounding(start, board):
    console = start(on_key="sleep_ms(300)", core="chip", board=board)
    heard(console, 12)
    tones = console.hardware.buzzer.changes
    began = console.hardware.clock.now
    samples = heard(console, 1, KEY1)
    assert samples[:900].any()
    assert not samples[1200:].any()
    assert tones[-2].hz == 0
    assert tones[-2].start - began < 55e6


def test_a_crash_leaves_silence(start, core):
    console = start(on_key="1 / 0", core=core)
    heard(console, 12)
    samples = heard(console, 12, KEY1)
    assert console.status == Status.CRASHED
    assert has_no_click(samples)
    assert not samples[RATE // 14 :].any()


def test_ctrl_c_leaves_silence(start, board):
    console = start(on_key="raise KeyboardInterrupt", core="chip", board=board)
    heard(console, 12)
    with pytest.raises(Exception, match="The firmware stopped"):
        console.step(KEY1)
    assert not console.hardware.dac.is_sounding
    assert not console.hardware.buzzer.tone.hz


def test_the_menu_holds_the_music_and_its_beep_shows_the_volume(start):
    console = start()
    heard(console, 12)
    assert has_no_click(heard(console, 6, MENU))
    assert not heard(console, 3).any()
    for _ in range(2):
        heard(console, 1, DOWN)
        heard(console, 1)
    assert np.abs(heard(console, 9, RIGHT)).max() == pytest.approx(LOUDEST, abs=6)
