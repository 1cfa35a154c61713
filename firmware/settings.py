"""The player's settings. They live in a mailbox register, which outlasts a soft reset."""

from micropython import const

from firmware.parts import backlight, buzzer, panel, registers

_SETTINGS = const(8)
_UNSAVED = const(1 << 28)

# Each setting is (its lowest bit, its highest value, its default). It has five bits.
VOLUME = (0, 4, 3)
CONTRAST = (5, 16, 8)
BACKLIGHT = (10, 4, 2)
PRESET = (15, 31, 0)  # 0 is the panel as it was flashed
FLASHED = (20, 31, 0)  # which that was when the preset was chosen


def get(setting: "tuple[int, int, int]") -> int:
    shift, highest, default = setting
    value: int = registers[_SETTINGS] >> shift & 31 ^ default
    return min(value, highest)


def put(setting: "tuple[int, int, int]", value: int) -> None:
    shift, highest, default = setting
    bits = min(max(value, 0), highest) ^ default
    registers[_SETTINGS] = registers[_SETTINGS] & ~(31 << shift) | bits << shift | _UNSAVED
    apply()


def apply() -> None:
    buzzer.set_volume(get(VOLUME))
    panel.set_contrast(get(CONTRAST) - 8)
    backlight.set_level(get(BACKLIGHT))
