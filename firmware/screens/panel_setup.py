"""Tries panel presets and contrasts while a button is held from power-on, for a blank screen."""

from micropython import const

from firmware import settings
from firmware.drivers.presets import PRESETS
from firmware.screens import widgets
from firmware.screens.system_screen import SystemScreen
from firmware.storage.errors import CardError
from pillbox import _runtime, scene, screen, sound, ui

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts
    from firmware.screens.notice import Notice

_FRAMES_EACH = const(120)
_CONTRASTS = const((8, 12, 4, 16, 0))  # one for each round of the presets


class PanelSetup(SystemScreen):
    def __init__(self, parts: "Parts", notice: "Notice") -> None:
        super().__init__(parts)
        self._notice = notice
        self._first = PRESETS.index(settings.preset())
        self._tries = 0

    def update(self) -> None:
        if not _runtime.buttons_down():
            scene.pop()
            if self._tries:
                try:
                    settings.store(self.parts)
                except CardError as error:
                    self._notice.cannot_save(error)
        elif scene.frame() % _FRAMES_EACH == _FRAMES_EACH - 1:
            self._tries += 1
            settings.choose_preset(PRESETS[(self._first + self._tries) % len(PRESETS)])
            settings.CONTRAST.set(_CONTRASTS[self._tries // len(PRESETS) % len(_CONTRASTS)])
            settings.apply(self.parts)
            sound.tone(1320, 60)

    def draw(self) -> None:
        widgets.header("Screen set-up")
        screen.rect(0, 0, screen.WIDTH, screen.HEIGHT)
        screen.text("Can you read this?", 64, 14, align="center")
        screen.text("Then let go!", 64, 25, align="center")
        screen.text(settings.preset().upper(), 64, 42, font=screen.TINY, align="center")
        ui.meter(14, 51, 100, scene.frame() % _FRAMES_EACH, _FRAMES_EACH)
