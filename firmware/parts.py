"""The console's parts, set up on import. The rest of the firmware touches no other hardware."""

from binascii import crc32
from time import sleep_ms, ticks_us

import machine
import pyb
from machine import ADC, Pin
from micropython import const

from firmware import config
from firmware.card import Card
from firmware.drivers.keypad import Keypad
from firmware.drivers.panel import Panel

_MAILBOX = const(0x40002850)
_FACTORY_REFERENCE = const(0x1FFF7A2A)  # what the internal reference read at 3.3 V, in 12 bits
_NO_BATTERY_MV = const(500)


class _Registers:
    def __init__(self) -> None:
        self._addresses: dict[int, int] = {}  # too large for small ints: each sum would allocate

    def __getitem__(self, index: int) -> int:
        return machine.mem32[self._addresses.get(index) or self._address(index)]

    def __setitem__(self, index: int, value: int) -> None:
        machine.mem32[self._addresses.get(index) or self._address(index)] = value

    def _address(self, index: int) -> int:
        return self._addresses.setdefault(index, _MAILBOX + 4 * index)


class _Pwm:
    """The buzzer or the backlight. `duties` has the percentage for each level from 0 to 4."""

    def __init__(self, wiring: tuple[str, int, int], freq: int, duties: bytes) -> None:
        self.timer = pyb.Timer(wiring[1], freq=freq or 1000)
        self.channel = self.timer.channel(wiring[2], pyb.Timer.PWM, pin=pyb.Pin(wiring[0]))
        self.freq = freq
        self.duties = duties
        self.set_level(0 if freq else 4)

    def play(self, freq: int) -> None:
        """0 is silence."""
        if freq != self.freq:
            if freq:
                self.timer.freq(freq)
            self.freq = freq
            self.set_level(self.level)  # a new period keeps the old pulse width

    def set_level(self, level: int) -> None:
        self.level = level
        self.channel.pulse_width_percent(self.freq and self.duties[level])

    set_volume = set_level


class _Battery:
    def __init__(self, pin: str) -> None:
        self.divider = ADC(Pin(pin))
        self.reference = ADC(ADC.CORE_VREF)

    def millivolts(self) -> int:
        """0 on USB power. Measured against the internal reference, as the 3.3 V rail may sag."""
        count = (self.divider.read_u16() >> 4) * machine.mem16[_FACTORY_REFERENCE]
        value = count // (self.reference.read_u16() >> 4) * 2 * 3300 // 4095
        return value if value > _NO_BATTERY_MV else 0


def doze() -> None:
    """Stop the chip until a button moves. On USB power, only wait a frame: a stop would cut USB."""
    if battery.millivolts():
        machine.lightsleep()
    else:
        sleep_ms(16)


def entropy() -> int:
    """30 bits from the converter's noise and the clock. The Black Pill has no generator."""
    value = ticks_us()
    for _ in range(32):
        value = crc32(battery.reference.read_u16().to_bytes(2, "big"), value)
    return value >> 2


restart = machine.soft_reset
registers = _Registers()
buzzer = _Pwm(config.WIRING["buzzer"], 0, b"\x00\x03\x08\x14\x32")
backlight = _Pwm(config.WIRING["backlight"], 20_000, b"\x00\x06\x14\x32\x64")
battery = _Battery(config.WIRING["battery"])
keypad = Keypad(config.WIRING["buttons"])
panel = Panel(registers)
if config.WIRING["card_spi"]:
    from firmware.drivers.sdcard import SDCard

    card = Card(SDCard(config.WIRING["card_spi"], config.WIRING["card_cs"]), battery)
else:
    card = Card(pyb.SDCard(), battery)
