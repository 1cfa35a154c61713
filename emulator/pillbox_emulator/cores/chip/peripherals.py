"""Answers the requests about clocks, pins and disks, by passing them on to the device models."""

from ctypes import c_int32

from pillbox_emulator.cores.chip.cortex import Processor
from pillbox_emulator.cores.chip.flash_volume import FACTORY_FILES, fill_flash
from pillbox_emulator.cores.chip.protocol import Disk
from pillbox_emulator.devices import gpio
from pillbox_emulator.devices.card import BLOCK, Storage
from pillbox_emulator.hardware import Hardware


class Peripherals:
    """A ValueError or OSError from here is raised in the console's code."""

    def __init__(self, hardware: Hardware, cpu: Processor, flash: Storage) -> None:
        self._hardware = hardware
        self._view = cpu.view
        self._flash = flash
        self.pin_read = hardware.gpio.read
        self.pin_write = hardware.gpio.write
        self.register_read = hardware.mem_read
        self._mcu = mcu = hardware.mcu
        self.entropy = mcu.entropy
        self.bootloader = mcu.bootloader
        self.adc_open, self.adc_read = mcu.adc_open, mcu.adc_read
        self.pyb_adc_open, self.pyb_adc_read = mcu.pyb_adc_open, mcu.pyb_adc_read
        self.adc_all_open, self.adc_all_read_vref = mcu.adc_all_open, mcu.adc_all_read_vref

    def freq_get(self, index: int) -> int:
        return self._mcu.clocks[index]

    def freq_set(self, cpu: int, ahb: int, apb1: int, apb2: int) -> None:
        """0 stands for an argument that was left out."""
        self._mcu.set_freq(cpu, *filter(None, (ahb, apb1, apb2)))

    def pin_find(self, address: int, length: int) -> int:
        return self._mcu.find_pin(str(self._view(address, length), "utf-8", "replace"))

    def pin_init(self, pin: int, mode: int, pull: int) -> None:
        self._hardware.gpio.init(pin, c_int32(mode).value, c_int32(pull).value)

    def pin_irq(self, pin: int, rising: int, falling: int) -> None:
        edges = (gpio.RISING if rising else 0) | (gpio.FALLING if falling else 0)
        self._hardware.gpio.irq(pin, edges)

    def has_romfs(self) -> bool:
        return self._mcu.has_romfs

    def finds_boot_card(self) -> bool:
        return self._mcu.finds_boot_card(self._hardware.card.storage is not None)

    def disk_blocks(self, disk: int) -> int:
        storage = self._flash if disk == Disk.FLASH else self._hardware.card.storage
        return storage.blocks if storage else 0

    def disk_read(self, disk: int, first: int, address: int, count: int) -> bool:
        if first + count > self.disk_blocks(disk):
            return False
        if disk == Disk.FLASH:
            self._mcu.read_flash(count * BLOCK)
        read = self._flash.read if disk == Disk.FLASH else self._hardware.card.read
        self._view(address, count * BLOCK)[:] = b"".join(map(read, range(first, first + count)))
        return True

    def disk_write(self, disk: int, first: int, address: int, count: int) -> bool:
        if first + count > self.disk_blocks(disk):
            return False
        write = self._flash.write if disk == Disk.FLASH else self._hardware.card.write
        for index in range(count):
            write(first + index, bytes(self._view(address + index * BLOCK, BLOCK)))
        return True

    def flash_format(self) -> None:
        fill_flash(self._flash, FACTORY_FILES)
