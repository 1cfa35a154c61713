"""What tells the five display controllers apart, and the modules that they come with.

The figures are the data sheets', for a supply of 3.3 V.
"""

import math
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.picture import WIDTH

_LCD_ROWS = 65  # one is for icons


# Each command -> the values allowed for each of its arguments.
Commands = Mapping[int, tuple[Container[int], ...]]


@dataclass(frozen=True)
class Controller:
    lcd: bool
    columns: int
    fastest_hz: int
    reset_ns: int  # the shortest pulse
    recovery_ns: int  # from its end to the first command
    commands: Commands  # its own, beyond the shared ones
    supply: tuple[int, int] | None = None  # the command that powers the pixels, and its bits
    supply_ns: int = 0  # from then until the next such command, or display on
    starts_powered: bool = False

    @property
    def pages(self) -> int:
        return 9 if self.lcd else 8


@dataclass(frozen=True)
class Module:
    """How the pixels are bonded to a controller, and so which settings show an upright picture."""

    controller: Controller
    columns_reversed: bool  # upright needs A1
    rows_reversed: bool  # upright needs C8
    offset: int  # the first visible column, when upright
    start_line: int = 0


def _plain(*commands: int) -> dict[int, tuple[Container[int], ...]]:
    return dict.fromkeys(commands, ())


_ANY = range(256)
_ST = _plain(*range(0x20, 0x30), 0xA2, 0xA3, 0xE2) | {0x81: (range(64),), 0xF8: (range(4),)}
_ST7565R = _ST | dict.fromkeys((0xAC, 0xAD), (range(4),))  # the static indicator
_OLED = _plain() | dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), (_ANY,))
_SSD = _OLED | _plain(0x2E) | {0x20: (range(3),), 0x21: (range(128),) * 2, 0x22: (range(8),) * 2}
_SSD1306 = _SSD | {0x8D: (_ANY,), 0xAD: (_ANY,), 0xDB: ((0x00, 0x20, 0x30),)}
_SSD1309 = _SSD | {0xFD: (_ANY,)}
_SH1106 = _OLED | _plain(*range(0x30, 0x34)) | {0xAD: ((0x8A, 0x8B),)}

CONTROLLERS = {
    "st7565r": Controller(True, 132, 20_000_000, 1000, 1000, _ST7565R, (0x28, 7)),
    "st7567": Controller(True, 132, 20_000_000, 5000, 5000, _ST, (0x28, 7)),
    "ssd1306": Controller(False, 128, 10_000_000, 3000, 3000, _SSD1306, (0x8D, 4)),
    "ssd1309": Controller(False, 128, 10_000_000, 3000, 3000, _SSD1309),
    "sh1106": replace(
        Controller(False, 132, 4_000_000, 10_000, 2000, _SH1106, (0xAD, 1)),
        supply_ns=100 * MILLISECOND,
        starts_powered=True,
    ),
}


def pixel_volts(bias: int, ratio: int, contrast: int) -> tuple[float, float]:
    """The RMS voltages that an ST controller puts on a pixel that is on, and on one that is off."""
    step = 2.1 * (3 + ratio / 2) * (99 + contrast) / 162 / bias
    on, off = (math.sqrt((peak**2 + _LCD_ROWS - 1) / _LCD_ROWS) for peak in (bias, bias - 2))
    return step * on, step * off


def _upside_down(module: Module) -> Module:
    return replace(
        module,
        columns_reversed=not module.columns_reversed,
        rows_reversed=not module.rows_reversed,
        offset=module.controller.columns - WIDTH - module.offset,
    )


_UPRIGHT = {
    "st7565r": Module(CONTROLLERS["st7565r"], False, True, 0),  # ERC12864
    "st7567": Module(CONTROLLERS["st7567"], True, False, 4),  # JLX12864
    "ssd1306": Module(CONTROLLERS["ssd1306"], True, True, 0),
    "ssd1309": Module(CONTROLLERS["ssd1309"], True, True, 0),
    "sh1106": Module(CONTROLLERS["sh1106"], True, True, 2),
    "dogm128": Module(CONTROLLERS["st7565r"], True, False, 0),
    "lm6059": Module(CONTROLLERS["st7565r"], False, True, 1, 32),
}
MODULES = _UPRIGHT | {f"{name}-rotated": _upside_down(module) for name, module in _UPRIGHT.items()}


def cheap(module: Module) -> Module:
    """The same, as slow as the u8g2 library allows for. No data sheet has these figures."""
    part = replace(module.controller, fastest_hz=min(module.controller.fastest_hz, 4_000_000))
    if module.controller is CONTROLLERS["st7567"]:
        part = replace(part, supply_ns=50 * MILLISECOND)
    elif not part.lcd:
        part = replace(part, reset_ns=100 * MILLISECOND, recovery_ns=100 * MILLISECOND)
    return replace(module, controller=part)


# Sold as an SSD1309, but with two hidden columns at each side. u8g2 knows it as "noname2".
WIDE_SSD1309 = Module(replace(CONTROLLERS["ssd1309"], columns=132), True, True, 2)
