"""Bridges the console's clock and the sound card's, which never quite agree."""

import threading
import time
from collections import deque

import numpy as np

from pillbox_emulator.recording.sound import JACK_RATE, Samples

_FADE_SECONDS = 0.005
_RESERVE_SECONDS = 0.02  # still waiting at the emptiest, so that a late frame leaves no gap
_MOST_EXCESS_SECONDS = 0.06  # any more is skipped
_LONGEST_BURST_SECONDS = 0.2
_TAKES_WATCHED = 50
_LEEWAY_SECONDS = 0.004
_FRAMES_WATCHED = 30
_MOST_STRETCH = 0.015


class SoundQueue:
    """Samples on their way to the sound card. Wherever they start or break off, they fade."""

    def __init__(self, rate: int = JACK_RATE) -> None:
        self.rate = rate
        self._lock = threading.Lock()
        self._fade = self._count(_FADE_SECONDS)
        self._samples: Samples = np.zeros(0, np.int16)
        self._has_ended = True  # in a fade
        self._waited: deque[int] = deque(maxlen=_FRAMES_WATCHED)  # as each frame came
        # Some sound cards take several times in a row, and then not for a while.
        self._bursts = deque([self._count(_RESERVE_SECONDS)], maxlen=_TAKES_WATCHED)
        self._taken_at = 0.0

    def add(self, samples: Samples) -> None:
        """Play all of these, however many, after those that are waiting."""
        with self._lock:
            self._append(samples)

    def stream(self, samples: Samples) -> None:
        """Play a frame of a console that runs in real time, with a short and steady delay."""
        with self._lock:
            burst = min(max(self._bursts), self._count(_LONGEST_BURST_SECONDS))
            enough = burst + self._count(_RESERVE_SECONDS)
            if len(self._samples) > enough + self._count(_MOST_EXCESS_SECONDS):
                self._end_after(enough)
            if self._has_ended:
                self._waited.clear()
                self._samples = _padded(self._samples, enough)
            self._waited.append(len(self._samples))
            self._append(self._stretched(samples))

    def hush(self) -> None:
        with self._lock:
            self._end_after(self._fade)

    def take(self, count: int) -> Samples:
        """The next samples, and silence if they run out."""
        with self._lock:
            self._note_take(count)
            if not self._has_ended and len(self._samples) < count + self._fade:
                self._end_after(len(self._samples))
            taken, self._samples = self._samples[:count], self._samples[count:]
        return _padded(taken, count)

    def _count(self, seconds: float) -> int:
        return round(seconds * self.rate)

    def _note_take(self, count: int) -> None:
        before, self._taken_at = self._taken_at, time.perf_counter()
        is_in_a_row = self._count(self._taken_at - before) < count // 4
        self._bursts.append(self._bursts[-1] + count if is_in_a_row else count)

    def _append(self, samples: Samples) -> None:
        if self._has_ended and len(samples):
            self._has_ended = False
            samples = self._faded(samples[::-1])[::-1]
        self._samples = np.concatenate([self._samples, samples])

    def _end_after(self, count: int) -> None:
        self._samples = self._faded(self._samples[:count])
        self._has_ended = True

    def _faded(self, samples: Samples) -> Samples:
        faded = samples.copy()
        tail = faded[-self._fade :]
        tail[:] = tail * np.linspace(1, 0, len(tail))
        return faded

    def _stretched(self, samples: Samples) -> Samples:
        """A little longer if the queue has lately run low, or shorter if it has stayed high."""
        if len(self._waited) < _FRAMES_WATCHED or not len(samples):
            return samples
        lacking = self._count(_RESERVE_SECONDS) - min(self._waited)
        if abs(lacking) < self._count(_LEEWAY_SECONDS):
            return samples
        most = len(samples) * _MOST_STRETCH
        extra = round(min(max(lacking / _FRAMES_WATCHED, -most), most))
        places = np.linspace(0, len(samples) - 1, len(samples) + extra)
        return np.asarray(np.interp(places, np.arange(len(samples)), samples), np.int16)


def _padded(samples: Samples, count: int) -> Samples:
    if len(samples) >= count:
        return samples
    return np.concatenate([samples, np.zeros(count - len(samples), np.int16)])
