"""Makes a WAV file into a tune: its samples for the jack, and a line of notes for the buzzer."""

import io
import itertools
import math

import numpy as np
import soundfile
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pillbox._sound.instruments import INSTRUMENTS, changed
from pillbox._sound.score import CLIP_RATE, SECOND, Score
from pillbox._sound.sequencer import CLIP, FRAME
from pillbox_tools.rom.convert.source import Source

MOST_SECONDS = 10

_RATES = range(1000, 384_001)
_CLEAR_HZ = 4800  # from here the sound fades out, up to the highest pitch that a clip can hold
_FRAME_SAMPLES = CLIP_RATE * FRAME / SECOND
_LOWEST_HZ = 60  # a frame holds no whole cycle of less
_QUIET = 0.1  # of the loudest frame
_SPECTRUM_SIZE = 4096
_ANY_PITCH = 60  # a clip's note needs one, or it would be a rest
_INSTRUMENT = changed((CLIP, *INSTRUMENTS["square"][1:]), "release", 3)

Samples = NDArray[np.float64]  # from -1 to 1


def convert_clip(source: Source) -> dict[str, bytes]:
    samples = _resampled(*_read(source))
    samples = np.pad(samples, (0, max(0, math.ceil(_FRAME_SAMPLES) - len(samples))))
    samples /= max(1, np.abs(samples).max())  # filtering makes a loud square wave overshoot
    score = Score()
    score.clip = np.clip(np.rint(128 + 128 * samples), 0, 255).astype(np.uint8).tobytes()
    length = len(samples) * SECOND // CLIP_RATE
    buzzer = [
        (FRAME * len(list(frames)), pitch, pitch, False, INSTRUMENTS["square"], "")
        for pitch, frames in itertools.groupby(_pitches(samples, length // FRAME))
    ]
    score.tracks = [buzzer, [(length, _ANY_PITCH, _ANY_PITCH, False, _INSTRUMENT, "")]]
    return {"": score.stored()}


def _read(source: Source) -> tuple[Samples, int]:
    """The mean of its channels, and its rate."""
    try:
        with soundfile.SoundFile(io.BytesIO(source.content())) as file:
            rate = file.samplerate
            if rate not in _RATES:
                raise source.error(
                    f"it has {rate:,} samples a second, and a clip may have "
                    f"{_RATES[0]:,} to {_RATES[-1]:,}."
                )
            if file.frames > MOST_SECONDS * rate:
                raise source.error(
                    f"it lasts {math.ceil(10 * file.frames / rate) / 10} seconds, and a clip at "
                    f"most {MOST_SECONDS}. Shorten it."
                )
            channels = file.read(file.frames, always_2d=True)
    except soundfile.LibsndfileError as error:
        reason = error.error_string.rstrip(".")
        raise source.error(f"this is not a WAV file that can be read ({reason}).") from None
    if not len(channels):
        raise source.error("it holds no sound.")
    if not np.isfinite(channels).all():
        raise source.error("it is damaged: some of its samples are not numbers.")
    return channels.mean(axis=1), rate


def _resampled(samples: Samples, rate: int) -> Samples:
    """At the clips' rate, less the pitches that are too high for it and would fold back."""
    if rate == CLIP_RATE:
        return samples
    seconds = len(samples) // rate + 2  # the silence after it keeps its end from its start
    spectrum = np.fft.rfft(samples, seconds * rate, norm="forward")
    hertz = np.arange(len(spectrum)) / seconds
    spectrum *= np.interp(hertz, (_CLEAR_HZ, CLIP_RATE / 2), (1, 0))
    resampled = np.fft.irfft(spectrum, seconds * CLIP_RATE, norm="forward")
    return resampled[: len(samples) * CLIP_RATE // rate]


def _pitches(samples: Samples, frames: int) -> list[int]:
    """Each frame's strongest pitch as a MIDI note number, or 0 where the clip is quiet."""
    half = round(_FRAME_SAMPLES)
    middles = np.rint((np.arange(frames) + 0.5) * _FRAME_SAMPLES).astype(int)
    windows = sliding_window_view(np.pad(samples, half, "edge"), 2 * half)[middles]
    windows = (windows - windows.mean(axis=1, keepdims=True)) * np.hanning(2 * half)
    hertz = np.fft.rfftfreq(_SPECTRUM_SIZE, 1 / CLIP_RATE)
    strengths = np.abs(np.fft.rfft(windows, _SPECTRUM_SIZE))[:, hertz >= _LOWEST_HZ]
    strongest = hertz[hertz >= _LOWEST_HZ][strengths.argmax(axis=1)]
    pitches = np.rint(69 + 12 * np.log2(strongest / 440)).astype(int)
    levels = windows.std(axis=1)
    is_heard = levels > max(_QUIET * levels.max(), 1 / 1024)  # less is silence in eight bits
    return [int(pitch) for pitch in np.where(is_heard, pitches, 0)]
