"""Writes sound to a WAV file as it comes."""

import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_base.files import replacing
from pillbox_emulator.recording.sound import Samples

_MAX_HOURS = 13  # a WAV file ends at 4 GB


@contextmanager
def write_wav(path: Path, rate: int) -> Iterator["WavWriter"]:
    with replacing(path) as file, wave.open(file, "wb") as sound:
        yield WavWriter(sound, rate)


class WavWriter:
    def __init__(self, sound: wave.Wave_write, rate: int) -> None:
        sound.setnchannels(1)
        sound.setsampwidth(2)
        sound.setframerate(rate)
        self._sound = sound

    def add(self, samples: Samples) -> None:
        if self._sound.getnframes() > _MAX_HOURS * 3600 * self._sound.getframerate():
            raise PillboxError(f"A WAV file holds at most {_MAX_HOURS} hours.")
        self._sound.writeframesraw(samples.tobytes())
