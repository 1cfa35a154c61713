"""Writes the buzzer's sound to a WAV file as it comes."""

import wave
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_base.files import replacing
from pillbox_emulator.recording.listener import Span
from pillbox_emulator.recording.synth import SAMPLE_RATE, Synth

_MAX_HOURS = 13  # a WAV file ends at 4 GB
_FADE_SECONDS = 0.005


@contextmanager
def write_wav(path: Path) -> Iterator["WavWriter"]:
    with replacing(path) as file, wave.open(file, "wb") as sound:
        writer = WavWriter(sound)
        yield writer
        writer.finish()


class WavWriter:
    def __init__(self, sound: wave.Wave_write) -> None:
        sound.setnchannels(1)
        sound.setsampwidth(2)
        sound.setframerate(SAMPLE_RATE)
        self._sound = sound
        self._synth = Synth()
        self._seconds = 0.0
        self._sounding = False

    def add(self, spans: Iterable[Span]) -> None:
        if self._seconds > _MAX_HOURS * 3600:
            raise PillboxError(f"A WAV file holds at most {_MAX_HOURS} hours.")
        for span in spans:
            self._write(span)

    def finish(self) -> None:
        if self._sounding:
            self._write(Span(0, 0, _FADE_SECONDS))

    def _write(self, span: Span) -> None:
        self._seconds += span.seconds
        self._sounding = span.hz > 0
        count = round(self._seconds * SAMPLE_RATE) - self._sound.getnframes()
        self._sound.writeframesraw(self._synth.render(span.hz, span.level, count).tobytes())
