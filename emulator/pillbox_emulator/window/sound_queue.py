"""Bridges the console's clock and the sound card's, which never quite agree."""

import threading
from collections import deque
from collections.abc import Iterable

from pillbox_emulator.recording.listener import Span

_LONGEST_LAG = 0.07
_USUAL_LAG = 0.035
_LONGEST_HOLD = 0.15
_SILENCE = Span(0, 0, 0)


class SoundQueue:
    """It holds tones, not samples, so running dry or skipping only changes a note's length."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._spans: deque[Span] = deque()
        self._last = _SILENCE
        self._starved = 0.0

    def add(self, spans: Iterable[Span]) -> None:
        with self._lock:
            lag = sum(span.seconds for span in self._spans)
            if lag > _LONGEST_LAG:
                self._take(lag - _USUAL_LAG)
            self._spans.extend(spans)
            self._starved = 0.0

    def hush(self) -> None:
        with self._lock:
            self._spans.clear()
            self._last = _SILENCE

    def take(self, seconds: float) -> list[Span]:
        with self._lock:
            return self._take(seconds)

    def _take(self, seconds: float) -> list[Span]:
        taken = []
        while self._spans and seconds > 0:
            span = self._last = self._spans.popleft()
            if span.seconds > seconds:
                self._spans.appendleft(span._replace(seconds=span.seconds - seconds))
            taken.append(span._replace(seconds=min(span.seconds, seconds)))
            seconds -= span.seconds
        if seconds > 0:
            # A buzzer goes on sounding through a late frame, but a hung game should not drone.
            self._starved += seconds
            held = self._last if self._starved < _LONGEST_HOLD else _SILENCE
            taken.append(held._replace(seconds=seconds))
        return taken
