"""The headphone jack: a ring of samples that the DAC plays round and round, refilled each frame.

A frame's samples are heard a fixed time after the frame was due to begin, so one that is late,
as after a collection, leaves no gap. If they run out all the same, a timer's interrupt empties
the ring and stops the buzzer, or the DAC would play the last notes for ever.
"""

from array import array

import pyb
from micropython import const

from firmware.pacer import TICK_US
from pillbox._runtime import mix_sound
from pillbox._sound import mixer
from pillbox._sound.waves import FADE, TAIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.chips.u585 import Dac
    from firmware.drivers.pwm import Buzzer

_TWO_TICKS = const(735)  # samples, at 22,050 a second
_RATE = const(22_048)  # the port rounds its divider down, and this gives both chips the nearest
_DELAY_US = const(47_000)
_GAINS = const((0, 1, 2, 4, 8))

# These are in samples.
_RING = const(2048)
_MOST_AHEAD = const(1536)  # any more, and the DAC has in truth gone past
_LEAST_AHEAD = const(32)  # time enough to mix the next
_RESERVE = const(200)  # that a game which runs ever later is given
_TOLERANCE = const(32)
_MOST_STRETCH = const(140)

_TICKS_TO_FINISH = const(4)  # after the last sound, until all of it has been heard
_TIMER_HZ = const(8)  # it takes longer to go round than the ring does


class Jack:
    mixer = mixer

    def __init__(self, dac: "type[Dac]", timer: int, buzzer: "Buzzer") -> None:
        self._ring = array("H", bytes(2 * _RING))
        mixer.silence(self._ring)
        self._dac = dac(self._ring, _RATE)
        self._buzzer = buzzer
        self._timer = pyb.Timer(timer, freq=_TIMER_HZ)
        self._last_count: int = self._timer.period()
        self._on_empty = self._run_dry  # a bound method is made on the heap
        self._gain = self._at = self._quiet_ticks = 0
        self._count = _TWO_TICKS // 2
        self._is_fed, self._was_cut = False, True

    def set_level(self, level: int) -> None:
        self._gain = _GAINS[level]

    def feed(self, ticks: int, late_us: int) -> None:
        for _ in range(ticks):
            self._count = _TWO_TICKS - self._count
            self._feed(self._count, (_DELAY_US - late_us) // 100 * 441 // 200)
            late_us -= TICK_US

    def stop(self) -> None:
        mixer.silence(self._ring)
        self._dac.flush(0, _RING)
        self._timer.callback(None)
        self._is_fed, self._was_cut = False, True

    def _feed(self, count: int, wanted: int) -> None:
        """Add about `count` samples, the first of which should have `wanted` others before it."""
        ahead = self._ahead() if self._is_fed else 0
        if self._is_fed and not _LEAST_AHEAD <= ahead <= _MOST_AHEAD:
            if ahead < _LEAST_AHEAD or ahead > _RING - FADE:
                mix_sound(0)  # too late: the last samples are fading, and the timer will stop it
                return
            self.stop()
        if self._is_fed:
            count += _stretch(max(wanted, _RESERVE) - ahead)
            self._expect_more(ahead + count)
            self._quiet_ticks = 0 if mix_sound(count) else self._quiet_ticks + 1
            self._write(count)
            if self._quiet_ticks == _TICKS_TO_FINISH:
                self.stop()
        else:
            if self._was_cut:
                self._was_cut = False
                mixer.restart()
            if wanted < _LEAST_AHEAD:
                mix_sound(0)  # its time has gone by
            elif mix_sound(count):
                self._begin(count, wanted)
        # In silence too, so that sounds lie as many samples apart as their frames do.
        self._at = (self._at + count) % _RING

    def _begin(self, count: int, wanted: int) -> None:
        ahead = self._ahead()
        if _stretch(wanted - ahead) or ahead < _LEAST_AHEAD:
            self._at = (self._at + wanted - ahead) % _RING
            ahead = wanted
        self._is_fed = True
        self._quiet_ticks = 0
        self._expect_more(ahead + count)
        self._timer.callback(self._on_empty)
        self._write(count)

    def _ahead(self) -> int:
        """How many samples the DAC has yet to play."""
        return (self._at - self._dac.position()) % _RING

    def _write(self, count: int) -> None:
        mixer.write(self._ring, self._at, count, self._gain)
        self._dac.flush(self._at, count + TAIL)

    def _expect_more(self, samples: int) -> None:
        """Have the timer run out once these have played and faded."""
        last = self._last_count
        self._timer.counter(last - last // (_RATE // _TIMER_HZ) * (samples + FADE))

    def _run_dry(self, timer: object) -> None:
        """In the interrupt, so it must not allocate."""
        self.stop()
        self._buzzer.play(0)


def _stretch(lacking: int) -> int:
    """How many samples to add to a frame: the clocks drift, and a slow game slows its music."""
    if lacking > _TOLERANCE:
        return min(lacking - _TOLERANCE, _MOST_STRETCH)
    return max(lacking + _TOLERANCE, -_MOST_STRETCH) if lacking < -_TOLERANCE else 0
