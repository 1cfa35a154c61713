"""The record at each difficulty."""

import page
import progress
import screens
import tuning
from pillbox import buttons, screen, ui
from pillbox.buttons import KEY1, KEY2


class Scores:
    def __init__(self) -> None:
        self.records = progress.records()

    def update(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            screens.show("Lobby", "Scores")

    def draw(self) -> None:
        page.draw("SCORES")
        for level in range(len(self.records)):
            self.draw_record(level, 15 + 10 * level)
        ui.hint(KEY2, "Back", 47, 56)

    def draw_record(self, level: int, y: int) -> None:
        screen.text(tuning.DIFFICULTIES[level], 14, y)
        screen.number(self.records[level], 114, y, align="right")
