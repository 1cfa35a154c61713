"""MicroPython's `time`, on the console's virtual clock."""

import calendar
import sys
import time
from collections.abc import Sequence
from operator import index

from pillbox_emulator.cores.host.processor import Processor

_READ_NS = 5_000  # code takes no time here, but a loop that watches the clock must end
_TICKS = (1 << 30) - 1
_HALF = 1 << 29
_EPOCH = calendar.timegm((2000, 1, 1, 0, 0, 0))
_POWER_ON = calendar.timegm((2015, 1, 1, 0, 0, 0)) - _EPOCH  # what an unset RTC reads


class Time:
    def __init__(self, cpu: Processor) -> None:
        self._cpu = cpu

    def _now_us(self) -> int:
        # The pacer looks more often if the jack is wired, which must not show in a game's time.
        if sys._getframe(2).f_globals.get("__name__") != "firmware.pacer":
            self._cpu.work(_READ_NS)
        return self._cpu.hardware.clock.ticks // 1000

    def ticks_us(self) -> int:
        return self._now_us() & _TICKS

    ticks_cpu = ticks_us

    def ticks_ms(self) -> int:
        return self._now_us() // 1000 & _TICKS

    @staticmethod
    def ticks_diff(end: int, start: int, /) -> int:
        return ((end - start + _HALF) & _TICKS) - _HALF

    @staticmethod
    def ticks_add(ticks: int, delta: int, /) -> int:
        if not -_HALF < delta < _HALF:
            raise OverflowError("ticks interval overflow")
        return (ticks + delta) & _TICKS

    def sleep_us(self, microseconds: int, /) -> None:
        if index(microseconds) > 0:
            self._cpu.wait_ns(microseconds * 1000)

    def sleep_ms(self, milliseconds: int, /) -> None:
        if index(milliseconds) >= 0:
            self._cpu.wait_ticks(max(milliseconds, 1))

    def sleep(self, seconds: float, /) -> None:
        self.sleep_ms(int(seconds * 1000))

    def time_ns(self) -> int:
        self._cpu.hardware.mcu.rtc.start()
        return (_POWER_ON * 1_000_000 + self._now_us()) * 1000

    def time(self) -> int:
        return self.time_ns() // 1_000_000_000

    def gmtime(self, seconds: int | None = None, /) -> tuple[int, ...]:
        return tuple(time.gmtime(_EPOCH + (self.time() if seconds is None else seconds)))[:8]

    localtime = gmtime

    @staticmethod
    def mktime(moment: Sequence[int], /) -> int:
        return calendar.timegm(tuple(moment)) - _EPOCH
