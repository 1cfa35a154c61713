"""The headphone jack: a ring of samples that the DAC plays round and round, refilled each frame.

A frame's samples are heard a fixed time after the frame was due to begin, so one that is late,
as after a collection, leaves no gap. If they run out all the same, a timer's interrupt empties
the ring, or the DAC would play the last notes for ever. The next interrupt stops the buzzer.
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
_RESERVE = const(450)  # enough for a game at half its speed
_TOLERANCE = const(32)
_MOST_STRETCH = const(367)
_MOST_SQUEEZE = const(140)

_TICKS_TO_FINISH = const(4)  # after the last sound, until all of it has been heard
_LAST_COUNT = const(2756)  # of the timer, which counts samples: an eighth of a second


class Jack:
    mixer = mixer

    def __init__(self, dac: "type[Dac]", timer: int, buzzer: "Buzzer") -> None:
        self._ring = array("H", bytes(2 * _RING))
        mixer.silence(self._ring)
        self._dac = dac(self._ring, _RATE)
        self._buzzer = buzzer
        self._timer = pyb.Timer(timer)
        self._timer.init(prescaler=self._timer.source_freq() // _RATE - 1, period=_LAST_COUNT)
        self._on_empty = self._run_dry  # a bound method is made on the heap
        self._gain = self._at = self._quiet_ticks = self._slips = self._last_wanted = 0
        self._count = _TWO_TICKS // 2
        self._is_fed, self._was_cut = False, True

    def set_level(self, level: int) -> None:
        self._gain = _GAINS[level]

    def feed(self, ticks: int, late_us: int) -> None:
        self._count = count = _TWO_TICKS - self._count
        if self._is_fed or mixer.may_sound:
            wanted = self._wanted(_DELAY_US - ticks * TICK_US - late_us)
            count = self._go_on(count, wanted) if self._is_fed else self._begin(count, wanted)
        # In silence too, so that sounds lie as many samples apart as their frames do.
        self._at = (self._at + count) % _RING
        if ticks > 1:
            self.feed(ticks - 1, late_us)

    def stop(self) -> None:
        self._empty()
        self._timer.callback(None)

    def _wanted(self, until_heard_us: int) -> int:
        """How many samples should play before this frame's."""
        wanted = until_heard_us // 100 * 441 // 200
        # A game that slips further behind twice running will not catch up, so its music slows too.
        if wanted < self._last_wanted - _TOLERANCE:
            self._slips = 3 if self._slips else 1
        elif self._slips:
            self._slips -= 1
        self._last_wanted = wanted
        return _RESERVE if self._slips > 1 and wanted < _RESERVE else wanted

    def _go_on(self, count: int, wanted: int) -> int:
        """Gives how many samples it has added."""
        ahead = (self._at - self._dac.position()) % _RING
        if ahead < _LEAST_AHEAD or ahead > _RING - FADE:
            mix_sound(0)  # too late: the last samples are fading, and the timer will stop them
            return 0
        if ahead > _MOST_AHEAD or not self._is_fed:
            self.stop()
            return self._begin(count, wanted)
        lacking = wanted - ahead  # a little, as the two clocks drift apart
        if lacking > _TOLERANCE:
            count += min(lacking - _TOLERANCE, _MOST_STRETCH)
        elif lacking < -_TOLERANCE:
            count += max(lacking + _TOLERANCE, -_MOST_SQUEEZE)
        self._expect_more(ahead + count)
        self._quiet_ticks = 0 if mix_sound(count) else self._quiet_ticks + 1
        self._write(count)
        if self._quiet_ticks == _TICKS_TO_FINISH:
            self.stop()
        return count

    def _begin(self, count: int, wanted: int) -> int:
        if self._was_cut:
            self._was_cut = False
            mixer.restart()
        if wanted < _LEAST_AHEAD:
            mix_sound(0)  # its time has gone by
            self._timer.counter(0)  # but this is no stall
        elif mix_sound(count):
            ahead = (self._at - self._dac.position()) % _RING
            if abs(wanted - ahead) > _TOLERANCE or ahead < _LEAST_AHEAD:
                self._at = (self._at + wanted - ahead) % _RING
                ahead = wanted
            self._is_fed = True
            self._quiet_ticks = 0
            self._expect_more(ahead + count)
            self._timer.callback(self._on_empty)
            self._write(count)
        return count

    def _write(self, count: int) -> None:
        mixer.write(self._ring, self._at, count, self._gain)
        self._dac.flush(self._at, count + TAIL)

    def _expect_more(self, samples: int) -> None:
        """Have the timer run out once these have played and faded."""
        self._timer.counter(_LAST_COUNT - samples - FADE)

    def _empty(self) -> None:
        mixer.silence(self._ring)
        self._dac.flush(0, _RING)
        self._is_fed, self._was_cut = False, True

    def _run_dry(self, timer: object) -> None:
        """In the interrupt, so it must not allocate."""
        if self._is_fed:
            self._empty()
        else:
            self._buzzer.play(0)
            self._timer.callback(None)
