"""The player's settings. They live in mailbox registers, which outlast a soft reset and need
no heap, and are kept on the card.
"""

from struct import pack, unpack

from micropython import const

from firmware.parts import backlight, buzzer, card, panel, registers
from firmware.transient import load

_SETTINGS = const(8)
_REGISTERS = const(10)  # the settings, and then what `library` remembers of the last game
_LAYOUT = const("<B10I")
_VERSION = const(1)
_KNOWN = const(1 << 29)  # read from the card, or changed by the player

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
    registers[_SETTINGS] = registers[_SETTINGS] & ~(31 << shift) | bits << shift | _KNOWN
    _apply()


def restore(card_problem: "str | None") -> None:
    """Apply the settings, taking them from the card if that has not been done since power-on."""
    if not card_problem and not registers[_SETTINGS]:
        data = card.store("settings").read()
        if data and len(data) == 1 + 4 * _REGISTERS and data[0] == _VERSION:
            for index, word in enumerate(unpack(_LAYOUT, data)[1:]):
                registers[_SETTINGS + index] = word
        if not card.problem:
            registers[_SETTINGS] |= _KNOWN
    if get(PRESET):
        presets = load("panels").PRESETS
        panel.use(presets[saved_preset(presets, presets.index(load("config").PANEL))])
    _apply()


def saved_preset(presets: "tuple[str, ...]", flashed: int) -> int:
    """Which preset to use. Flashing for another panel overrules the player's choice."""
    chosen = get(PRESET)
    return chosen - 1 if 0 < chosen <= len(presets) and get(FLASHED) == flashed else flashed


def store() -> None:
    """Keep them on the card. If that fails, `card.problem` says why."""
    if not registers[_SETTINGS]:
        return  # the card's own could not be read, and must not be replaced by the defaults
    words = (registers[_SETTINGS + index] & 0xFFFFFFFF for index in range(_REGISTERS))
    card.store("settings").write(pack(_LAYOUT, _VERSION, *words))


def _apply() -> None:
    buzzer.set_volume(get(VOLUME))
    panel.set_contrast(get(CONTRAST) - 8)
    backlight.set_level(get(BACKLIGHT))
