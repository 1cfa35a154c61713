"""Console time, which passes only as the cores and the buses say."""

import heapq
import itertools
from collections.abc import Callable

MILLISECOND = 1_000_000
SECOND = 1_000_000_000

Event = tuple[int, int, Callable[[], None]]


class Clock:
    def __init__(self) -> None:
        self.now = 0  # nanoseconds since power-on
        self.idle = 0  # how many of them the processor slept
        self.ticks_start = 0  # what `ticks` is ahead of `now`. A test can set it near the wrap
        self.on_advance: Callable[[], None] | None = None
        self._events: list[Event] = []
        self._order = itertools.count()

    @property
    def ticks(self) -> int:
        """The time that the chip's tick counters tell, in ns."""
        return self.now + self.ticks_start

    def after(self, delay: int, action: Callable[[], None]) -> Event:
        """Have something happen beside the processor, such as a contact closing, in `delay` ns."""
        event = (self.now + delay, next(self._order), action)
        heapq.heappush(self._events, event)
        return event

    def cancel(self, event: Event) -> None:
        self._events.remove(event)
        heapq.heapify(self._events)

    @property
    def next_event(self) -> int | None:
        """A core runs no further than this at a stretch, so that interrupts come on time."""
        return self._events[0][0] if self._events else None

    def advance(self, duration: int) -> None:
        end = self.now + duration
        while self._events and self._events[0][0] <= end:
            self.now, _, action = heapq.heappop(self._events)
            action()
        self.now = end
        if self.on_advance:
            self.on_advance()

    def sleep(self, duration: int) -> int:
        """Idle for that long, or only up to the next event. Returns how long it was."""
        if self._events:
            duration = min(duration, self._events[0][0] - self.now)
        self.idle += duration
        self.advance(duration)
        return duration
