"""A passive buzzer on a PWM pin."""

from collections import deque
from typing import NamedTuple

from pillbox_emulator.devices.clock import Clock

_KEPT = 4096


class Tone(NamedTuple):
    start: int  # console time in ns
    hz: float  # 0 is silence
    duty: float  # loudest at 0.5


class Buzzer:
    def __init__(self, clock: Clock) -> None:
        self.tone = Tone(0, 0, 0)
        self.changes: deque[Tone] = deque(maxlen=_KEPT)  # a listener takes them from the left
        self._clock = clock

    def drive(self, hz: float, duty: float) -> None:
        if not 0 < duty < 1:  # a steady level moves no air
            hz = duty = 0
        if (hz, duty) != self.tone[1:]:
            self.tone = Tone(self._clock.now, hz, duty)
            self.changes.append(self.tone)
