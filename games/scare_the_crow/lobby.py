"""The main menu."""

import art
import progress
import screens
from pillbox import buttons, scene, screen, ui
from pillbox.buttons import KEY1, KEY2
from pillbox.menu import Menu
from pillbox.screen import INK, PAPER
from play import Play
from stage import Stage

_CHOICES = ("Continue", "New Game", "Scores", "About")


class Lobby:
    def __init__(self, start_on: "str | None" = None) -> None:
        self.run = progress.resume()
        self.menu = Menu(_CHOICES if self.run else _CHOICES[1:])
        if start_on:
            self.menu.index = self.menu.items.index(start_on)
        self.stage = Stage()

    def update(self) -> None:
        self.stage.update()
        if buttons.pressed(KEY2):
            screens.show("Title")
        elif self.menu.update():
            choice = self.menu.items[self.menu.index]
            if self.run and choice == "Continue":
                scene.switch(Play(self.run))
            else:
                screens.show("Setup" if choice == "New Game" else choice)

    def draw(self) -> None:
        screen.clear()
        self.stage.draw()
        self.stage.draw_crow()
        screen.text("WELCOME", 60, 1, INK, art.SPOOKY)
        self.menu.draw(54, 35 - 5 * len(self.menu.items), 68)
        screen.fill_rect(0, 55, screen.WIDTH, 9)
        ui.hint(KEY1, "Choose", 16, 56, PAPER)
        ui.hint(KEY2, "Back", 78, 56, PAPER)
