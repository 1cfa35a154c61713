"""Follows the buzzer, and says what was heard for how long."""

import math
from typing import NamedTuple

from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.hardware import Hardware


class Span(NamedTuple):
    hz: float
    level: float  # 0 to 1
    seconds: float


class Listener:
    def __init__(self, hardware: Hardware) -> None:
        self._buzzer, self._clock = hardware.buzzer, hardware.clock
        self._buzzer.changes.clear()
        self._tone = self._buzzer.tone
        self._since = self._clock.now

    def take(self) -> list[Span]:
        """All of console time since the last call, silence included."""
        spans = []
        while self._buzzer.changes:
            tone = self._buzzer.changes.popleft()
            spans.append(self._until(tone.start))
            self._tone = tone
        spans.append(self._until(self._clock.now))
        return spans

    def _until(self, end: int) -> Span:
        seconds, self._since = (end - self._since) / SECOND, end
        # The strength of a pulse wave's fundamental, which is most of what a buzzer passes on.
        return Span(self._tone.hz, math.sin(math.pi * self._tone.duty), seconds)
