"""Thumby's pins."""

from thumby.lib import machine as _machine

HWID = 1

swL, swU, swR, swD, swB, swA = (_machine.Pin(number) for number in (3, 4, 5, 6, 24, 27))
swBuzzer = _machine.PWM(_machine.Pin(28))
spi = _machine.SPI(0)
i2c = None
reset = _machine.reset
