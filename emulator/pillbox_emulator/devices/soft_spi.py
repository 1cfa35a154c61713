"""machine.SoftSPI: the processor works the pins itself. It is charged by the byte."""

from collections.abc import Sequence

from pillbox_emulator.devices import gpio
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.devices.spi import SpiPins, SpiSettings, SpiWires, changed
from pillbox_emulator.devices.stm32 import Stm32

_FLAT_OUT_DIVISOR = 48  # asked for the processor's clock over this, it does not wait at all
_WAITS_IN_A_BYTE = 16


class SoftSpi:
    """`circuit` is all the wires that its pins might be those of."""

    def __init__(self, mcu: Stm32, circuit: Sequence[SpiWires]) -> None:
        self._mcu = mcu
        self._circuit = circuit
        self._settings = SpiSettings()
        self._numbers: dict[str, int] = {}
        self._wait_us = 0

    def choose_pins(self, **numbers: int) -> None:
        """Any of sck, miso and mosi. Call `init` next."""
        self._numbers |= numbers

    def init(self, *settings: int, **named: int) -> None:
        mcu, new = self._mcu, changed(self._settings, settings, named)
        if new.bits != 8:
            raise ValueError("bits must be 8")
        if len(self._numbers) < len(SpiPins._fields):
            raise ValueError("must specify all of sck/mosi/miso")
        flat_out = new.baudrate >= mcu.clocks.cpu // _FLAT_OUT_DIVISOR
        self._wait_us = 0 if flat_out else -(-500_000 // max(new.baudrate, 1))
        self._settings = new
        self._mode = new._replace(phase=0) if flat_out else new  # the fast loop ignores the phase
        numbers = SpiPins(**self._numbers)
        mcu.gpio.init(numbers.sck, gpio.OUT, value=new.polarity)
        mcu.gpio.init(numbers.mosi, gpio.OUT)
        mcu.gpio.init(numbers.miso, gpio.IN)
        self._sck, self._mosi = mcu.gpio.pins[numbers.sck], mcu.gpio.pins[numbers.mosi]
        self._loose = SpiWires(mcu.gpio, numbers)
        self._wires = next((w for w in self._circuit if w.numbers == numbers), self._loose)

    def transfer(self, data: bytes) -> bytes:
        """Takes console time. The chip core adds the instructions to its count."""
        mcu = self._mcu
        working_ns = mcu.SOFT_SPI_INSTRUCTIONS * mcu.instruction_ps // 1000
        byte_ns = working_ns + _WAITS_IN_A_BYTE * 1000 * self._wait_us
        mcu.clock.advance(len(data) * byte_ns)
        wires = self._wires if self._sck.mode == self._mosi.mode == gpio.OUT else self._loose
        return wires.carry(data, 8 * SECOND // byte_ns, self._mode)
