"""The wires of an SPI bus, and the chip's own SPI peripheral as the port drives it."""

from typing import NamedTuple, Protocol

from pillbox_base.errors import DeviceFault
from pillbox_emulator.devices import gpio
from pillbox_emulator.devices.clock import SECOND, Clock

MSB_FIRST = 0

_START_NS = 10_000
_MASTER, _PHASE, _POLARITY, _KEEP_PINS = 1 << 22, 1 << 24, 1 << 25, 1 << 31  # in CFG2


class SpiSettings(NamedTuple):
    baudrate: int = 500_000
    polarity: int = 0
    phase: int = 0
    bits: int = 8
    firstbit: int = MSB_FIRST


class SpiPins(NamedTuple):
    sck: int
    miso: int
    mosi: int


class SpiPart(Protocol):
    def exchange(self, data: bytes, hz: int) -> bytes | None:
        """Take these bytes, and give as many back; None if the part leaves MISO alone."""


class SpiWires:
    """Three of the chip's pins, and the part that is soldered to them."""

    def __init__(self, pins: gpio.Gpio, numbers: SpiPins) -> None:
        self.numbers = numbers
        self.part: SpiPart | None = None
        self.miso_pulled_up = False  # by a resistor
        self.bytes_sent = 0
        self._miso = pins.pins[numbers.miso]

    def carry(self, data: bytes, hz: int, settings: SpiSettings) -> bytes:
        """Bytes that have just been clocked out. Gives those that came back."""
        self.bytes_sent += len(data)
        if self.part is not None:
            _, polarity, phase, bits, firstbit = settings
            if polarity != phase or bits != 8 or firstbit != MSB_FIRST:
                raise DeviceFault("SPI: the part needs mode 0 or 3, with 8 bits, highest first")
            reply = self.part.exchange(data, hz)
            if reply is not None:
                return reply
        high = self.miso_pulled_up or self._miso.pull == gpio.PULL_UP
        return (b"\xff" if high else b"\0") * len(data)


class SpiBus(SpiWires):
    """machine.SPI. On both chips ST's library switches it off after each transfer."""

    def __init__(self, clock: Clock, pins: gpio.Gpio, numbers: SpiPins, source_hz: int) -> None:
        super().__init__(pins, numbers)
        self.hz = 0  # 0 while the bus is off
        self.settings = SpiSettings()
        self.cfg2 = 0
        self.longest_transfer: int | None = None
        self._clock = clock
        self._gpio = pins
        self._source_hz = source_hz

    def init(self, *settings: int, **named: int) -> int:
        """Changes the settings that are given. Returns the rate that the divider really gives."""
        self.settings = new = changed(self.settings, settings, named)
        rates = [self._source_hz >> shift for shift in range(1, 9)]
        self.hz = next((rate for rate in rates if rate <= new.baudrate), rates[-1])
        self.cfg2 = _MASTER | (_POLARITY if new.polarity else 0) | (_PHASE if new.phase else 0)
        for number in self.numbers:
            self._gpio.init(number, gpio.ALT, gpio.PULL_UP if new.polarity else gpio.PULL_DOWN)
        return self.hz

    def deinit(self) -> None:
        self.hz = self.cfg2 = 0

    def write_cfg2(self, value: int) -> None:
        if (value ^ self.cfg2) & ~_KEEP_PINS:
            raise DeviceFault("SPI: a write to CFG2 changed the settings that init() made")
        self.cfg2 = value

    def transfer(self, data: bytes) -> bytes:
        """Blocks, in console time, for as long as the bytes take."""
        if not self.hz:
            raise OSError(110)  # ETIMEDOUT, as from the real port
        size = len(data)
        if self.longest_transfer and size > self.longest_transfer:
            raise DeviceFault(f"SPI: this bus takes {self.longest_transfer:,} bytes at most")
        if self.part is not None:
            if not self.cfg2 & _KEEP_PINS:
                raise DeviceFault("SPI: the pins float between transfers unless CFG2 has bit 31")
            if not self.settings.phase:
                raise DeviceFault("SPI: the last clock pulse can be cut short, except in mode 3")
            if size == 1:
                raise DeviceFault("SPI: a transfer of one byte can lose its last clock pulse")
        self._clock.advance(_START_NS + size * 8 * SECOND // self.hz)
        return self.carry(data, self.hz, self.settings)


def changed(old: SpiSettings, in_order: tuple[int, ...], named: dict[str, int]) -> SpiSettings:
    """What `init()` makes of its arguments. As on the port, -1 keeps a setting as it is."""
    given = dict(zip(old._fields, in_order, strict=False)) | named
    if not given.keys() <= set(old._fields):
        raise TypeError("extra keyword arguments given")
    return old._replace(**{name: value for name, value in given.items() if value != -1})
