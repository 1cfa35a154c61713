"""The two parts that a timer drives. Each has five levels, from off to full."""

import pyb
from micropython import const

_VOLUME_PERCENTS = const((0, 3, 8, 20, 50))
_LIGHT_PERCENTS = const((0, 6, 20, 50, 100))
_INAUDIBLE_HZ = const(20_000)


class Buzzer:
    def __init__(self, pin: str, timer: int, channel: int) -> None:
        self._timer = pyb.Timer(timer, freq=_INAUDIBLE_HZ)
        self._channel = self._timer.channel(channel, pyb.Timer.PWM, pin=pyb.Pin(pin))
        self._hz = 0
        self._percent = _VOLUME_PERCENTS[-1]

    def play(self, hz: int) -> None:
        """0 is silence."""
        if hz != self._hz:  # setting the timer again would click
            self._hz = hz
            if hz:
                self._timer.freq(hz)
            self._set_width()  # a new period keeps the old width

    def set_level(self, level: int) -> None:
        self._percent = _VOLUME_PERCENTS[level]
        self._set_width()

    def _set_width(self) -> None:
        self._channel.pulse_width_percent(self._percent if self._hz else 0)


class Backlight:
    def __init__(self, pin: str, timer: int, channel: int) -> None:
        source = pyb.Timer(timer, freq=_INAUDIBLE_HZ)
        self._channel = source.channel(channel, pyb.Timer.PWM, pin=pyb.Pin(pin))

    def set_level(self, level: int) -> None:
        self._channel.pulse_width_percent(_LIGHT_PERCENTS[level])
