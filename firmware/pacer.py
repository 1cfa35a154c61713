"""Keeps frames to the clock. A late frame drops its draw, never its update."""

from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_us

from micropython import const

from firmware import for_starting, mailbox

TICK_US = const(16_667)  # a sixtieth of a second

_SLOW_UPDATE_US = const(50_000)  # such an update, a save for instance, is a stall
_STALL_US = const(250_000)
_CATCH_UP_FRAMES = const(8)
_MOST_DROPPED = const(15)
_MOST_DROPPED_IN_VAIN = const(3)  # while updates alone overrun, so that there is no catching up


def _soon_made_up(spare_us: int, frame_us: int) -> int:
    """How late a game may run with no draw dropped, if its frames have this much to spare."""
    late = spare_us * _CATCH_UP_FRAMES
    return late if late < frame_us else frame_us


class Pacer:
    @for_starting
    def __init__(self) -> None:
        self._due = self._began = 0  # when this frame should end, and when it did begin
        self._length = TICK_US
        self._spared_us = TICK_US  # by the latest frame that ended early
        self._late_us = 0  # after the latest update; below zero if there was time left
        self._dropped = 0  # draws, since the last that was made

    def start(self) -> None:
        """The first frame begins now."""
        self._due = ticks_us()

    def begin(self, ticks: int) -> None:
        """Start a frame that is this many ticks long."""
        self._began = ticks_us()
        self._length = length = ticks * TICK_US
        self._due = ticks_add(self._due, length)

    def has_time_to_draw(self) -> bool:
        """Ask once in each frame, after its update."""
        self._late_us = late = ticks_diff(ticks_us(), self._due)
        if late > 0 and late > _soon_made_up(self._spared_us, self._length):
            took = self.used_us()
            patience = _MOST_DROPPED_IN_VAIN if took > self._length else _MOST_DROPPED
            if late < _STALL_US and took < _SLOW_UPDATE_US and self._dropped < patience:
                self._dropped += 1
                mailbox.write(mailbox.LATE, 1)
                return False
            self._due = ticks_us()  # carry on from here, and do not race to catch up
        self._dropped = 0
        return True

    def could_make_up(self, stall_us: int) -> bool:
        """Whether a stall after this frame would leave the next, if it is alike, time to draw."""
        spare = self.spare_us()
        return stall_us - spare + self._late_us < _soon_made_up(spare, self._length)

    def used_us(self) -> int:
        return ticks_diff(ticks_us(), self._began)

    def spare_us(self) -> int:
        return ticks_diff(self._due, ticks_us())

    def wait(self, at_most_us: int = _STALL_US) -> None:
        """Until the frame's end."""
        now = ticks_us()
        spare = ticks_diff(self._due, now)
        if spare > self._length:  # a stall so long that the ticks went round
            self._due = now
        elif spare > 0:
            self._spared_us = spare
            spare = spare if spare < at_most_us else at_most_us
            sleep_ms(spare // 1000)  # this rests the processor, but can end a millisecond early
            sleep_us(spare - ticks_diff(ticks_us(), now))
