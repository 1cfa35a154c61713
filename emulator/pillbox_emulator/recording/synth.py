"""Turns the buzzer's pitches into samples."""

import numpy as np
from numpy.typing import NDArray

BUZZER_RATE = 44_100
FULL_SCALE = 9_000  # a square wave is loud: leave plenty of room
_RAMP_SAMPLES = BUZZER_RATE * 4 // 1000

Samples = NDArray[np.int16]


class Synth:
    """A square wave that never clicks: its phase runs on, and its loudness glides."""

    def __init__(self) -> None:
        self._phase = 0.0
        self._cycles_per_sample = 0.0
        self._level = 0.0

    def render(self, hz: float, level: float, count: int) -> Samples:
        """The next `count` samples of a tone, at a level from 0 to 1. 0 Hz is silence."""
        if 0 < hz < BUZZER_RATE / 2:
            self._cycles_per_sample = hz / BUZZER_RATE
        else:
            level = 0.0  # the last pitch fades out
        if count == 0 or level == self._level == 0:
            return np.zeros(count, np.int16)
        steps = np.arange(1, count + 1)
        reach = steps / _RAMP_SAMPLES
        levels = self._level + np.clip(level - self._level, -reach, reach)
        phases = (self._phase + steps * self._cycles_per_sample) % 1
        self._level = level if abs(level - self._level) <= reach[-1] else float(levels[-1])
        self._phase = float(phases[-1])
        return np.asarray(self._square(phases) * levels * FULL_SCALE, np.int16)

    def _square(self, phases: NDArray[np.float64]) -> NDArray[np.float64]:
        # Each edge is a parabola two samples wide. Sharp edges would alias into stray pitches.
        triangle = np.abs(phases - 0.5) - 0.25
        edge = np.clip(triangle / self._cycles_per_sample, -1, 1)
        return np.asarray(edge * (2 - np.abs(edge)))
