"""The bar at the top of every system screen."""

from micropython import const

from firmware.parts import battery
from pillbox import screen

_PAPER = const(0)
_EMPTY_MILLIVOLTS = const(2000)
_MILLIVOLTS_A_BAR = const(200)

_millivolts = _age = 0


def draw(title: str, gauge: bool) -> None:
    """Clear the screen first. The battery is read once a second, so that noise does not show."""
    global _millivolts, _age
    screen.clear()
    screen.fill_rect(0, 0, 128, 9)
    screen.text(title, 2, 1, _PAPER)
    if not _age:
        _millivolts = battery.millivolts()
    _age = (_age + 1) % 60
    if gauge and _millivolts:
        screen.rect(110, 1, 15, 7, _PAPER)
        screen.fill_rect(125, 3, 1, 3, _PAPER)
        for bar in range(min((_millivolts - _EMPTY_MILLIVOLTS) // _MILLIVOLTS_A_BAR, 4)):
            screen.fill_rect(112 + 3 * bar, 3, 2, 3, _PAPER)
    elif gauge:
        screen.text("USB", 109, 1, _PAPER)
