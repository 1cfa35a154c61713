"""What tells the five display controllers apart, and the glass that each is modelled with."""

from dataclasses import dataclass

from ..clock import MILLISECOND


@dataclass(frozen=True)
class Glass:
    """How a panel is bonded to its controller, and so which settings show an upright picture."""

    columns_reversed: bool  # upright needs A1
    rows_reversed: bool  # upright needs C8
    offset: int  # the first visible column, when upright
    start_line: int = 0


@dataclass(frozen=True)
class Controller:
    lcd: bool
    columns: int
    fastest_hz: int
    highest_contrast: int
    reset_ns: int
    arguments: dict[int, int]  # its own commands, beyond the shared ones -> their argument count
    supply: (
        tuple[int, int] | None
    )  # the command that powers the glass, and its bits that must be set
    glass: Glass


def _plain(*commands: int) -> dict[int, int]:
    return dict.fromkeys(commands, 0)


def _with_one(*commands: int) -> dict[int, int]:
    return dict.fromkeys(commands, 1)


_ST = _plain(*range(0x20, 0x30), 0xA2, 0xA3, 0xE2) | _with_one(0xF8)
_OLED = _with_one(0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB)
_SSD = _OLED | _with_one(0x20) | {0x21: 2, 0x22: 2} | _plain(0x2E)
_SH = _OLED | _with_one(0xAD) | _plain(*range(0x30, 0x34))

CONTROLLERS = {
    "st7565r": Controller(
        True, 132, 4_000_000, 63, MILLISECOND, _ST, (0x28, 7), Glass(False, True, 0)
    ),
    "st7567": Controller(
        True, 132, 4_000_000, 63, MILLISECOND, _ST, (0x28, 7), Glass(True, False, 4)
    ),
    "ssd1306": Controller(
        False, 128, 10_000_000, 255, 3000, _SSD | _with_one(0x8D), (0x8D, 4), Glass(True, True, 0)
    ),
    "ssd1309": Controller(
        False, 128, 10_000_000, 255, 3000, _SSD | _with_one(0xFD), None, Glass(True, True, 0)
    ),
    "sh1106": Controller(False, 132, 4_000_000, 255, 10_000, _SH, None, Glass(True, True, 2)),
}
