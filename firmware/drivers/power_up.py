"""Resets a panel's controller, and sets it up for its module.

Cheap modules need far longer than their data sheets say. The long waits here are those of the u8g2
library, which is used with many. They come only after power-on or a hard reset.
"""

from time import sleep_us

from micropython import const

from firmware.drivers.contrast import contrast_commands
from firmware.drivers.panel import address
from firmware.drivers.presets import CONTROLLERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.panel import Panel
    from firmware.drivers.presets import Module

_PAGES = const(8)
_WIDTH = const(128)

# The length of the reset pulse, and of the wait after it.
_LCD_RESET_US = const(1000)
_OLED_RESET_US = const(100_000)

# Commands of every controller. A value is added to the one marked +.
_START_LINE = const(0x40)  # +
_COLUMNS_FORWARD = const(0xA0)
_COLUMNS_REVERSED = const(0xA1)
_ROWS_FORWARD = const(0xC0)
_ROWS_REVERSED = const(0xC8)
_NO_OPERATION = const(0xE3)

# Of the LCDs.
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

# What follows the module's settings, with the supply last. The rest stays as a reset leaves it.
# Each step is some commands, and the milliseconds to wait after them.
_POWER_UP: "dict[str, list[tuple[tuple[int, ...], int]]]" = {
    "st7565r": [((_WHOLE_SUPPLY_ON,), 0)],
    "st7567": [
        ((_BOOSTER_ON,), 50),
        ((_REGULATOR_ON_TOO, _NO_OPERATION), 50),  # no transfer may be a single byte
        ((_WHOLE_SUPPLY_ON, _NO_OPERATION), 50),
    ],
    "ssd1306": [((_PRECHARGE, 0xF1, _DESELECT_LEVEL, 0x30, _CHARGE_PUMP, 0x14), 0)],
    "ssd1309": [((_CLOCK, 0xA0, _PRECHARGE, 0xD3, _DESELECT_LEVEL, 0x20), 0)],
    "sh1106": [((_CONVERTER, 0x8B), 100)],
}


def power_up(panel: "Panel", module: "Module") -> None:
    """It is left blank, and asleep."""
    # Made before the reset, since an LCD wants its supply started within 5 ms of that.
    unsent = _module_commands(module)
    unsent += contrast_commands(module.bias, module.ratio, module.contrast, 0)
    for level in (0, 1):
        panel.reset(level)
        sleep_us(_LCD_RESET_US if CONTROLLERS[module.controller].lcd else _OLED_RESET_US)
    for commands, wait_ms in _POWER_UP[module.controller]:
        panel.send(unsent + bytes(commands))
        unsent = b""
        sleep_us(1000 * wait_ms)  # sleep_ms can end a tick early
    _clear(panel, module)


def _module_commands(module: "Module") -> bytes:
    commands = [
        _COLUMNS_REVERSED if module.columns_reversed else _COLUMNS_FORWARD,
        _ROWS_REVERSED if module.rows_reversed else _ROWS_FORWARD,
        _START_LINE + module.start_line,
    ]
    if module.bias:
        commands.append(_BIAS_NINTH if module.bias == 9 else _BIAS_SEVENTH)
    return bytes(commands)


def _clear(panel: "Panel", module: "Module") -> None:
    """The RAM starts as noise. An LCD's has a ninth page, for a row of icons."""
    controller = CONTROLLERS[module.controller]
    blank = bytes(max(controller.columns, module.offset + _WIDTH))
    for page in range(_PAGES + 1 if controller.lcd else _PAGES):
        panel.send(address(page, 0))
        panel.send(blank, pixels=True)
