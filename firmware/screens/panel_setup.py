"""For a blank screen: tries presets, clocks and contrasts while a button is held from power-on."""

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
_OTHER_CONTRASTS = const((12, 4, 16, 0))


class PanelSetup(SystemScreen):
    def __init__(self, parts: "Parts", notice: "Notice") -> None:
        super().__init__(parts)
        self._notice = notice
        self._choices = _choices()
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
            preset, slow_clock, contrast = self._choices[self._tries % len(self._choices)]
            settings.choose_preset(preset, slow_clock)
            settings.CONTRAST.set(contrast)
            settings.apply(self.parts)
            sound.tone(1320, 60)

    def draw(self) -> None:
        widgets.header("Screen set-up")
        screen.rect(0, 0, screen.WIDTH, screen.HEIGHT)
        screen.text("Can you read this?", 64, 14, align="center")
        screen.text("Then let go!", 64, 25, align="center")
        name = settings.preset() + (", slow clock" if settings.has_slow_clock() else "")
        screen.text(name.upper(), 64, 42, font=screen.TINY, align="center")
        ui.meter(14, 51, 100, scene.frame() % _FRAMES_EACH, _FRAMES_EACH)


def _choices() -> "list[tuple[str, bool, int]]":
    """Each preset at both clocks, and then at each other contrast. The first is the one in use."""
    first, slow = PRESETS.index(settings.preset()), settings.has_slow_clock()
    presets = PRESETS[first:] + PRESETS[:first]
    usual = settings.CONTRAST.default
    choices = [(preset, clock, usual) for preset in presets for clock in (slow, not slow)]
    for contrast in _OTHER_CONTRASTS:
        choices += [(preset, slow, contrast) for preset in presets]
    return choices
