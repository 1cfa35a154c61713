"""The letter picker: three rows of ten keys, of which the last four are tools."""

from micropython import const

import art
from pillbox import buttons, screen, sound
from pillbox.buttons import DOWN, LEFT, RIGHT, UP
from pillbox.screen import INK, INVERT
from run import Run

# The tools are the whole word, a hint, a potion and a charm. A tuple is quicker to index.
KEYS = tuple("ABCDEFGHIJKLMNOPQRSTUVWXYZ?☼⚗★")
LETTERS = 26

_ARROWS = LEFT | RIGHT | UP | DOWN
_COLUMNS = const(10)
_ROWS = const(3)
_X = const(48)
_Y = const(38)


class Picker:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.reset()

    def reset(self) -> None:
        self.faces = ["".join(KEYS[at : at + _COLUMNS]) for at in range(0, len(KEYS), _COLUMNS)]
        for letter in KEYS:
            self.mark(letter)

    def mark(self, letter: str) -> None:
        """Put a dot in place of a right letter, and a cross in place of a wrong one."""
        if letter and self.run.tried(letter):
            row = (ord(letter) - ord("A")) // _COLUMNS
            self.faces[row] = self.faces[row].replace(
                letter, "✗" if letter in self.run.wrong else "•"
            )

    def update(self) -> bool:
        """Returns whether the cursor has moved."""
        if not buttons.repeated(_ARROWS):
            return False
        across = buttons.repeated(RIGHT) - buttons.repeated(LEFT)
        down = buttons.repeated(DOWN) - buttons.repeated(UP)
        down = (self.run.cursor // _COLUMNS + down) % _ROWS
        self.run.cursor = down * _COLUMNS + (self.run.cursor + across) % _COLUMNS
        if not sound.playing(False):  # no click in the middle of an effect
            sound.tone(1047, 17)
        return True

    def draw(self) -> None:
        screen.text(self.faces[0], _X, _Y, INK, art.KEYS)
        screen.text(self.faces[1], _X, _Y + 9, INK, art.KEYS)
        screen.text(self.faces[2], _X, _Y + 18, INK, art.KEYS)
        y = _Y - 1 + self.run.cursor // _COLUMNS * 9
        screen.fill_rect(_X - 1 + self.run.cursor % _COLUMNS * 8, y, 9, 9, INVERT)
