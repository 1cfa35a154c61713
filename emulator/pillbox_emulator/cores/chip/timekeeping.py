"""Answers the requests about time: tick counters, waits, the alarm and the real-time clock."""

from collections.abc import Callable
from datetime import datetime

from pillbox_emulator.cores.chip.protocol import Irq
from pillbox_emulator.devices.clock import MILLISECOND, SECOND
from pillbox_emulator.hardware import Hardware

_RTC_FIRST_YEAR = 2015  # where a board's clock starts after a loss of power

_MICROSECOND = 1000
_WORD = 0xFFFFFFFF


class Timekeeping:
    def __init__(self, hardware: Hardware, interrupt: Callable[[int], None]) -> None:
        self.horizon = 0  # no wait sleeps past this, so that the core's caller gets its turn
        self._hardware = hardware
        self._clock = hardware.clock
        self._interrupt = interrupt
        self._wakeup_ms: int | None = None
        self._rtc_start = (datetime(_RTC_FIRST_YEAR, 1, 1) - datetime(2000, 1, 1)).days * 86400

    def ticks_ms(self) -> int:
        return self._clock.ticks // MILLISECOND

    def ticks_us(self) -> int:
        return self._clock.ticks // _MICROSECOND

    def ticks_cpu(self) -> int:
        return self._clock.now * self._hardware.mcu.clocks.cpu // SECOND

    def wait_ms(self, start: int, duration: int) -> bool:
        # Like the board's, even a wait of 0 lasts until the next tick.
        return self._wait(start, max(duration, 1), MILLISECOND)

    def wait_us(self, start: int, duration: int) -> bool:
        return self._wait(start, duration, _MICROSECOND)

    def serial_wait(self) -> None:
        self._sleep(SECOND)

    def lightsleep(self) -> None:
        self._hardware.lightsleep(self._wakeup_ms)

    def alarm(self, at_ms: int) -> None:
        """For machine.Timer, which ignores an alarm that it no longer needs."""
        ahead = (at_ms - self.ticks_ms()) & _WORD
        ticks = 1 if ahead > _WORD // 2 else max(ahead, 1)
        into_tick = self._clock.ticks % MILLISECOND
        self._clock.after(ticks * MILLISECOND - into_tick, lambda: self._interrupt(Irq.ALARM))

    def rtc_seconds(self) -> int:
        self._hardware.mcu.rtc.start()
        return self._rtc_start + self._clock.now // SECOND

    def rtc_set(self, seconds: int) -> None:
        self._hardware.mcu.rtc.start()
        self._rtc_start = seconds - self._clock.now // SECOND

    def rtc_wakeup(self, milliseconds: int) -> None:
        self._wakeup_ms = milliseconds or None

    def _wait(self, start: int, duration: int, unit: int) -> bool:
        """Whether any of the wait is left."""
        ticks, into_tick = divmod(self._clock.ticks, unit)
        left = (duration - ((ticks - start) & _WORD)) * unit - into_tick
        return left > 0 and self._sleep(left) < left

    def _sleep(self, duration: int) -> int:
        return self._clock.sleep(max(0, min(duration, self.horizon - self._clock.now)))
