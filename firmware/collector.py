"""Decides when garbage is collected, and keeps allocation quick in between.

Left alone, MicroPython collects when the heap is full, in the middle of a frame, and from then on
sweeps the whole heap. It also searches for room from the first gap, however small, and only
objects of one block move that starting point on. So after a busy frame this module fills the
gaps that are too small to use. The address at which it arrives tells how much has been used, which
`gc.mem_alloc()` would take half a frame to count.
"""

import gc
from time import ticks_diff, ticks_us

from micropython import const

_WORTH_COLLECTING = const(48 * 1024)  # in spare time
_MOST_GARBAGE = const(200 * 1024)  # then it is collected after a frame, whatever that costs
_BACKSTOP = const(260 * 1024)  # MicroPython's own threshold, for a frame that makes that much

_LIGHT_FRAME_US = const(1000)  # a game that took less has allocated little, and quickly
_LITTLE = const(256)  # bytes, most of them the look's own
_LONGEST_REST = const(16)  # frames between looks, for a game that allocates nothing

_USABLE_GAP = const(64)
_LARGE_GAP = const(2048)  # there is seldom one among live objects
_MOST_FILLED = const(400)  # blocks in one look


class Collector:
    def __init__(self) -> None:
        self._rest = self._frames_to_look = 1
        gc.threshold(_BACKSTOP)
        self._collect()

    def tidy(self, game_us: int, spare_us: int) -> None:
        """Call after each frame, with the time that the game took and the time that is left."""
        if game_us < _LIGHT_FRAME_US:
            return
        self._frames_to_look -= 1
        if self._frames_to_look:
            return
        before, self._frontier = self._frontier, _fill_small_gaps()
        is_quiet = 0 <= self._frontier - before < _LITTLE
        self._frames_to_look = self._rest = min(2 * self._rest, _LONGEST_REST) if is_quiet else 1
        garbage = self._frontier - self._live_end
        if garbage > (_WORTH_COLLECTING if spare_us > self._took_us else _MOST_GARBAGE):
            self._collect()

    def _collect(self) -> None:
        began = ticks_us()
        gc.collect()
        self._frontier = self._live_end = _next_gap(_LARGE_GAP)
        self._took_us = ticks_diff(ticks_us(), began)


def _next_gap(size: int) -> int:
    """The address of the first gap of this many bytes, which is then garbage."""
    try:
        return id((None,) * (size // 4))
    except MemoryError:
        return 0


def _fill_small_gaps() -> int:
    frontier = _next_gap(_USABLE_GAP)
    try:
        for _ in range(_MOST_FILLED):
            if id((None,) * 1) > frontier:
                break
    except MemoryError:
        pass
    return frontier
