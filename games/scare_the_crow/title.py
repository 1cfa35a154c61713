"""The title picture, with the controls."""

import art
import screens
import sounds
from pillbox import assets, buttons, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import PAPER


class Title:
    def __init__(self) -> None:
        self.picture = assets.sprite("title")
        sound.play_music(sounds.THEME)

    def update(self) -> None:
        if buttons.pressed(KEY1):
            screens.show("Lobby")

    def draw(self) -> None:
        screen.sprite(self.picture, 0, 0)
        screen.sprite(art.CROW, 28, 5 + (scene.frame() >> 4 & 1), scene.frame() // 9 % 3)
        if ui.blink():
            ui.hint(KEY1, "Start", 70, 38, PAPER)
        ui.hint(LEFT | RIGHT | UP | DOWN, "Pick", 62, 47, PAPER)
        ui.hint(KEY1, "Guess", 34, 56, PAPER)
        ui.hint(KEY2, "Pause", 86, 56, PAPER)
