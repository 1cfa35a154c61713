"""What stands for the chip between console code and the hardware: time, interrupts and the beat."""

from collections.abc import Callable
from enum import Enum

from pillbox_emulator.cores.base import HANG_SECONDS
from pillbox_emulator.cores.host.watchdog import Interrupted
from pillbox_emulator.devices.clock import MILLISECOND, SECOND
from pillbox_emulator.hardware import Hardware

_CLOCK_READ_NS = 5_000  # code takes no time here, but a loop that watches the clock must end


class ResetCause(Enum):
    PWRON_RESET = 1
    HARD_RESET = 2
    SOFT_RESET = 0


class HardReset(BaseException):
    """machine.reset() was called."""


class Processor:
    def __init__(self, hardware: Hardware, report: Callable[[BaseException], None]) -> None:
        self.hardware = hardware
        self.handlers: dict[int, Callable[[], object]] = {}  # by pin
        self.interrupts_on = True
        self.reset_cause = ResetCause.PWRON_RESET if hardware.starts_cold else ResetCause.HARD_RESET
        self.beaten = False
        self._clock = hardware.clock
        self._pending = hardware.gpio.pending
        self._report = report
        self._deadline = 0
        self.begin_frame()

    def begin_frame(self) -> None:
        self.beaten = False
        self._deadline = self._clock.now + HANG_SECONDS * SECOND
        if self._pending:
            self.take_interrupts()

    def ticks_us(self) -> int:
        clock = self._clock
        clock.advance(_CLOCK_READ_NS)
        if self._pending:
            self.take_interrupts()
        return (clock.now + clock.ticks_start) // 1000

    def wait_ticks(self, count: int) -> None:
        """Until the millisecond counter has stepped so often: up to 1 ms less than `count` ms."""
        into_tick = (self._clock.now + self._clock.ticks_start) % MILLISECOND
        self.wait_ns(count * MILLISECOND - into_tick)

    def wait_ns(self, duration: int) -> None:
        clock = self._clock
        end = clock.now + duration
        if end > self._deadline and not self.beaten:
            raise Interrupted
        while clock.now < end:
            clock.sleep(end - clock.now)
            if self._pending:
                self.take_interrupts()

    def take_interrupts(self) -> None:
        while self._pending and self.interrupts_on:
            pin = self._pending.pop(0)
            self.interrupts_on = False
            try:
                self.handlers[pin]()
            except Exception as error:
                self.hardware.gpio.irq(pin, 0)
                self._report(error)
            finally:
                self.interrupts_on = True
