"""The three scenes before a game: the title, the rules, and the choice of dog."""

import art
import looks
import sounds
import stages
import tuning
from pillbox import assets, buttons, lazy, saved, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import PAPER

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
        screen.sprite(self.portrait, 86, 12, scene.frame() // 20)
        screen.sprite(art.THINGS[tuning.STEAK], 100, scene.frame() // 20 % 2)
        ui.hint(UP, "Bark", ui.hint(LEFT | RIGHT, "Run", 3, 30), 30)
        ui.hint(KEY2, "Pause", 3, 41)
        screen.fill_rect(0, 53, screen.WIDTH, 11)
        if ui.blink():
            ui.hint(KEY1, "Start", 4, 55, PAPER)
        screen.text("Best", 100 if self.best > 999 else 104, 55, PAPER, align="right")
        screen.number(self.best, 126, 55, PAPER, align="right")


class Rules:
    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Choice(0))
        elif buttons.pressed(KEY2):
            scene.switch(Title())

    def draw(self) -> None:
        screen.clear()
        explain(tuning.STEAK, "Catch steaks: +1", 3, 1)
        explain(tuning.SQUIRREL, "Bark: +3. Lands: -2\nHits you: game over", 15, 16)
        explain(tuning.BOMB, "Bark bombs away!\nLands: game over", 35, 35)
        draw_footer("Next")


def explain(kind: int, rule: str, y: int, picture_y: int) -> None:
    screen.sprite(art.THINGS[kind], 2, picture_y, scene.frame() // 16)
    screen.text(rule, 20, y)


def draw_footer(action: str) -> None:
    screen.fill_rect(0, 53, screen.WIDTH, 11)
    if ui.blink():
        ui.hint(KEY1, action, 4, 55, PAPER)
    ui.hint(KEY2, "Back", 92, 55, PAPER)


class Choice:
    def __init__(self, chosen: int) -> None:
        self.dogs = [looks.Look(breed) for breed in range(len(looks.NAMES))]
        self.chosen = chosen

    def update(self) -> None:
        step = buttons.repeated(RIGHT) - buttons.repeated(LEFT)
        if step:
            self.dogs[self.chosen].idle(0, looks.CALM)
            self.chosen = (self.chosen + step) % len(self.dogs)
            sound.play_effect(sounds.BARK)
        self.dogs[self.chosen].idle(scene.frame(), looks.PANTING)
        if buttons.pressed(KEY1):
            lazy.switch(stages.game, self.dogs[self.chosen])
        elif buttons.pressed(KEY2):
            scene.switch(Rules())

    def draw(self) -> None:
        screen.clear()
        ui.hint(LEFT | RIGHT, "Choose your dog", 14, 0)
        for dog in self.dogs:
            self.draw_dog(dog, 22 + 42 * dog.breed)
        screen.text(MOTTOES[self.chosen], 64, 44, align="center")
        draw_footer("Play")

    def draw_dog(self, dog: looks.Look, x: int) -> None:
        dog.draw(x, 32)
        screen.text(looks.NAMES[dog.breed], x, 34, align="center")
        if dog.breed == self.chosen:
            screen.rect(x - 21, 9, 42, 34)
            screen.fill_rect(x - 20, 33, 40, 9, screen.INVERT)
