"""The letter picker: three rows of ten keys, of which the last four are tools."""

from micropython import const

import art
from pillbox import buttons, screen, sound
from pillbox.buttons import DOWN, LEFT, RIGHT, UP
from pillbox.screen import INVERT, PAPER
from run import Run

KEYS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + art.SPELL + art.HINT + art.POTION + art.CHARM
LETTERS = 26

_COLUMNS = const(10)
_ROWS = const(3)
_X = const(48)
_Y = const(38)


class Picker:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.refresh()

    def refresh(self) -> None:
        faces = KEYS
        for letter in self.run.wrong:
            faces = faces.replace(letter, art.CROSS)
        for letter in self.run.shown:
            faces = faces.replace(letter, art.USED)
        self.faces = faces[:10] + "\n" + faces[10:20] + "\n" + faces[20:]

    def update(self) -> None:
        across = buttons.repeated(RIGHT) - buttons.repeated(LEFT)
        down = buttons.repeated(DOWN) - buttons.repeated(UP)
        if across or down:
            cursor = self.run.cursor
            down = (cursor // _COLUMNS + down) % _ROWS
            self.run.cursor = down * _COLUMNS + (cursor + across) % _COLUMNS
            if not sound.playing(False):
                sound.tone(1047, 17)

    def draw(self) -> None:
        screen.text(self.faces, _X, _Y, PAPER, art.KEYS)
        x = _X - 1 + self.run.cursor % _COLUMNS * 8
        y = _Y - 1 + self.run.cursor // _COLUMNS * 9
        screen.fill_rect(x, y, 9, 9, INVERT)
