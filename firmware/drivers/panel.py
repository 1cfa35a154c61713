"""Any of the five 128x64 controllers, in the page mode that they share."""

from binascii import crc32

import machine
from machine import SPI, Pin
from micropython import const

from firmware import config
from firmware.transient import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The panel stays set up through a soft reset. These mailbox registers remember how.
_CONFIG = const(5)  # a checksum of the flashed settings
_PRESET = const(6)  # a checksum of the preset's name, or 0 while the panel is not set up
_GLASS = const(7)  # is an LCD << 16 | contrast << 8 | column offset

_ALL_PAGES = const(0xFF)


class Panel:
    def __init__(self, registers: "Any") -> None:
        self.registers = registers
        # Deselect first: Ctrl-C may have left a transfer open.
        self.cs = Pin(config.WIRING["panel_cs"], Pin.OUT, value=1)
        self.dc = Pin(config.WIRING["panel_dc"], Pin.OUT)
        self.spi = SPI(config.WIRING["panel_spi"], baudrate=4_000_000)
        self.pages: bytearray | None = None
        flashed = crc32(repr((config.PANEL, config.GLASS)).encode()) >> 2 | 1
        # The registers also outlive a hard reset, during which the panel's pins float.
        if machine.reset_cause() != machine.SOFT_RESET or registers[_CONFIG] != flashed:
            registers[_PRESET] = 0
        if not registers[_PRESET]:
            self.use(config.PANEL)
        registers[_CONFIG] = flashed
        self.sleep(False)

    def show(self, pages: bytearray, changed: int) -> None:
        """Send the pages whose bits are set in `changed`, or all of a buffer that is new."""
        if pages is not self.pages:
            offset = self.registers[_GLASS] & 0xFF
            self.addr = bytearray((0, 0x10 | offset >> 4, offset & 15))
            self.rows = []
            for at in range(0, 1024, 128):
                self.rows.append(memoryview(pages)[at : at + 128])
            self.pages = pages
            changed = _ALL_PAGES
        if changed:
            self.cs(0)
            for page in range(8):
                if changed >> page & 1:
                    self.addr[0] = 0xB0 | page
                    self.dc(0)
                    self.spi.write(self.addr)
                    self.dc(1)
                    self.spi.write(self.rows[page])
            self.cs(1)

    def set_contrast(self, step: int) -> None:
        """From -8 to 8, around the preset's own contrast."""
        glass = self.registers[_GLASS]
        stride, highest = (1, 63) if glass >> 16 else (16, 255)
        # An OLED at 0 may be dark, and then nobody could find the menu to undo it.
        self.send(bytes((0x81, min(max((glass >> 8 & 0xFF) + step * stride, 1), highest))))

    def sleep(self, on: bool) -> None:
        # An LCD saves power only with all pixels on as well as the display off.
        asleep = b"\xae\xa5" if self.registers[_GLASS] >> 16 else b"\xae"
        self.send(asleep if on else b"\xa4\xaf")

    def use(self, name: str) -> None:
        """Set the panel up as this preset, unless it is already. KeyError if there is none."""
        preset = crc32(name.encode()) >> 2 | 1
        if self.registers[_PRESET] != preset:
            self.registers[_PRESET] = 0
            self.registers[_GLASS] = load("drivers.panel_start").start(self, name)
            self.set_contrast(0)
            self.show(bytearray(1024), 0)  # its RAM starts as noise
            self.sleep(False)
            self.registers[_PRESET] = preset

    def send(self, data: bytes) -> None:
        self.dc(0)
        self.cs(0)
        self.spi.write(data)
        self.cs(1)
