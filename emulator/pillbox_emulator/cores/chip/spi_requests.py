"""Answers the requests of machine.SPI and machine.SoftSPI."""

from collections.abc import Callable
from ctypes import c_int32

from pillbox_emulator.cores.chip.cortex import Processor
from pillbox_emulator.devices.soft_spi import SoftSpi
from pillbox_emulator.hardware import Hardware


class Buses:
    def __init__(self, hardware: Hardware, cpu: Processor) -> None:
        self.uncounted = 0  # instructions that SoftSPI would have run. The chip takes them
        self._hardware = hardware
        self._view = cpu.view
        self._soft: list[SoftSpi] = []  # by handle

    def spi_open(self, bus: int) -> None:
        self._hardware.mcu.open_spi(c_int32(bus).value)

    def spi_init(
        self, bus: int, rate: int, polarity: int, phase: int, bits: int, first: int
    ) -> None:
        self._hardware.spi[bus].init(*_signed(rate, polarity, phase, bits, first))

    def spi_deinit(self, bus: int) -> None:
        self._hardware.spi[bus].deinit()

    def spi_transfer(self, bus: int, length: int, source: int, destination: int) -> None:
        self._move(self._hardware.spi[bus].transfer, length, source, destination)

    def soft_spi_open(self) -> int:
        self._soft.append(self._hardware.soft_spi())
        return len(self._soft) - 1

    def soft_spi_pins(self, handle: int, sck: int, miso: int, mosi: int) -> None:
        given = zip(("sck", "miso", "mosi"), _signed(sck, miso, mosi), strict=True)
        self._soft[handle].choose_pins(**{name: pin for name, pin in given if pin >= 0})

    def soft_spi_init(
        self, handle: int, rate: int, polarity: int, phase: int, bits: int, first: int
    ) -> None:
        self._soft[handle].init(*_signed(rate, polarity, phase, bits, first))

    def soft_spi_transfer(self, handle: int, length: int, source: int, destination: int) -> None:
        self.uncounted += length * self._hardware.mcu.SOFT_SPI_INSTRUCTIONS
        self._move(self._soft[handle].transfer, length, source, destination)

    def _move(
        self, transfer: Callable[[bytes], bytes], length: int, source: int, destination: int
    ) -> None:
        reply = transfer(bytes(self._view(source, length)))
        if destination:
            self._view(destination, length)[:] = reply


def _signed(*words: int) -> list[int]:
    return [c_int32(word).value for word in words]
