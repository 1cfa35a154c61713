"""Any of the five 128x64 controllers, in the page mode that they share."""

import sys
from binascii import crc32
from time import sleep_ms

import machine
from machine import SPI, Pin
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The panel stays set up through a soft reset. These mailbox registers remember how.
_CONFIG = const(5)  # a checksum of the flashed settings, or 0 while the panel is not set up
_PRESET = const(6)  # a checksum of the preset's name
_GLASS = const(7)  # is an LCD << 16 | contrast << 8 | column offset

_LCD = const(1 << 16)
_ALL_PAGES = const(0xFF)


def _checksum(value: object) -> int:
    return crc32(repr(value).encode()) >> 2 | 1


class Panel:
    def __init__(self, config: "Any", registers: "Any") -> None:
        wiring = config.WIRING
        self._config = config
        self._registers = registers
        # Deselect first: Ctrl-C may have left a transfer open.
        self._cs = Pin(wiring["panel_cs"], Pin.OUT, value=1)
        self._dc = Pin(wiring["panel_dc"], Pin.OUT)
        self._spi = SPI(wiring["panel_spi"], baudrate=4_000_000, polarity=0, phase=0)
        self._pages: bytearray | None = None
        self._stale = _ALL_PAGES
        # The registers also outlive a hard reset, during which the panel's pins float.
        warm = machine.reset_cause() == machine.SOFT_RESET
        if warm and registers[_CONFIG] == _checksum((config.PANEL, config.GLASS)):
            self.sleep(False)
        else:
            registers[_PRESET] = 0
            self.use(config.PANEL)

    def show(self, pages: bytearray, changed: int) -> None:
        """Send the pages whose bits are set in `changed`."""
        if pages is not self._pages:
            self._rows = [memoryview(pages)[at : at + 128] for at in range(0, 1024, 128)]
            self._pages = pages
        if self._stale:
            offset = self._registers[_GLASS] & 0xFF
            self._address = bytearray((0, 0x10 | offset >> 4, offset & 15))
            changed = self._stale
        if changed:
            self._cs(0)
            for page in range(8):
                if changed >> page & 1:
                    self._address[0] = 0xB0 | page
                    self._dc(0)
                    self._spi.write(self._address)
                    self._dc(1)
                    self._spi.write(self._rows[page])
            self._cs(1)
            self._stale = 0

    def set_contrast(self, step: int) -> None:
        """From -8 to 8, around the preset's own contrast."""
        glass = self._registers[_GLASS]
        stride, highest = (1, 63) if glass & _LCD else (16, 255)
        # An OLED at 0 may be dark, and then nobody could find the menu to undo it.
        self._send(bytes((0x81, min(max((glass >> 8 & 0xFF) + step * stride, 1), highest))))

    def sleep(self, on: bool) -> None:
        # An LCD saves power only with all pixels on as well as the display off.
        asleep = b"\xae\xa5" if self._registers[_GLASS] & _LCD else b"\xae"
        self._send(asleep if on else b"\xa4\xaf")

    def use(self, name: str) -> None:
        """Set the panel up as this preset, unless it is already. KeyError if there is none."""
        config, registers = self._config, self._registers
        if registers[_PRESET] == _checksum(name):
            return
        from firmware import panels

        # The tables are needed once, and a game needs their room.
        del sys.modules["firmware.panels"]
        delattr(sys.modules["firmware"], "panels")

        controller, columns, rows, line, offset, bias, ratio, contrast = panels.GLASSES[
            name.replace(panels.ROTATED, "")
        ]
        width, reset_ms, groups = panels.CONTROLLERS[controller]
        # The overrides describe the flashed glass. They may be why another preset is being tried.
        get = (config.GLASS if name == config.PANEL else {}).get
        if get("rotate", name.endswith(panels.ROTATED)):
            columns, rows, offset = columns ^ 1, rows ^ 8, width - 128 - offset
        glass = bytes((0x40 | line, columns, rows))
        if bias:
            glass += bytes((0xA2 if get("bias", bias) == 9 else 0xA3, 0x20 | get("ratio", ratio)))

        registers[_CONFIG] = 0
        registers[_GLASS] = (bias and _LCD) | get("contrast", contrast) << 8 | get("offset", offset)
        for level in (0, 1):
            Pin(config.WIRING["panel_reset"], Pin.OUT, value=level)
            sleep_ms(reset_ms + 1)  # the first tick of a sleep may be short
        for group in groups[:-1]:
            self._send(group)
            sleep_ms(50)
        self._send(groups[-1] + glass)
        self.set_contrast(0)
        self._stale = _ALL_PAGES
        self.show(bytearray(1024), 0)  # its RAM starts as noise
        self._stale = _ALL_PAGES
        del self._rows
        self._pages = None
        self.sleep(False)
        registers[_PRESET] = _checksum(name)
        registers[_CONFIG] = _checksum((config.PANEL, config.GLASS))

    def _send(self, commands: bytes) -> None:
        self._dc(0)
        self._cs(0)
        self._spi.write(commands)
        self._cs(1)
