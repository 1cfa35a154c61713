"""The record at each difficulty."""

import art
import progress
import screens
import tuning
from pillbox import buttons, lazy, screen, ui
from pillbox.buttons import KEY1, KEY2


class Scores:
    def __init__(self) -> None:
        self.records = progress.records()

    def update(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            lazy.switch(screens.lobby, "Scores")

    def draw(self) -> None:
        art.heading("SCORES")
        for row in range(len(self.records)):
            self.draw_row(row, 15 + 10 * row)
        ui.hint(KEY2, "Back", 47, 56)

    def draw_row(self, row: int, y: int) -> None:
        screen.text(tuning.DIFFICULTIES[row], 14, y)
        screen.number(self.records[row], 114, y, align="right")
