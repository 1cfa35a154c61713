"""Keeps the settings and the last game on the card."""

from struct import pack, unpack

from micropython import const

from firmware import settings
from firmware.parts import card, panel, registers
from firmware.transient import load

_SETTINGS = const(8)
_REGISTERS = const(10)  # the settings, and then what `library` remembers of the last game
_LAYOUT = const("<B10I")
_VERSION = const(1)
_UNSAVED = const(1 << 28)
_KNOWN = const(1 << 29)  # the card has been read


def restore(card_problem: "str | None") -> None:
    """Apply the settings, taking them from the card if that has not been done since power-on."""
    if not card_problem and not registers[_SETTINGS]:
        data = card.store("settings").read()
        if data and len(data) == 1 + 4 * _REGISTERS and data[0] == _VERSION:
            for index, word in enumerate(unpack(_LAYOUT, data)[1:]):
                registers[_SETTINGS + index] = word
        if not card.problem:
            registers[_SETTINGS] |= _KNOWN
    if settings.get(settings.PRESET):
        presets = load("panels").PRESETS
        panel.use(presets[preset(presets, presets.index(load("config").PANEL))])
    settings.apply()


def preset(presets: "tuple[str, ...]", flashed: int) -> int:
    """Which preset to use. Flashing for another panel overrules the player's choice."""
    chosen = settings.get(settings.PRESET)
    still_holds = 0 < chosen <= len(presets) and settings.get(settings.FLASHED) == flashed
    return chosen - 1 if still_holds else flashed


def store() -> None:
    """If this fails, `card.problem` says why."""
    if not registers[_SETTINGS]:
        return  # the card's own could not be read, and must not be replaced by the defaults
    registers[_SETTINGS] = registers[_SETTINGS] & ~_UNSAVED | _KNOWN
    words = (registers[_SETTINGS + index] & 0xFFFFFFFF for index in range(_REGISTERS))
    try:
        saved = card.store("settings").write(pack(_LAYOUT, _VERSION, *words))
    except MemoryError:
        saved = False
    if not saved:
        registers[_SETTINGS] |= _UNSAVED


def catch_up() -> None:
    """Store what the menu could not, for want of a card or of heap."""
    if registers[_SETTINGS] & _UNSAVED:
        store()
