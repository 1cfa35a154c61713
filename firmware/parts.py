"""The console's parts, set up on import. The rest of the firmware touches no other hardware.

There is one of each, so a driver is a module: its set-up code is freed once it has run.
"""

from binascii import crc32
from time import sleep_ms, ticks_us

import machine
import pyb
from machine import mem32
from micropython import const

from firmware import card as card
from firmware.drivers import battery as battery
from firmware.drivers import keypad as keypad
from firmware.drivers import panel as panel
from firmware.transient import load

_MAILBOX = const(0x40002850)
# Addresses are too large for small ints, so working one out allocates. Each frame needs these two.
_CONTROL = const(_MAILBOX + 4 * 2)
_STATUS = const(_MAILBOX + 4 * 3)


class _Registers:
    def __getitem__(self, index: int) -> int:
        return mem32[_CONTROL if index == 2 else _MAILBOX + 4 * index]  # type: ignore[no-any-return]

    def __setitem__(self, index: int, value: int) -> None:
        mem32[_STATUS if index == 3 else _MAILBOX + 4 * index] = value


class _Pwm:
    """The buzzer or the backlight. `values` has the duty in percent for each level from 0 to 4."""

    def __init__(self, config: tuple[str, int, int], freq: int, values: bytes) -> None:
        self.timer = pyb.Timer(config[1], freq=freq or 1000)
        self.channel = self.timer.channel(config[2], pyb.Timer.PWM, pin=pyb.Pin(config[0]))
        self.freq = freq
        self.values = values
        self.set_level(0 if freq else 4)

    def play(self, freq: int) -> None:
        """0 is silence."""
        if freq != self.freq:
            if freq:
                self.timer.freq(freq)
            self.freq = freq
            # A new period keeps the old pulse width.
            self.channel.pulse_width_percent(freq and self.duty)

    def set_level(self, level: int) -> None:
        self.duty = self.values[level]
        self.channel.pulse_width_percent(self.freq and self.duty)

    set_volume = set_level


def doze() -> None:
    """Stop the chip until a button moves. On USB power, only wait a frame: a stop would cut USB."""
    if battery.millivolts():
        machine.lightsleep()
    else:
        sleep_ms(16)


def entropy() -> int:
    """30 bits from the converter's noise and the clock. The Black Pill has no generator."""
    value: int = ticks_us()
    for _ in range(32):
        value = crc32(str(battery.reference.read_u16()).encode(), value)
    return value >> 2


restart = machine.soft_reset
registers = _Registers()
if machine.reset_cause() == machine.PWRON_RESET:
    # A short break in the supply can leave the mailbox as it was, or as noise.
    for index in b"\0\2\3\x08\x09":  # launch, control, status, settings and last game
        if registers[index]:
            registers[index] = 0
    del index
config = load("config").WIRING
buzzer = _Pwm(config["buzzer"], 0, b"\x00\x03\x08\x14\x32")
backlight = _Pwm(config["backlight"], 20_000, b"\x00\x06\x14\x32\x64")
if config["card_spi"]:
    from firmware.drivers import sdcard

    card.device = sdcard
else:
    card.device = pyb.SDCard()
del config, _Pwm.__init__  # a game can use their room
