"""The `Parts` of firmware/interface.pyi, from the page's JavaScript."""

import sys

from firmware.storage.errors import CardError
from firmware.web.jack import Jack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.web.browser_saves import BrowserSaves

_browser = sys.modules["pillbox_browser"]

# Each look-up on a JavaScript object makes a new proxy, so those of every frame are made once.
_show = _browser.show


class Browser:
    has_battery = has_wiring = False

    def __init__(self, has_one_game: bool, saves: "BrowserSaves") -> None:
        self._saves = saves
        self.has_one_game = has_one_game
        self.panel = _Panel()
        self.keypad = _Keypad()
        self.buzzer = _Buzzer()
        self.jack = Jack()
        self.backlight = _Backlight()
        self.battery = _Mains()
        self.card = _Card()

    def store(self, name: str) -> "_Store":
        return _Store(self._saves, name)

    def use_panel(self, preset: str, slow: bool) -> None:
        """A canvas has no controller to choose."""

    def resume_panel(self) -> bool:
        return False

    def doze(self) -> None:
        """With no battery to save, the console never sleeps."""

    def restart(self) -> None:
        raise SystemExit


class _Store:
    seen = None

    def __init__(self, saves: "BrowserSaves", name: str) -> None:
        self._saves = saves
        self._name = name

    def read(self) -> "bytes | None":
        return self._saves.read(self._name) or None

    def read_chunks(self) -> "list[bytes]":
        data = self.read()
        return [data] if data else []

    def write(self, *chunks: bytes) -> None:
        if not self._saves.write({self._name: b"".join(chunks)}):
            if self._saves.turn.is_lost():
                raise CardError("Another tab has taken over")
            raise CardError("Browser storage is full or off")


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
    """It is muted, as by a plug in the jack."""

    def play(self, hz: int) -> None:
        pass

    def set_level(self, level: int) -> None:
        pass


class _Backlight:
    def set_level(self, level: int) -> None:
        _browser.setBacklight(level)


class _Mains:
    def millivolts(self) -> int:
        return 0

    def entropy(self) -> int:
        bits: int = _browser.entropy()
        return bits


class _Volume:
    muted = False


class _Card:
    """The ROMs are part of the page, so it is always there."""

    failed = False

    def __init__(self) -> None:
        self.volume = _Volume()

    def mount(self, writing: bool = False) -> None:
        pass

    def unmount(self) -> None:
        pass
