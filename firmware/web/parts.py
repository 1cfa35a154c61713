"""The `Parts` of firmware/interface.pyi, from the page's JavaScript."""

import sys
from binascii import hexlify, unhexlify

from firmware.storage.errors import CardError

_browser = sys.modules["pillbox_browser"]

# Each look-up on a JavaScript object makes a new proxy, so those of every frame are made once.
_show = _browser.show
_play = _browser.play


class Browser:
    def __init__(self) -> None:
        self.panel = _Panel()
        self.keypad = _Keypad()
        self.buzzer = _Buzzer()
        self.backlight = _Backlight()
        self.battery = _Mains()
        self.card = _Card()

    def store(self, name: str) -> "_Store":
        return _Store(name)

    def use_panel(self, preset: str) -> None:
        """A canvas has no controller to choose."""

    def doze(self) -> None:
        """With no battery to save, the console never sleeps."""

    def restart(self) -> None:
        raise SystemExit


class _Panel:
    def show(self, pages: bytearray, mask: int) -> None:
        if mask:
            _show(pages.hex())

    def set_contrast(self, step: int) -> None:
        _browser.setContrast(step)

    def sleep(self, on: bool) -> None:
        pass


class _Keypad:
    held = 0  # the stepper sets it

    def poll(self) -> int:
        return self.held


class _Buzzer:
    _hz = _level = 0

    def play(self, hz: int) -> None:
        if hz != self._hz:
            self._hz = hz
            _play(hz, self._level)

    def set_level(self, level: int) -> None:
        self._level = level
        _play(self._hz, level)


class _Backlight:
    def set_level(self, level: int) -> None:
        _browser.setBacklight(level)


class _Mains:
    def millivolts(self) -> int:
        return 0

    def entropy(self) -> int:
        bits: int = _browser.entropy()
        return bits


class _Card:
    """The ROMs are part of the page, so it is always there."""

    volume = object()
    failed = False

    def mount(self, writing: bool = False) -> None:
        pass

    def unmount(self) -> None:
        pass


class _Store:
    """It replaces only what it has seen, so that an old tab cannot undo a newer tab's save."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._seen: str | None = None

    def read(self) -> "bytes | None":
        self._seen = text = _browser.read(self._name)
        try:
            return unhexlify(text) or None
        except ValueError:
            return None

    def write(self, data: bytes) -> None:
        text = hexlify(data).decode()
        if self._seen is not None and _browser.read(self._name) not in (self._seen, text, ""):
            raise CardError("Another tab has saved. Reload this one")
        if not _browser.write(self._name, text):
            raise CardError("Browser storage is full or off")
        self._seen = text
