"""Resets a panel's controller, and sets it up for its module."""

from time import sleep_ms, sleep_us

from micropython import const

from firmware.drivers.contrast import contrast_commands
from firmware.drivers.panel import address
from firmware.drivers.presets import CONTROLLERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

    from firmware.drivers.panel import Panel
    from firmware.drivers.presets import Module

_PAGES = const(8)
_RESET_US = const(1000)  # the parts need 10 at most, but a module may have a capacitor on the line
_SH1106_SUPPLY_MS = const(100)

# Commands of every controller. A value is added to the one marked +.
_START_LINE = const(0x40)  # +
_COLUMNS_FORWARD = const(0xA0)
_COLUMNS_REVERSED = const(0xA1)
_ROWS_FORWARD = const(0xC0)
_ROWS_REVERSED = const(0xC8)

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
_POWER_UP = {
    "st7565r": (_WHOLE_SUPPLY_ON,),
    "st7567": (_BOOSTER_ON, _REGULATOR_ON_TOO, _WHOLE_SUPPLY_ON),
    "ssd1306": (_PRECHARGE, 0xF1, _DESELECT_LEVEL, 0x30, _CHARGE_PUMP, 0x14),
    "ssd1309": (_CLOCK, 0xA0, _PRECHARGE, 0xD3, _DESELECT_LEVEL, 0x20),
    "sh1106": (_CONVERTER, 0x8B),
}


def power_up(panel: "Panel", reset: "Pin", module: "Module") -> None:
    """It is left blank, and asleep."""
    # Made before the reset, since an LCD wants its supply on within 5 ms of that.
    commands = _module_commands(module) + contrast_commands(
        module.bias, module.ratio, module.contrast, 0
    )
    commands += bytes(_POWER_UP[module.controller])
    for level in (0, 1):
        reset(level)
        sleep_us(_RESET_US)
    panel.send(commands)
    if module.controller == "sh1106":
        sleep_ms(_SH1106_SUPPLY_MS + 1)  # the first tick of a sleep may be short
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
    blank = bytes(controller.columns)
    for page in range(_PAGES + 1 if controller.lcd else _PAGES):
        panel.send(address(page, 0))
        panel.send(blank, pixels=True)
