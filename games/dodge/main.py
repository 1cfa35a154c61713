"""Dodge: a ship drops its junk on a crab. This file is the first scene, the title screen."""

import tuning
from pillbox import assets, buttons, lazy, saved, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2, LEFT, RIGHT
from pillbox.screen import PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from play import Play

PICTURE = assets.sprite("title")
THEME = assets.tune("sounds/theme")
best = saved.best()


def new_game() -> "Play":
    from play import Play  # only now, so that the title does not wait for the whole game to load

    return Play(THEME)


def enter() -> None:
    sound.play_music(THEME)


def update() -> None:
    if buttons.pressed(KEY1):
        sound.stop()  # or one note would drone on while the game loads
        lazy.switch(new_game)


def draw() -> None:
    screen.sprite(PICTURE, 0, 0, scene.frame() // tuning.BEAT_FRAMES)
    ui.hint(LEFT | RIGHT, "Move", 72, 27)
    ui.hint(KEY1, "Laser", 80, 36)
    ui.hint(KEY2, "Pause", 80, 45)
    if ui.blink():
        ui.hint(KEY1, "Start", 8, 56, PAPER)
    screen.text("Best", 80, 56, PAPER)
    screen.number(best, 107, 56, PAPER)
