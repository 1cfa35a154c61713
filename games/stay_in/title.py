"""The title screen, and the page of help behind it."""

import art
import sounds
import stars
import tuning
from hero import JUMPING, STANDING
from pillbox import assets, buttons, maths, saved, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import PAPER
from play import Play


class Title:
    def __init__(self) -> None:
        self.logo = assets.sprite("title/logo")
        self.cloud_bank = assets.sprite("title/cloud_bank")
        self.best = saved.best()

    def enter(self) -> None:
        sound.play_music(sounds.THEME)

    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Play())
        elif buttons.pressed(DOWN):
            scene.push(Help())

    def draw(self) -> None:
        stars.draw(scene.frame() * tuning.SLOWEST_PACE % tuning.TIME_WRAP)
        screen.sprite(self.logo, 2, 2)
        self.draw_hero()
        screen.fill_rect(0, 24, 96, 8)  # no stars among the letters
        screen.text("AFTER SADALE'S GAME", 4, 25, PAPER, screen.TINY)
        screen.sprite(self.cloud_bank, 0, 33)
        screen.fill_rect(0, 41, screen.WIDTH, 23, PAPER)
        x = ui.hint(LEFT | RIGHT, "Walk", 7, 43)
        x = ui.hint(UP, "Jump", x, 43)
        ui.hint(KEY1, "Fire", x, 43)
        if ui.blink():
            ui.hint(KEY1, "Start", 7, 54)
        ui.hint(DOWN, "Help", 52, 54)
        screen.text("★", 91, 54)
        screen.number(self.best, 99, 54)

    def draw_hero(self) -> None:
        hop = max(maths.sin(scene.frame() * 4 % 360, 10), 0)
        screen.sprite(art.CLOUD, 99, 21, scene.frame() // 32)
        screen.sprite(art.HERO, 106, 10 - hop, JUMPING if hop else STANDING, True)


class Help:
    def update(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            scene.pop()

    def draw(self) -> None:
        beat = scene.frame() // 12
        screen.clear(screen.INK)
        screen.text("STAY ON THE SCREEN!", 64, 1, PAPER, align="center")
        screen.sprite(art.COIN, 9, 11, beat)
        explain("COINS SCORE, BUT EACH\nMAKES THE GAME HARDER", 11)
        screen.sprite(art.BULLET, 0, 26, beat % 2)
        screen.sprite(art.MINE, 14, 23, beat % 2)
        explain("DODGE BULLETS AND MINES", 27)
        screen.sprite(art.ENEMY, 7, 38, beat)
        explain("FIRE, THEN DROP. OR FIRE\nAT THE TOP OF A JUMP", 38)
        ui.hint(KEY2, "Back", 48, 55, PAPER)


def explain(text: str, y: int) -> None:
    screen.text(text, 29, y, PAPER, screen.TINY)
