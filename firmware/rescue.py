"""Steps through the panel presets while a button is held from power-on, for a blank screen."""

from micropython import const

from firmware import header, kept, settings
from firmware.panels import PRESETS
from firmware.parts import panel
from firmware.transient import load
from firmware.widgets import TINY
from pillbox import buttons, scene, screen, sound
from pillbox.screen import INK

_FRAMES_EACH = const(120)

_flashed = PRESETS.index(load("config").PANEL)
_first = _preset = kept.preset(PRESETS, _flashed)


def update() -> None:
    global _preset
    # The loop hides a button that was down before the first frame, and this is the one that counts.
    if not buttons._ignored:
        scene.pop()
        if _preset != _first:
            settings.put(settings.PRESET, 0 if _preset == _flashed else _preset + 1)
            settings.put(settings.FLASHED, _flashed)
            settings.put(settings.CONTRAST, 8)
            kept.store()
    elif scene.frame() % _FRAMES_EACH == _FRAMES_EACH - 1:
        _preset = (_preset + 1) % len(PRESETS)
        panel.use(PRESETS[_preset])
        sound.tone(1320, 60)


def draw() -> None:
    header.draw("Screen set-up", False)
    screen.rect(0, 0, 128, 64)
    screen.text("Can you read this?", 64, 14, INK, None, 1, "center")
    screen.text("Then let go!", 64, 25, INK, None, 1, "center")
    screen.text(PRESETS[_preset].upper(), 64, 42, INK, TINY, 1, "center")
    screen.rect(14, 52, 100, 5)
    screen.fill_rect(14, 52, 100 * (scene.frame() % _FRAMES_EACH) // _FRAMES_EACH, 5)
