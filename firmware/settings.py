"""The player's settings, and the last game. The mailbox holds them, and the card keeps a copy."""

from struct import calcsize, pack, unpack

from micropython import const

from firmware import config, mailbox
from firmware.storage.errors import CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts

_FILE = const("settings")
_VERSION = const(2)
_LAYOUT = const("<B10I")  # the version, then the mailbox from SETTINGS to the end of LAST_NAME
_WORDS = const(10)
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
            _take(parts.store(_FILE).read() or b"")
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
    last_game = [mailbox.read(mailbox.LAST_GAME + index) for index in range(_WORDS - 1)]
    _take(parts.store(_FILE).read() or b"")
    for index, word in enumerate(last_game):
        mailbox.write(mailbox.LAST_GAME + index, word)
    apply_levels(parts)


def _take(data: bytes) -> None:
    if len(data) == calcsize(_LAYOUT) and 1 <= data[0] <= _VERSION:
        for index, word in enumerate(unpack(_LAYOUT, data)[1:]):
            mailbox.write(mailbox.SETTINGS + index, word)
        if data[0] == 1:  # its eight steps of contrast went as far as three do now
            CONTRAST.set(CONTRAST.default + round((CONTRAST.get() - CONTRAST.default) * 3 / 8))


def are_unsaved() -> bool:
    return bool(mailbox.read(mailbox.SETTINGS) & _UNSAVED)


def store(parts: "Parts") -> None:
    """Raises CardError."""
    words = [mailbox.read(mailbox.SETTINGS + index) for index in range(_WORDS)]
    if words[0]:  # or the card's own could not be read, and must not give way to the defaults
        words[0] = words[0] & ~_UNSAVED | _KNOWN
        parts.store(_FILE).write(pack(_LAYOUT, _VERSION, *words))
        mailbox.write(mailbox.SETTINGS, words[0])
