"""One of the chip's timers, as pyb.Timer drives it."""

from collections.abc import Callable

from pillbox_base.board import pin_label
from pillbox_emulator.devices.clock import SECOND, Clock, Event

_SHORTEST_PERIOD_NS = 2000  # no handler is this quick, so a faster timer behaves the same


class Timer:
    def __init__(
        self,
        clock: Clock,
        number: int,
        bits: int,
        channel_pins: tuple[str, ...],
        on_output: Callable[[int, float, float], None],
    ) -> None:
        """`on_output` is told a pin, its frequency and its duty, whenever those may change."""
        self.number = number
        self.source_hz = 0
        self.running = False
        self.prescaler = 0
        self.period = 0
        self._widths: dict[int, int] = {}  # the compare value of each channel
        self._pins: dict[int, int] = {}
        self._longest_period = (1 << bits) - 1
        self._channel_pins = channel_pins
        self._on_output = on_output
        self._clock = clock
        self._since = self._count = self._rollovers = 0  # a time, and where the timer then stood
        self._interrupt: Callable[[], None] | None = None
        self._next_interrupt: Event | None = None

    @property
    def hz(self) -> float:
        """An int if it is whole, as from the port."""
        hz = self.source_hz / (self.prescaler + 1) / (self.period + 1)
        return int(hz) if hz.is_integer() else hz

    def set_source(self, hz: int) -> None:
        self._settle()
        self.source_hz = hz
        self._schedule()
        self._report()

    def counter(self) -> int:
        count = self._counted()
        return count & self._longest_period if count < 0 else count % (self.period + 1)

    def set_counter(self, count: int) -> None:
        """Past its period, the counter must go all the way round before it next rolls over."""
        self._settle()
        count &= self._longest_period
        self._count = count - (self._longest_period + 1) if count > self.period else count
        self._schedule()

    def rollovers(self) -> int:
        """How many there have been since power-on."""
        return self._rollovers + max(self._counted(), 0) // (self.period + 1)

    def set_interrupt(self, interrupt: Callable[[], None] | None) -> None:
        """Have this called at each rollover."""
        self._interrupt = interrupt
        self._schedule()

    def set_running(self, running: bool) -> None:
        self._settle()
        self.running = running
        self._schedule()

    def set_freq(self, hz: float) -> None:
        """Starts the timer. Compare values stay as they are, so the duty changes."""
        if hz <= 0:
            raise ValueError("must have positive freq")
        ticks, divider = max(1, int(self.source_hz // hz)), 1
        while ticks > self._longest_period:
            step = next((factor for factor in (5, 3) if ticks % factor == 0), 2)
            ticks, divider = ticks // step, divider * step
        self.set_counts(divider - 1, ticks - 1)

    def set_counts(self, prescaler: int, period: int) -> None:
        self._settle()
        self.prescaler, self.period, self.running = prescaler & 0xFFFF, period, True
        self._count = min(self._count, period)
        self._schedule()
        self._report()

    def channel(self, channel: int, pin: int | None) -> None:
        """Start PWM at width 0. A pin of another channel of this timer just stays silent."""
        if not 1 <= channel <= 4:
            raise ValueError(f"invalid channel ({channel})")
        self._widths[channel] = 0
        if pin is not None:
            choices = self._channel_pins
            owners = [n + 1 for n, pins in enumerate(choices) if pin_label(pin) in pins.split()]
            if not owners:
                raise ValueError(
                    f"Pin({pin_label(pin)}) doesn't have an af for Timer({self.number})"
                )
            self._pins[owners[0]] = pin
        self._report()

    def width(self, channel: int) -> int:
        return self._widths.get(channel, 0)

    def percent(self, channel: int) -> float:
        return min(100.0, 100 * self.width(channel) / (self.period + 1))

    def set_width(self, channel: int, width: int) -> None:
        self._widths[channel] = width
        self._report()

    def set_percent(self, channel: int, percent: float) -> None:
        self.set_width(channel, int((self.period + 1) * min(max(percent, 0), 100) // 100))

    def deinit(self) -> None:
        self._interrupt = None
        self.set_running(False)
        self._widths.clear()
        self._report()
        self._pins.clear()

    def _counted(self) -> int:
        """The count, as if it had not rolled over since it was last settled."""
        elapsed = self._clock.now - self._since if self.running else 0
        return self._count + elapsed * self.source_hz // ((self.prescaler + 1) * SECOND)

    def _settle(self) -> None:
        """Call before changing how it counts."""
        count, self._rollovers = self._counted(), self.rollovers()
        self._count = count if count < 0 else count % (self.period + 1)
        self._since = self._clock.now

    def _schedule(self) -> None:
        if self._next_interrupt:
            self._clock.cancel(self._next_interrupt)
            self._next_interrupt = None
        if self._interrupt and self.running:
            counts = (self.rollovers() - self._rollovers + 1) * (self.period + 1) - self._count
            due = self._since - (-counts * (self.prescaler + 1) * SECOND // self.source_hz)
            delay = max(due - self._clock.now, _SHORTEST_PERIOD_NS)
            self._next_interrupt = self._clock.after(delay, self._roll_over)

    def _roll_over(self) -> None:
        self._next_interrupt = None
        self._schedule()
        if self._interrupt:
            self._interrupt()

    def _report(self) -> None:
        for channel, pin in self._pins.items():
            self._on_output(pin, self.hz, min(1.0, self.width(channel) / (self.period + 1)))
