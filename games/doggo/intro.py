"""The three scenes before a game: the title, the rules, and the choice of dog."""

import art
import looks
import sounds
import stages
import tuning
from pillbox import assets, buttons, lazy, saved, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import PAPER

DOGS = [looks.Look(breed) for breed in range(len(looks.NAMES))]
MOTTOES = ("Always hungry", "Fears no squirrel", "Fresh from the salon")


class Title:
    def __init__(self) -> None:
        self.logo = assets.sprite("title/logo")
        self.portrait = assets.sprite("title/portrait")
        self.best = saved.best()

    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Rules())

    def draw(self) -> None:
        screen.clear()
        screen.sprite(self.logo, 1, 1)
        beat = scene.frame() // 20 % 2
        screen.sprite(self.portrait, 86, 12, beat)
        screen.sprite(art.THINGS[tuning.STEAK], 100, beat)
        ui.hint(LEFT | RIGHT, "Run", 3, 30)
        ui.hint(UP, "Bark", 46, 30)
        ui.hint(KEY2, "Pause", 3, 41)
        draw_footer("Start")
        screen.text("Best", 76, 55, PAPER)
        screen.number(self.best, 103, 55, PAPER)


class Rules:
    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Choice(0))
        elif buttons.pressed(KEY2):
            scene.switch(Title())

    def draw(self) -> None:
        screen.clear()
        explain(tuning.STEAK, "Catch steaks: +1", 1)
        explain(tuning.SQUIRREL, "Bark: +3. Lands: -2\nHits you: game over", 15)
        explain(tuning.BOMB, "Bark bombs away!\nLands: game over", 34)
        draw_footer("Next")
        ui.hint(KEY2, "Back", 92, 55, PAPER)


def explain(kind: int, text: str, y: int) -> None:
    screen.sprite(art.THINGS[kind], 2, y, scene.frame() // 16)
    screen.text(text, 20, y + 1)


def draw_footer(text: str) -> None:
    screen.fill_rect(0, 53, screen.WIDTH, 11)
    if ui.blink():
        ui.hint(KEY1, text, 4, 55, PAPER)


class Choice:
    def __init__(self, chosen: int) -> None:
        self.chosen = chosen

    def update(self) -> None:
        step = buttons.repeated(RIGHT) - buttons.repeated(LEFT)
        if step:
            DOGS[self.chosen].idle(0, looks.CALM)
            self.chosen = (self.chosen + step) % len(DOGS)
            sound.play_effect(sounds.BARK)
        DOGS[self.chosen].idle(scene.frame(), looks.PANTING)
        if buttons.pressed(KEY1):
            lazy.switch(stages.game, DOGS[self.chosen])
        elif buttons.pressed(KEY2):
            scene.switch(Rules())

    def draw(self) -> None:
        screen.clear()
        screen.text("← Choose your dog →", 64, 0, align="center")
        for dog in DOGS:
            self.draw_dog(dog)
        screen.text(MOTTOES[self.chosen], 64, 44, align="center")
        draw_footer("Play")

    def draw_dog(self, dog: looks.Look) -> None:
        x = 22 + 42 * dog.breed
        dog.draw(x, 32)
        screen.text(looks.NAMES[dog.breed], x, 34, align="center")
        if dog.breed == self.chosen:
            screen.rect(x - 21, 9, 42, 34)
            screen.fill_rect(x - 20, 33, 40, 9, screen.INVERT)
