"""What stands for the chip between console code and the hardware: time and interrupts."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from pillbox_emulator.cores.base import HANG_SECONDS
from pillbox_emulator.cores.host.heap import Heap
from pillbox_emulator.cores.host.watchdog import Interrupted
from pillbox_emulator.devices.clock import MILLISECOND, SECOND
from pillbox_emulator.devices.timer import Timer
from pillbox_emulator.hardware import Hardware


class ResetCause(Enum):
    PWRON_RESET = 1
    HARD_RESET = 2
    SOFT_RESET = 0


class HardReset(BaseException):
    """machine.reset() was called."""


class Processor:
    def __init__(self, hardware: Hardware, report: Callable[[str, BaseException], None]) -> None:
        self.hardware = hardware
        self.heap = Heap(hardware)
        self.handlers: dict[int, Callable[[], object]] = {}  # by pin
        self.interrupts_on = True
        self.reset_cause = ResetCause.PWRON_RESET if hardware.starts_cold else ResetCause.HARD_RESET
        self.has_reached_frame = False
        self._clock = hardware.clock
        self._pins_due = hardware.gpio.pending
        self._timers_due: dict[Timer, Callable[[], object]] = {}
        self._report = report
        self._deadline = 0
        self.begin_frame()

    def begin_frame(self) -> None:
        self.has_reached_frame = False
        self._deadline = self._clock.now + HANG_SECONDS * SECOND
        self.take_interrupts()

    def work(self, duration: int) -> None:
        self._clock.advance(duration)
        self.take_interrupts()

    def wait_ticks(self, count: int) -> None:
        """Until the millisecond counter has stepped so often: up to 1 ms less than `count` ms."""
        self.wait_ns(count * MILLISECOND - self._clock.ticks % MILLISECOND)

    def wait_ns(self, duration: int) -> None:
        clock = self._clock
        end = clock.now + duration
        if end > self._deadline and not self.has_reached_frame:
            raise Interrupted
        while clock.now < end:
            clock.sleep(end - clock.now)
            self.take_interrupts()

    def set_timer_handler(self, timer: Timer, handler: Callable[[], object] | None) -> None:
        self._timers_due.pop(timer, None)
        timer.set_interrupt(partial(self._timers_due.update, {timer: handler}) if handler else None)

    def take_interrupts(self) -> None:
        while (self._pins_due or self._timers_due) and self.interrupts_on:
            if self._pins_due:
                pin = self._pins_due.pop(0)
                if not self._handle("ExtInt", self.handlers[pin]):
                    self.hardware.gpio.irq(pin, 0)
            else:
                timer, handler = self._timers_due.popitem()
                if not self._handle(f"Timer({timer.number})", handler):
                    self.set_timer_handler(timer, None)

    def _handle(self, source: str, handler: Callable[[], object]) -> bool:
        """False if the handler raised, after which the port never calls it again."""
        self.interrupts_on = False
        try:
            handler()
        except Exception as error:
            self._report(source, error)
            return False
        finally:
            self.interrupts_on = True
        return True
