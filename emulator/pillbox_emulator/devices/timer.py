"""One of the chip's timers, as pyb.Timer drives it."""

from collections.abc import Callable

from pillbox_base.board import pin_label


class Timer:
    def __init__(
        self,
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
        self.widths: dict[int, int] = {}  # the compare value of each channel
        self._pins: dict[int, int] = {}
        self._longest_period = (1 << bits) - 1
        self._channel_pins = channel_pins
        self._on_output = on_output

    @property
    def hz(self) -> float:
        return self.source_hz / (self.prescaler + 1) / (self.period + 1)

    def set_source(self, hz: int) -> None:
        self.source_hz = hz
        self._report()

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
        self.prescaler, self.period, self.running = prescaler & 0xFFFF, period, True
        self._report()

    def channel(self, channel: int, pin: int | None) -> None:
        """Start PWM at width 0. A pin of another channel of this timer just stays silent."""
        if not 1 <= channel <= 4:
            raise ValueError(f"invalid channel ({channel})")
        self.widths[channel] = 0
        if pin is not None:
            choices = self._channel_pins
            owners = [n + 1 for n, pins in enumerate(choices) if pin_label(pin) in pins.split()]
            if not owners:
                raise ValueError(
                    f"Pin({pin_label(pin)}) doesn't have an af for Timer({self.number})"
                )
            self._pins[owners[0]] = pin
        self._report()

    def set_width(self, channel: int, width: int) -> None:
        self.widths[channel] = width
        self._report()

    def set_percent(self, channel: int, percent: float) -> None:
        self.set_width(channel, int((self.period + 1) * min(max(percent, 0), 100) // 100))

    def deinit(self) -> None:
        self.running = False
        self.widths.clear()
        self._report()
        self._pins.clear()

    def _report(self) -> None:
        for channel, pin in self._pins.items():
            self._on_output(pin, self.hz, min(1.0, self.widths.get(channel, 0) / (self.period + 1)))
