"""Any of the five 128x64 controllers, in the page mode that they share.

The chip switches its SPI off after each transfer, which can cut the last clock pulse short. So the
bus runs in mode 3, whose last edge is the one that samples, and no transfer is a single byte.
"""

from time import sleep_ms, sleep_us

import micropython
from micropython import const

from firmware.drivers.contrast import lcd_ratio_and_contrast, oled_contrast
from firmware.drivers.presets import CONTROLLERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from machine import SPI, Pin

    from firmware.drivers.presets import Glass

_WIDTH = const(128)
_PAGES = const(8)
_ALL_PAGES = const(0xFF)
_RESET_US = const(1000)  # the parts need 10 at most, but a module may have a capacitor on the line
_SH1106_SUPPLY_MS = const(100)

# Commands of every controller. A value is added to those marked +.
_COLUMN_LOW = const(0x00)  # +
_COLUMN_HIGH = const(0x10)  # +
_START_LINE = const(0x40)  # +
_CONTRAST = const(0x81)
_COLUMNS_FORWARD = const(0xA0)
_COLUMNS_REVERSED = const(0xA1)
_SHOW_RAM = const(0xA4)
_ALL_PIXELS_ON = const(0xA5)
_DISPLAY_OFF = const(0xAE)
_DISPLAY_ON = const(0xAF)
_PAGE = const(0xB0)  # +
_ROWS_FORWARD = const(0xC0)
_ROWS_REVERSED = const(0xC8)
_NO_OPERATION = const(0xE3)

# Of the LCDs.
_RATIO = const(0x20)  # +
_BOOSTER_ON = const(0x2C)
_REGULATOR_ON_TOO = const(0x2E)
_WHOLE_SUPPLY_ON = const(0x2F)
_BIAS_NINTH = const(0xA2)
_BIAS_SEVENTH = const(0xA3)

# Of the OLEDs. Each takes one more byte.
_CHARGE_PUMP = const(0x8D)
_CONVERTER = const(0xAD)
_CLOCK = const(0xD5)
_PRECHARGE = const(0xD9)
_DESELECT_LEVEL = const(0xDB)

# What follows the glass's settings, with the supply last. The rest stays as a reset leaves it.
_POWER_UP = {
    "st7565r": (_WHOLE_SUPPLY_ON,),
    "st7567": (_BOOSTER_ON, _REGULATOR_ON_TOO, _WHOLE_SUPPLY_ON),
    "ssd1306": (_PRECHARGE, 0xF1, _DESELECT_LEVEL, 0x30, _CHARGE_PUMP, 0x14),
    "ssd1309": (_CLOCK, 0xA0, _PRECHARGE, 0xD3, _DESELECT_LEVEL, 0x20),
    "sh1106": (_CONVERTER, 0x8B),
}


class Panel:
    """Call `use` first."""

    def __init__(
        self, spi: "SPI", cs: "Pin", dc: "Pin", reset: "Pin", hold_pins: "Callable[[], None]"
    ) -> None:
        self._spi = spi
        self._write = spi.write
        self._cs = cs
        self._dc = dc
        self._reset = reset
        self._hold_pins = hold_pins
        self._buffer: bytearray | None = None
        self._slices: list[memoryview] = []

    def use(self, glass: "Glass", restart: bool) -> None:
        """Without `restart`, the panel must be set up for this glass, and keeps its picture."""
        self._glass = glass
        self._controller = CONTROLLERS[glass.controller]
        self._addresses = [_address(page, glass.offset) for page in range(_PAGES)]
        self._buffer = None
        self._cs(1)  # Ctrl-C may have left a transfer open
        self._spi.init(baudrate=self._controller.hz, polarity=1, phase=1)
        self._hold_pins()
        if restart:
            self._power_up()
            self._clear()
        self.sleep(False)

    @micropython.viper
    def show(self, pages: object, mask: int) -> object:
        """Send the pages whose bits are set in `mask`, or all of a buffer other than the last."""
        if pages is not self._buffer:
            self._slice(pages)
            mask = _ALL_PAGES
        if not mask:
            return None
        dc, write = self._dc, self._write
        addresses, slices = self._addresses, self._slices
        self._cs(0)
        for page in range(_PAGES):
            if mask >> page & 1:
                dc(0)
                write(addresses[page])
                dc(1)
                write(slices[page])
        self._cs(1)
        return None

    def set_contrast(self, step: int) -> None:
        """From -8 to 8, where 0 is the glass's own."""
        self._send(self._contrast_commands(step))

    def sleep(self, on: bool) -> None:
        if not on:
            self._send(bytes((_SHOW_RAM, _DISPLAY_ON)))
        elif self._controller.lcd:
            self._send(bytes((_DISPLAY_OFF, _ALL_PIXELS_ON)))  # only the pair stops its supply
        else:
            self._send(bytes((_DISPLAY_OFF, _NO_OPERATION)))

    def _power_up(self) -> None:
        glass = self._glass
        # Made before the reset, since an LCD wants its supply on within 5 ms of that.
        commands = _glass_commands(glass) + self._contrast_commands(0)
        commands += bytes(_POWER_UP[glass.controller])
        for level in (0, 1):
            self._reset(level)
            sleep_us(_RESET_US)
        self._send(commands)
        if glass.controller == "sh1106":
            sleep_ms(_SH1106_SUPPLY_MS + 1)  # the first tick of a sleep may be short

    def _clear(self) -> None:
        """The RAM starts as noise. An LCD's has a ninth page, for a row of icons."""
        blank = bytes(self._controller.columns)
        for page in range(_PAGES + 1 if self._controller.lcd else _PAGES):
            self._send(_address(page, 0))
            self._send(blank, pixels=True)

    def _contrast_commands(self, step: int) -> bytes:
        if not self._controller.lcd:
            return bytes((_CONTRAST, oled_contrast(self._glass, step)))
        ratio, contrast = lcd_ratio_and_contrast(self._glass, step)
        return bytes((_RATIO + ratio, _CONTRAST, contrast))

    def _slice(self, pages: "Any") -> None:
        """Cut a buffer up once, so that a frame allocates nothing."""
        view = memoryview(pages)
        self._slices = [view[at : at + _WIDTH] for at in range(0, _PAGES * _WIDTH, _WIDTH)]
        self._buffer = pages

    def _send(self, data: bytes, pixels: bool = False) -> None:
        self._dc(pixels)
        self._cs(0)
        self._write(data)
        self._cs(1)


def _address(page: int, column: int) -> bytes:
    return bytes((_PAGE + page, _COLUMN_HIGH + (column >> 4), _COLUMN_LOW + (column & 15)))


def _glass_commands(glass: "Glass") -> bytes:
    commands = [
        _COLUMNS_REVERSED if glass.columns_reversed else _COLUMNS_FORWARD,
        _ROWS_REVERSED if glass.rows_reversed else _ROWS_FORWARD,
        _START_LINE + glass.start_line,
    ]
    if glass.bias:
        commands.append(_BIAS_NINTH if glass.bias == 9 else _BIAS_SEVENTH)
    return bytes(commands)
