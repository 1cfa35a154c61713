"""Answers the rings about pins, buses and disks, by passing them on to the device models."""

from ctypes import c_int32

from pillbox_emulator.cores.chip.cortex import Processor
from pillbox_emulator.cores.chip.flash_volume import FACTORY_FILES, fill_flash
from pillbox_emulator.cores.chip.protocol import Disk
from pillbox_emulator.devices import battery, gpio
from pillbox_emulator.devices.card import BLOCK, Storage
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.hardware import Hardware

_PIN_MODES = (gpio.IN, gpio.OUT, gpio.ALT, gpio.ANALOG, gpio.OPEN_DRAIN, gpio.ALT_OPEN_DRAIN)
_SPI_DEFAULTS = (500_000, 0, 0, 8, 0)
_UNCHANGED = 0xFFFFFFFF
_CRYSTAL_START = SECOND  # after power-on: the longest that the port waits


class Peripherals:
    """A ValueError or OSError from here is raised in the console's code."""

    def __init__(self, hardware: Hardware, cpu: Processor, flash: Storage) -> None:
        self._hardware = hardware
        self._view = cpu.view
        self._flash = flash
        self._cold = hardware.starts_cold
        self._spi_settings: dict[int, tuple[int, ...]] = {}
        self.pin_read = hardware.gpio.read
        self.pin_write = hardware.gpio.write
        self.card_power = hardware.card.power
        self.register_read = hardware.mem_read

    def entropy(self) -> int:
        # With no generator the port seeds from the RTC, and first waits for its crystal.
        if self._cold and not self._hardware.board.chip["has_rng"]:
            self._hardware.clock.advance(max(_CRYSTAL_START - self._hardware.clock.now, 0))
        return self._hardware.battery.noise.getrandbits(32)

    def pin_find(self, address: int, length: int) -> int:
        name = str(self._view(address, length), "utf-8", "replace")
        if name not in self._hardware.board.pins:
            raise ValueError(f"Pin({name}) doesn't exist")
        return self._hardware.board.pins[name]

    def pin_init(self, pin: int, mode: int, pull: int) -> None:
        if mode not in _PIN_MODES:
            raise ValueError(f"invalid pin mode: {c_int32(mode).value}")
        if pull > gpio.PULL_DOWN:
            raise ValueError(f"invalid pin pull: {c_int32(pull).value}")
        self._hardware.gpio.init(pin, mode, pull)

    def pin_irq(self, pin: int, rising: int, falling: int) -> None:
        self._hardware.gpio.irq(pin, rising * gpio.RISING | falling * gpio.FALLING)

    def adc_read(self, source: int) -> int:
        if source in self._hardware.gpio.pins:
            return self._hardware.adc_pin(source)
        return self._hardware.adc_channel(battery.CORE_VREF)

    def spi_open(self, bus: int) -> None:
        if bus not in self._hardware.spi:
            raise ValueError(f"SPI({c_int32(bus).value}) doesn't exist")
        self._spi_settings[bus] = _SPI_DEFAULTS

    def spi_init(
        self, bus: int, rate: int, polarity: int, phase: int, bits: int, first: int
    ) -> None:
        pairs = zip(self._spi_settings[bus], (rate, polarity, phase, bits, first), strict=True)
        self._spi_settings[bus] = tuple(old if new == _UNCHANGED else new for old, new in pairs)
        self._hardware.spi[bus].init(*self._spi_settings[bus])

    def spi_deinit(self, bus: int) -> None:
        self._hardware.spi[bus].deinit()

    def spi_transfer(self, bus: int, length: int, source: int, destination: int) -> None:
        reply = self._hardware.spi[bus].transfer(bytes(self._view(source, length)))
        if destination:
            self._view(destination, length)[:] = reply

    def disk_blocks(self, disk: int) -> int:
        storage = self._flash if disk == Disk.FLASH else self._hardware.card.storage
        return storage.blocks if storage else 0

    def disk_read(self, disk: int, first: int, address: int, count: int) -> bool:
        if not self._reaches(disk, first + count):
            return False
        if disk == Disk.FLASH:
            data = b"".join(map(self._flash.read, range(first, first + count)))
        else:
            try:
                data = self._hardware.card.read_blocks(first, count)
            except OSError:
                return False
        self._view(address, len(data))[:] = data
        return True

    def disk_write(self, disk: int, first: int, address: int, count: int) -> bool:
        if not self._reaches(disk, first + count):
            return False
        data = bytes(self._view(address, count * BLOCK))
        if disk == Disk.FLASH:
            for index in range(count):
                self._flash.write(first + index, data[index * BLOCK : (index + 1) * BLOCK])
        else:
            try:
                self._hardware.card.write_blocks(first, data)
            except OSError:
                return False
        return True

    def flash_format(self) -> None:
        fill_flash(self._flash, FACTORY_FILES)

    def _reaches(self, disk: int, end: int) -> bool:
        return (disk == Disk.FLASH or self._hardware.card.powered) and end <= self.disk_blocks(disk)
