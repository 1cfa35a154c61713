"""A console's sound as 16-bit samples: the jack's mix, or the buzzer's square wave."""

from contextlib import suppress
from typing import Protocol

import numpy as np

from pillbox_base.errors import PillboxError
from pillbox_emulator.console import Console
from pillbox_emulator.recording.listener import Listener
from pillbox_emulator.recording.synth import BUZZER_RATE, Synth
from pillbox_emulator.recording.synth import Samples as Samples

JACK_RATE = 22_050

_DAC_SILENCE = 2048
_DAC_TO_16_BITS = 16
_LAST_MS = 55  # the jack's delay, and a fade
# By core. A Thumby game has a `time` of its own, and the host core has no `pyb.delay`.
_WAIT = {"host": "__import__('utime').sleep_ms", "chip": "__import__('pyb').delay"}
_BUZZER_FADE_SECONDS = 0.005


class Recorder(Protocol):
    """It starts when it is made."""

    def take(self) -> Samples:
        """All of console time since the last call, silence included."""

    def finish(self) -> Samples:
        """Between frames: what is still to be heard if no further one runs."""


def sample_rate(of_jack: bool) -> int:
    return JACK_RATE if of_jack else BUZZER_RATE


def take_from_jack(console: Console) -> Samples:
    levels = np.array(console.hardware.dac.take(), np.int16)
    return (levels - _DAC_SILENCE) * _DAC_TO_16_BITS


class JackRecorder:
    """For a console that is `listening`."""

    def __init__(self, console: Console) -> None:
        self._console = console
        console.hardware.dac.take()

    def take(self) -> Samples:
        return take_from_jack(self._console)

    def finish(self) -> Samples:
        # The console itself must wait, for its interrupt ends the sound where the samples do.
        with suppress(PillboxError):  # it has no memory left, or has just been aborted
            self._console.core.evaluate(f"{_WAIT[self._console.core_name]}({_LAST_MS})")
        return self.take()


class BuzzerRecorder:
    def __init__(self, console: Console) -> None:
        self._listener = Listener(console.hardware)
        self._synth = Synth()
        self._seconds = 0.0

    def take(self) -> Samples:
        return np.concatenate([self._render(*span) for span in self._listener.take()])

    def finish(self) -> Samples:
        return np.trim_zeros(self._render(0, 0, _BUZZER_FADE_SECONDS), "b")

    def _render(self, hz: float, level: float, seconds: float) -> Samples:
        start = round(self._seconds * BUZZER_RATE)
        self._seconds += seconds
        return self._synth.render(hz, level, round(self._seconds * BUZZER_RATE) - start)
