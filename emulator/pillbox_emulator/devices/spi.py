"""One of the chip's SPI buses."""

from typing import Protocol

from pillbox_emulator.devices import gpio
from pillbox_emulator.devices.clock import SECOND, Clock
from pillbox_emulator.errors import DeviceFault

MSB_FIRST = 0


class SpiPart(Protocol):
    def exchange(self, data: bytes, hz: int) -> bytes | None:
        """Take these bytes, and give as many back; None if the part leaves MISO alone."""


class SpiBus:
    def __init__(self, clock: Clock, pins: gpio.Gpio, numbers: list[int], source_hz: int) -> None:
        self.part: SpiPart | None = None
        self.miso_pulled_up = False
        self.hz = 0  # 0 while the bus is off
        self.bytes_sent = 0
        self._clock = clock
        self._gpio = pins
        self._numbers = numbers
        self._source_hz = source_hz
        self._mode_0 = True

    def init(
        self, baudrate: int, polarity: int = 0, phase: int = 0, bits: int = 8, firstbit: int = 0
    ) -> int:
        """Returns the rate that the divider really gives."""
        rates = [self._source_hz >> shift for shift in range(1, 9)]
        self.hz = next((rate for rate in rates if rate <= baudrate), rates[-1])
        self._mode_0 = (polarity, phase, bits, firstbit) == (0, 0, 8, MSB_FIRST)
        for number in self._numbers:
            self._gpio.init(number, gpio.ALT, gpio.PULL_UP if polarity else gpio.PULL_DOWN)
        return self.hz

    def deinit(self) -> None:
        self.hz = 0

    def transfer(self, data: bytes) -> bytes:
        """Blocks, in console time, for as long as the bytes take."""
        if not self.hz:
            raise OSError(110)  # ETIMEDOUT, as from the real port
        size = len(data)
        self.bytes_sent += size
        self._clock.advance(size * 8 * SECOND // self.hz)
        if self.part is not None:
            if not self._mode_0:
                raise DeviceFault("SPI: the part needs mode 0, with 8 bits, highest first")
            reply = self.part.exchange(data, self.hz)
            if reply is not None:
                return reply
        return b"\xff" * size if self.miso_pulled_up else bytes(size)
