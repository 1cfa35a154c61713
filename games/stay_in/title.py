"""The title screen, and the page of help behind it."""

import art
import sounds
from hero import JUMPING, STANDING
from pillbox import assets, buttons, maths, saved, scene, screen, sound, ui


class Title:
    def __init__(self) -> None:
        self.best = saved.best()
        self.show("title")

    def show(self, page: str) -> None:
        self.page = page
        self.picture = assets.sprite(page)

    def enter(self) -> None:
        sound.play_music(sounds.THEME)

    def update(self) -> None:
        if self.page == "help":
            if buttons.pressed(buttons.KEY1 | buttons.KEY2):
                self.show("title")
        elif buttons.pressed(buttons.KEY1):
            self.start()
        elif buttons.pressed(buttons.DOWN):
            self.show("help")

    def start(self) -> None:
        sound.stop()  # or one note would drone on while the game loads
        from play import Play  # only now, so that the title does not wait for the whole game

        scene.switch(Play())

    def draw(self) -> None:
        screen.sprite(self.picture, 0, 0)
        if self.page == "title":
            self.draw_hero()
            screen.number(self.best, 98, 54)
            if ui.blink():
                ui.hint(buttons.KEY1, "Start", 6, 54)

    def draw_hero(self) -> None:
        hop = max(maths.sin(scene.frame() % 90 * 4, 10), 0)
        screen.sprite(art.CLOUD, 98, 21, scene.frame() // 30)
        screen.sprite(art.HERO, 105, 11 - hop, JUMPING if hop else STANDING, True)
