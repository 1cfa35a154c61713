"""Decides when garbage is collected, and keeps allocation quick in between.

A collection takes over a frame's time however little garbage there is, since it reads all that is
live, and more once the heap has been full. So it is done early, between two frames, if the game
leaves time for it. A game that leaves none drops fewest draws if it is put off until the heap is
full, when MicroPython does it.

MicroPython searches for room from the first gap, however small, and only objects of one block move
that starting point on. So this module fills the gaps that are too small to use. The address at
which it arrives tells how much garbage there is, which `gc.mem_alloc()` takes a frame to count.
"""

import gc
from time import ticks_diff, ticks_us

from micropython import const

from firmware import for_starting
from firmware.config import HEAP
from firmware.pacer import TICK_US, Pacer

LIGHT_FRAME_US = const(400)  # a game that took less has allocated little, and quickly

_WORTH_COLLECTING = const(64 * 1024)
_WORTH_CATCHING_UP = const(192 * 1024)  # for a busy game, which then runs late for several frames
_LEAST_APART_US = const(500_000)  # each makes a frame late, and more would show
# MicroPython's own limit, for a game that makes this much at once. What it builds, such as a level,
# would else lie among its garbage all over the heap, and leave no large gap.
_THRESHOLD = const(128 * 1024)
_LOADING_THRESHOLD = HEAP // 3  # on a large heap, this spares most games a collection as they load
_NO_THRESHOLD = const(-1)

_LITTLE = const(256)  # bytes, most of them the look's own
_RAREST_LOOKS = const(16)  # frames apart, for a game that allocates nothing

_USABLE_GAP = const(64)
_LARGE_GAP = const(2048)  # there is seldom one among live objects
_MOST_FILLED = const(300)  # blocks in one look


class Collector:
    """It knows the heap by two addresses. What lies between them is taken to be garbage."""

    @for_starting
    def __init__(self, pacer: Pacer) -> None:
        """Make it before the game is loaded."""
        self._pacer = pacer
        self._live_end = 0  # what allocation had reached after the latest collection
        self._frontier = 0  # and at the latest look
        self._frames_between_looks = self._frames_to_look = 1
        self._collected_at = self._collecting_us = self._threshold = 0
        self._collect()
        self._set_threshold(_LOADING_THRESHOLD)

    def note_loaded(self) -> None:
        """Take all that the game has made so far to be live."""
        self._frontier = self._live_end = _next_gap(_LARGE_GAP)
        self._set_threshold(_LOADING_THRESHOLD + _THRESHOLD)  # loading may have come close to it

    def tidy(self) -> None:
        """Call after each frame that was not light."""
        self._frames_to_look -= 1
        if self._frames_to_look:
            return
        growth = self._look()
        garbage = self._frontier - self._live_end
        if garbage <= _WORTH_COLLECTING:
            # Steady garbage first fills the gaps among live objects, unseen, and must not set
            # MicroPython off. Only a burst should.
            if growth >= _LITTLE:
                self._set_threshold(self._threshold + growth)
        elif self._is_good_time(garbage):
            self._collect()
        else:
            gc.threshold(_NO_THRESHOLD)

    def _look(self) -> int:
        """Gives how far allocation has moved on. While that is little, looks get rarer."""
        before, self._frontier = self._frontier, _fill_small_gaps()
        growth = self._frontier - before
        if growth < -_LARGE_GAP:  # MicroPython, or the game, has collected
            self._collected_at = ticks_us()
            self._threshold = _THRESHOLD
        frames = min(2 * self._frames_between_looks, _RAREST_LOOKS) if 0 <= growth < _LITTLE else 1
        self._frames_to_look = self._frames_between_looks = frames
        return growth

    def _is_good_time(self, garbage: int) -> bool:
        """Whether the frames after a collection would be drawn, and the last was a while ago."""
        if 0 <= ticks_diff(ticks_us(), self._collected_at) < _LEAST_APART_US:
            return False
        if garbage > _WORTH_CATCHING_UP:
            return self._pacer.could_make_up(self._collecting_us)
        spare = self._pacer.spare_us()
        late = self._collecting_us - spare
        return late < TICK_US or late < 2 * spare

    def _collect(self) -> None:
        began = ticks_us()
        gc.collect()
        self._frontier = self._live_end = _next_gap(_LARGE_GAP)
        self._set_threshold(_THRESHOLD)
        self._collected_at = ticks_us()
        self._collecting_us = ticks_diff(self._collected_at, began)

    def _set_threshold(self, threshold: int) -> None:
        self._threshold = threshold
        gc.threshold(threshold)


def _next_gap(size: int) -> int:
    """The address of the first gap of this many bytes, which is then garbage."""
    try:
        return id((None,) * (size // 4))
    except MemoryError:
        return 0


def _fill_small_gaps() -> int:
    """Returns the address that allocation has reached."""
    frontier = _next_gap(_USABLE_GAP)
    try:
        _fill_up_to(frontier)
    except MemoryError:
        pass
    return frontier


def _fill_up_to(frontier: int) -> None:
    """Kept small. A larger function's locals would be in the heap, and leave a gap as it ends."""
    address_of, one_block = id, object  # finding a built-in name would take longer than the rest
    for _ in range(_MOST_FILLED):
        if address_of(one_block()) > frontier:
            break
