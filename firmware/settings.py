"""The player's settings, and the last game. The mailbox holds them, and the card keeps a copy."""

from struct import pack

from micropython import const

from firmware import config, mailbox
from firmware.storage.errors import CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts

_FILE = const("settings")
_VERSION = const(2)
# The version is followed by the mailbox, from SETTINGS to the end of LAST_NAME.
_LEVELS_BYTES = const(4)
_LAST_GAME_BYTES = const(36)
_SLOW_CLOCK = const(1 << 25)  # the panel's, chosen with the preset
_UNSAVED = const(1 << 28)
_KNOWN = const(1 << 29)  # the card has been read


class Setting:
    """Five bits of the mailbox's word, which are zero for the default."""

    def __init__(self, shift: int, highest: int, default: int) -> None:
        self.highest = highest
        self.default = default
        self._shift = shift

    def get(self) -> int:
        return min(mailbox.read(mailbox.SETTINGS) >> self._shift & 31 ^ self.default, self.highest)

    def set(self, value: int) -> None:
        bits = min(max(value, 0), self.highest) ^ self.default
        others = mailbox.read(mailbox.SETTINGS) & ~(31 << self._shift)
        mailbox.write(mailbox.SETTINGS, others | bits << self._shift | _UNSAVED)


VOLUME = Setting(0, highest=4, default=3)
CONTRAST = Setting(5, highest=16, default=8)
BACKLIGHT = Setting(10, highest=4, default=2)
_PRESET = Setting(15, highest=31, default=0)  # its index plus one, or 0 for the one flashed
_FLASHED = Setting(20, highest=31, default=0)  # which that was when the preset was chosen


def preset() -> str:
    """The panel's. Flashing for another panel overrules the player's choice."""
    from firmware.drivers.presets import PRESETS

    chosen = _PRESET.get()
    if 0 < chosen <= len(PRESETS) and _FLASHED.get() == PRESETS.index(config.PANEL):
        return PRESETS[chosen - 1]
    return config.PANEL


def has_slow_clock() -> bool:
    from firmware.drivers.presets import PRESETS

    is_chosen = bool(mailbox.read(mailbox.SETTINGS) & _SLOW_CLOCK)
    return is_chosen and _FLASHED.get() == PRESETS.index(config.PANEL)


def choose_preset(name: str, slow_clock: bool) -> None:
    from firmware.drivers.presets import PRESETS

    others = mailbox.read(mailbox.SETTINGS) & ~_SLOW_CLOCK
    mailbox.write(mailbox.SETTINGS, others | _SLOW_CLOCK if slow_clock else others)
    _PRESET.set(0 if name == config.PANEL else PRESETS.index(name) + 1)
    _FLASHED.set(PRESETS.index(config.PANEL))


def apply(parts: "Parts") -> None:
    parts.use_panel(preset(), has_slow_clock())
    apply_levels(parts)


def apply_levels(parts: "Parts") -> None:
    parts.panel.set_contrast(CONTRAST.get() - CONTRAST.default)
    _set_timers(parts)


def _set_timers(parts: "Parts") -> None:
    set_volume(parts, VOLUME.get())
    parts.backlight.set_level(BACKLIGHT.get())


def set_volume(parts: "Parts", level: int) -> None:
    parts.buzzer.set_level(level)
    if parts.jack:
        parts.jack.set_level(level)


def restore(parts: "Parts") -> None:
    """Apply the settings, taking them from the card if that has not been done since power-on."""
    if not mailbox.read(mailbox.SETTINGS):
        try:
            _load(parts, _LEVELS_BYTES + _LAST_GAME_BYTES)
            mailbox.write(mailbox.SETTINGS, mailbox.read(mailbox.SETTINGS) | _KNOWN)
        except CardError:
            pass  # the defaults serve until a card comes
    apply(parts)


def resume(parts: "Parts") -> None:
    """The same for a game, which need not wait for a panel that is set up already."""
    if mailbox.read(mailbox.SETTINGS) and parts.resume_panel():
        _set_timers(parts)
    else:
        restore(parts)


def follow(parts: "Parts") -> None:
    """Take up the levels that another console has stored in the same place. Raises CardError."""
    _load(parts, _LEVELS_BYTES)
    apply_levels(parts)


def _load(parts: "Parts", size: int) -> None:
    """Copy this much of the file into the mailbox."""
    data = parts.store(_FILE).read() or b""
    if len(data) == 1 + _LEVELS_BYTES + _LAST_GAME_BYTES and 1 <= data[0] <= _VERSION:
        mailbox.write_bytes(mailbox.SETTINGS, data[1 : 1 + size])
        if data[0] == 1:  # its eight steps of contrast went as far as three do now
            CONTRAST.set(CONTRAST.default + round((CONTRAST.get() - CONTRAST.default) * 3 / 8))


def are_unsaved() -> bool:
    return bool(mailbox.read(mailbox.SETTINGS) & _UNSAVED)


def store(parts: "Parts") -> None:
    """Raises CardError."""
    levels = mailbox.read(mailbox.SETTINGS)
    if levels:  # or the card's own could not be read, and must not give way to the defaults
        levels = levels & ~_UNSAVED | _KNOWN
        last_game = mailbox.read_bytes(mailbox.LAST_GAME, _LAST_GAME_BYTES)
        parts.store(_FILE).write(pack("<BI", _VERSION, levels) + last_game)
        mailbox.write(mailbox.SETTINGS, levels)
