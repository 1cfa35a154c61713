"""What tells the five display controllers apart, and the glasses that they come with."""

from dataclasses import dataclass, replace

from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.picture import WIDTH


@dataclass(frozen=True)
class Glass:
    """How a panel is bonded to its controller, and so which settings show an upright picture."""

    controller: str
    columns_reversed: bool  # upright needs A1
    rows_reversed: bool  # upright needs C8
    offset: int  # the first visible column, when upright
    start_line: int = 0
    volts: float = 0  # the drive that an LCD needs


@dataclass(frozen=True)
class Controller:
    lcd: bool
    columns: int
    fastest_hz: int
    highest_contrast: int
    reset_ns: int
    arguments: dict[int, int]  # its own commands, beyond the shared ones -> their argument count
    supply: tuple[int, int] | None  # the command that powers the glass, and the bits it needs
    supply_ns: int = 0  # what each stage of an LCD's supply takes to settle


def _plain(*commands: int) -> dict[int, int]:
    return dict.fromkeys(commands, 0)


def _with_one(*commands: int) -> dict[int, int]:
    return dict.fromkeys(commands, 1)


_ST = _plain(*range(0x20, 0x30), 0xA2, 0xA3, 0xE2) | _with_one(0xF8)
_OLED = _with_one(0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB)
_SSD = _OLED | _with_one(0x20) | {0x21: 2, 0x22: 2} | _plain(0x2E)
_SH = _OLED | _with_one(0xAD) | _plain(*range(0x30, 0x34))

CONTROLLERS = {
    "st7565r": Controller(True, 132, 4_000_000, 63, MILLISECOND, _ST, (0x28, 7)),
    "st7567": Controller(True, 132, 4_000_000, 63, MILLISECOND, _ST, (0x28, 7), 50 * MILLISECOND),
    "ssd1306": Controller(False, 128, 10_000_000, 255, 3000, _SSD | _with_one(0x8D), (0x8D, 4)),
    "ssd1309": Controller(False, 128, 10_000_000, 255, 3000, _SSD | _with_one(0xFD), None),
    "sh1106": Controller(False, 132, 4_000_000, 255, 10_000, _SH, None),
}


def drive_volts(ratio: int, contrast: int) -> float:
    """What an ST controller puts across the liquid crystal."""
    return (3 + ratio / 2) * (1 - (63 - contrast) / 162) * 2.1


def _upside_down(glass: Glass) -> Glass:
    return replace(
        glass,
        columns_reversed=not glass.columns_reversed,
        rows_reversed=not glass.rows_reversed,
        offset=CONTROLLERS[glass.controller].columns - WIDTH - glass.offset,
    )


_UPRIGHT = {
    "st7565r": Glass("st7565r", False, True, 0, volts=drive_volts(7, 24)),  # ERC12864
    "st7567": Glass("st7567", True, False, 4, volts=drive_volts(3, 10)),  # JLX12864
    "ssd1306": Glass("ssd1306", True, True, 0),
    "ssd1309": Glass("ssd1309", True, True, 0),
    "sh1106": Glass("sh1106", True, True, 2),
    "dogm128": Glass("st7565r", True, False, 0, volts=drive_volts(7, 24)),
    "lm6059": Glass("st7565r", False, True, 1, 32, drive_volts(7, 24)),
}
GLASSES = _UPRIGHT | {f"{name}-rotated": _upside_down(glass) for name, glass in _UPRIGHT.items()}
