"""The browser as a board. It takes the place of firmware/parts.py."""

from binascii import hexlify, unhexlify

import pillbox_page  # type: ignore[import-not-found]

browser = pillbox_page.browser

# Each look-up on a JavaScript object makes a new proxy, so those of every frame are made once.
_show = browser.show
_play = browser.play


class _Panel:
    stale = True  # after a reset the canvas still has the last picture

    def show(self, pages: bytearray, changed: int) -> None:
        if changed or self.stale:
            self.stale = False
            _show(hexlify(pages).decode())

    def set_contrast(self, step: int) -> None:
        browser.setContrast(step)

    def sleep(self, on: bool) -> None:
        """With no battery to save, the console never sleeps."""

    def use(self, preset: str) -> None:
        """A canvas has no controller to choose."""


class _Buzzer:
    hz = volume = 0

    def play(self, hz: int) -> None:
        if hz != self.hz:
            self.hz = hz
            _play(hz, self.volume)

    def set_volume(self, volume: int) -> None:
        self.volume = volume
        _play(self.hz, volume)


class _Backlight:
    def set_level(self, level: int) -> None:
        browser.setBacklight(level)


class _Battery:
    def millivolts(self) -> int:
        return 0


class _Volume:
    failed = False


class _Card:
    """The ROMs are part of the page. Saves go to the browser's storage."""

    volume = _Volume()  # what the launcher watches for a swap
    problem: "str | None" = None

    def mount(self) -> None:
        self.problem = None

    reset = mount

    def writable(self) -> bool:
        return True

    def store(self, name: str) -> "_Store":
        return _Store(name)


class _Store:
    """It replaces only what it has seen, so that an old tab cannot undo a newer tab's save."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.seen: str | None = None

    def read(self) -> "bytes | None":
        card.problem = None
        self.seen = text = browser.read(self.name)
        try:
            return unhexlify(text) or None
        except ValueError:
            return None

    def write(self, data: bytes) -> bool:
        text = hexlify(data).decode()
        card.problem = None
        if self.seen is not None and browser.read(self.name) not in (self.seen, text, ""):
            card.problem = "Another tab has saved. Reload this one"
        elif browser.write(self.name, text):
            self.seen = text
        else:
            card.problem = "Browser storage is full or off"
        return not card.problem


def doze() -> None:
    pass


def restart() -> None:
    raise SystemExit


entropy = browser.entropy
keypad = pillbox_page.keypad
registers = pillbox_page.registers
panel = _Panel()
buzzer = _Buzzer()
backlight = _Backlight()
battery = _Battery()
card = _Card()
