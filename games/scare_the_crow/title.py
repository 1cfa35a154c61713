"""The title picture, with the controls."""

import art
import screens
from pillbox import assets, buttons, lazy, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import PAPER


class Title:
    def __init__(self) -> None:
        self.picture = assets.sprite("title")

    def update(self) -> None:
        if scene.frame() == 1 or buttons.pressed(KEY1):
            # It stays loaded from here on. That takes half a second, so the picture comes first.
            import play  # noqa: F401

            if not sound.playing(effect=False):
                sound.play_music(art.THEME)
        if buttons.pressed(KEY1):
            lazy.switch(screens.lobby)

    def draw(self) -> None:
        screen.sprite(self.picture, 0, 0)
        screen.sprite(art.CROW, 15, 1 + (scene.frame() >> 4 & 1), scene.frame() // 9 % 3)
        if ui.blink():
            ui.hint(KEY1, "Start", 70, 39, PAPER)
        ui.hint(LEFT | RIGHT | UP | DOWN, "Pick", 62, 48, PAPER)
        ui.hint(KEY1, "Guess", 34, 57, PAPER)
        ui.hint(KEY2, "Pause", 86, 57, PAPER)
