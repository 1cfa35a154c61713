"""Answers the requests of pyb.Timer, and raises its interrupts."""

import struct
from collections.abc import Callable
from ctypes import c_int32
from functools import partial

from pillbox_emulator.cores.chip.protocol import Irq, Setting
from pillbox_emulator.hardware import Hardware

_NO_PIN = 0xFFFFFFFF


class Timers:
    def __init__(self, hardware: Hardware, interrupt: Callable[[int], None]) -> None:
        self._timers = hardware.timers
        self._mcu = hardware.mcu
        self._interrupt = interrupt

    def timer_open(self, number: int) -> None:
        self._mcu.open_timer(c_int32(number).value)

    def timer_deinit(self, number: int) -> None:
        self._timers[number].deinit()

    def channel_init(self, number: int, channel: int, pin: int) -> None:
        self._timers[number].channel(channel, None if pin == _NO_PIN else pin)

    def timer_get(self, number: int, channel: int, setting: int) -> float:
        timer = self._timers[number]
        values: dict[int, float] = {
            Setting.FREQ: timer.hz,
            Setting.SOURCE_FREQ: timer.source_hz,
            Setting.PRESCALER: timer.prescaler,
            Setting.PERIOD: timer.period,
            Setting.COUNTER: timer.counter(),
            Setting.PULSE_WIDTH: timer.width(channel),
            Setting.PULSE_WIDTH_PERCENT: timer.percent(channel),
        }
        return values[setting]

    def timer_set(self, number: int, channel: int, setting: int, bits: int, is_float: int) -> None:
        timer = self._timers[number]
        (value,) = struct.unpack("<f" if is_float else "<i", struct.pack("<I", bits))
        if setting == Setting.FREQ:
            timer.set_freq(value)
        elif setting == Setting.PULSE_WIDTH:
            timer.set_width(channel, bits)
        elif setting == Setting.PULSE_WIDTH_PERCENT:
            timer.set_percent(channel, value)
        elif setting == Setting.PRESCALER:
            timer.set_counts(bits, timer.period)
        elif setting == Setting.PERIOD:
            timer.set_counts(timer.prescaler, bits)
        else:
            timer.set_counter(bits)

    def timer_irq(self, number: int, wanted: int) -> None:
        if wanted:
            self._mcu.check_timer_callback(number)
        interrupt = partial(self._interrupt, Irq.TIMER_1 + number - 1)
        self._timers[number].set_interrupt(interrupt if wanted else None)
