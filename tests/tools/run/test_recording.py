import gc
import random
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pillbox_emulator.console import Console
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.picture import BLANK, Picture
from pillbox_emulator.recording.gif import write_gif
from pillbox_emulator.recording.sound import BuzzerRecorder
from pillbox_emulator.recording.synth import BUZZER_RATE, FULL_SCALE, Synth
from pillbox_emulator.recording.wav import write_wav


def dot(x):
    return Picture((bytes(x) + b"\x81").ljust(1024, b"\0"))


def shown_in(path):
    with Image.open(path) as gif:
        return [
            (
                frame.convert("L").resize((128, 64), 0).point(lambda v: v > 127 and 255),
                frame.info["duration"],
            )
            for frame in ImageSequence.Iterator(gif)
        ]


def test_a_gif_shows_every_second_frame_and_the_last_at_the_right_speed(tmp_path):
    pictures = [dot(n * 17) for n in range(60)]
    with write_gif(tmp_path / "a.gif") as gif:
        for picture in pictures:
            gif.add(picture)
    shown = shown_in(tmp_path / "a.gif")
    expected = [picture.image().convert("L") for picture in [*pictures[::2], pictures[-1]]]
    assert [image.tobytes() for image, _ in shown] == [image.tobytes() for image in expected]
    assert sum(duration for _, duration in shown) == pytest.approx(1000, abs=30)
    assert min(duration for _, duration in shown) >= 20


def test_a_still_picture_is_one_long_frame(tmp_path):
    with write_gif(tmp_path / "a.gif") as gif:
        for _ in range(120):
            gif.add(BLANK)
    assert [duration for _, duration in shown_in(tmp_path / "a.gif")] == [2000]


def test_long_recordings_do_not_pile_up_in_memory(tmp_path):
    noise = random.Random(1)
    with (
        write_gif(tmp_path / "a.gif", scale=1) as gif,
        write_wav(tmp_path / "a.wav", 22_050) as wav,
    ):
        tracemalloc.start()
        for _ in range(400):
            gif.add(Picture(noise.randbytes(1024)))
            wav.add(np.ones(368, np.int16))
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert held < (tmp_path / "a.gif").stat().st_size / 4


def test_a_failure_keeps_the_old_file(tmp_path):
    (path := tmp_path / "a.gif").write_bytes(b"old")
    with pytest.raises(KeyError), write_gif(path):
        raise KeyError
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("a.gif", b"old")]


def test_the_buzzers_sound_has_the_pitch_and_length_of_the_tone_and_ends_at_rest():
    with Console() as console:
        hardware, recorder, pieces = console.hardware, BuzzerRecorder(console), []
    hardware.buzzer.drive(440, 0.5)
    for _ in range(60):
        hardware.clock.advance(SECOND // 60)
        pieces.append(recorder.take())
    samples = np.concatenate(pieces)
    assert len(samples) == BUZZER_RATE
    assert np.abs(np.fft.rfft(samples)).argmax() == 440
    assert abs(recorder.finish()[-1]) < FULL_SCALE / 50 < abs(samples[-1])


def test_notes_fade_in_and_out_and_join_without_a_seam():
    whole = Synth().render(440, 1, 3000)
    synth = Synth()
    pieces = np.concatenate([synth.render(440, 1, count) for count in (7, 0, 100, 893, 2000)])
    assert np.abs(pieces - whole).max() <= 1
    tail = synth.render(0, 0, 1000)
    assert np.abs(whole[:5]).max() < FULL_SCALE / 20 < np.abs(tail[:5]).max()
    assert np.abs(tail[170:176]).max() < FULL_SCALE / 20
    assert not tail[176:].any()


def test_a_high_note_brings_no_stray_low_ones():
    spectrum = np.abs(np.fft.rfft(Synth().render(3520, 1, 2 * BUZZER_RATE)[BUZZER_RATE:]))
    assert spectrum[:3500].max() < spectrum[3520] / 1000
