"""The way from the console's samples to the sound card, on clocks that the tests keep."""

import random
from types import SimpleNamespace

import numpy as np
import pytest

from pillbox_emulator.window import sound_queue
from pillbox_emulator.window.sound_queue import SoundQueue
from pillbox_emulator.window.speaker import Speaker

RATE, CHUNK, LOUD = 22_050, 512, 10_000
HUM = (LOUD * np.cos(np.arange(60 * RATE) * 2 * np.pi * 50 / RATE)).astype(np.int16)


def has_click(samples):
    """The hum itself moves by 1.4% a sample."""
    return np.abs(np.diff(samples, prepend=0, append=0)).max() > LOUD * 0.03


def gaps_in(samples):
    """Their lengths, leaving out the silence at each end."""
    lengths = np.diff(np.flatnonzero(samples)) - 1
    return list(lengths[lengths > 8])


@pytest.fixture
def play(monkeypatch):
    """Gives what the sound card took, and for how long it went on after the last frame."""

    def run(seconds, fps=60, card_speed=1.0, burst=1, late=lambda due: 0):
        queue, heard, now = SoundQueue(), [], 0

        def card_time():
            return 1 + len(heard) // burst * burst * CHUNK / RATE / card_speed

        monkeypatch.setattr(sound_queue, "time", SimpleNamespace(perf_counter=card_time))
        for frame in range(seconds * fps):
            now = max(now, 1 + frame / fps + late(frame / fps))
            while card_time() < now:
                heard.append(queue.take(CHUNK))
            queue.stream(HUM[frame * RATE // fps : (frame + 1) * RATE // fps])
        rest = queue.take(RATE)
        return np.concatenate([*heard, rest]), np.flatnonzero(rest)[-1] / RATE

    return run


@pytest.mark.parametrize("fps", [60, 30])
@pytest.mark.parametrize("card_speed", [0.99, 0.9999, 1.0001, 1.01])
def test_clocks_that_differ_and_uneven_frames_bring_no_gap_click_or_lag(play, fps, card_speed):
    jitter = random.Random(1)
    heard, lag = play(40, fps, card_speed, late=lambda due: jitter.uniform(0, 0.008))
    assert not gaps_in(heard)
    assert not has_click(heard)
    assert lag < 0.07 + 1 / fps


def test_clocks_that_agree_leave_the_samples_as_they_are(play):
    heard, _ = play(10)
    assert HUM[8 * RATE : 9 * RATE].tobytes() in heard.tobytes()


def test_a_sound_card_with_a_large_buffer_gets_no_gaps(play):
    heard, _ = play(10, burst=4)
    assert not gaps_in(heard[RATE // 2 :])
    assert not has_click(heard)


def test_a_stall_is_a_silence_with_no_click_and_leaves_no_lag(play):
    heard, lag = play(3, late=lambda due: 0.5 if due == 1 else 0)
    assert max(gaps_in(heard)) / RATE == pytest.approx(0.5, abs=0.05)
    assert not has_click(heard)
    assert lag < 0.09


def test_with_no_sound_card_nothing_piles_up(play):
    _, lag = play(5, card_speed=1e-9)
    assert lag < 0.13


@pytest.mark.parametrize("hushes", [1, 3])
def test_a_hush_fades_at_once_and_what_follows_fades_in(hushes):
    queue = SoundQueue()
    queue.add(HUM)
    before = queue.take(441)
    for _ in range(hushes):
        queue.hush()
    silence = queue.take(441)
    queue.add(HUM[:441])
    assert not silence[111:].any()
    assert not has_click(np.concatenate([before, silence, queue.take(CHUNK)]))


def test_a_long_piece_that_is_added_plays_whole():
    queue = SoundQueue()
    for piece in np.split(HUM[: 4 * RATE], 2):
        queue.add(piece)
    heard = np.concatenate([queue.take(CHUNK) for _ in range(180)])
    assert (heard[110 : 4 * RATE - 110] == HUM[110 : 4 * RATE - 110]).all()


def test_a_change_of_volume_makes_no_click():
    queue, heard = SoundQueue(), []
    speaker = Speaker(queue)
    queue.add(HUM)
    for speaker.volume in (1, 1, 0.25, 0.25, 0):
        heard.append(speaker.samples(441))
    assert [chunk.max() for chunk in heard[1::2]] == [LOUD, LOUD / 4]
    assert not has_click(np.concatenate(heard))
