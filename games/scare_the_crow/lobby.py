"""The main menu."""

from micropython import const

import art
import progress
import screens
from pillbox import buttons, lazy, screen, ui
from pillbox.buttons import KEY1, KEY2
from pillbox.menu import Menu
from pillbox.screen import INK, PAPER
from stage import Stage

_CHOICES = const(("Continue", "New Game", "Scores", "About"))


class Lobby:
    def __init__(self, label: "str | None" = None) -> None:
        self.run = progress.resume()
        self.menu = Menu(_CHOICES if self.run else _CHOICES[1:])
        if label:
            self.menu.index = self.menu.items.index(label)
        self.stage = Stage()

    def update(self) -> None:
        self.stage.update()
        if buttons.pressed(KEY2):
            lazy.switch(screens.title)
        elif self.menu.update():
            page = _CHOICES.index(self.menu.items[self.menu.index])
            if page:
                lazy.switch((screens.setup, screens.scores, screens.about)[page - 1])
            else:
                lazy.switch(screens.play, self.run)

    def draw(self) -> None:
        screen.clear()
        self.stage.draw()
        self.stage.draw_crow()
        screen.text("WELCOME", 60, 1, INK, art.SPOOKY)
        self.menu.draw(54, 35 - 5 * len(self.menu.items), 68)
        screen.fill_rect(0, 55, screen.WIDTH, 9)
        ui.hint(KEY1, "Choose", 16, 56, PAPER)
        ui.hint(KEY2, "Back", 78, 56, PAPER)
