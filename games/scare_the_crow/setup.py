"""The values for a new game."""

from micropython import const

import art
import progress
import screens
import tuning
from pillbox import buttons, lazy, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

_LABELS = const(("Difficulty", "Letter timer", "Word timer"))
_VALUES = (
    tuning.DIFFICULTIES,
    ("Off", "%d s" % (tuning.LETTER_TIME // 60)),
    ("Off", "%d s" % (tuning.WORD_TIME // 60)),
)
_ROWS_Y = const((14, 35, 45))


class Setup:
    def __init__(self) -> None:
        self.row = 0
        self.values = [tuning.FIRST_DIFFICULTY, 0, 0]
        self.refresh()

    def refresh(self) -> None:
        level = self.values[0]
        lives = tuning.LIVES[level]
        self.notice = ("%d life of %s" if lives == 1 else "%d lives of %s") % (
            lives,
            "♥" * tuning.HIT_POINTS[level],
        )

    def update(self) -> None:
        if buttons.pressed(KEY1):
            self.start()
        elif buttons.pressed(KEY2):
            lazy.switch(screens.lobby, "New Game")
        elif buttons.repeated(LEFT | RIGHT | UP | DOWN):
            self.row = (self.row + buttons.repeated(DOWN) - buttons.repeated(UP)) % len(_LABELS)
            self.choose(buttons.repeated(RIGHT) - buttons.repeated(LEFT))
            sound.tone(1047, 17)

    def choose(self, step: int) -> None:
        self.values[self.row] = (self.values[self.row] + step) % len(_VALUES[self.row])
        self.refresh()

    def start(self) -> None:
        difficulty, letter_clock, word_clock = self.values
        lazy.switch(screens.play, progress.begin(difficulty, letter_clock == 1, word_clock == 1))

    def draw(self) -> None:
        art.heading("NEW GAME")
        for row in range(len(_LABELS)):
            self.draw_row(row, _VALUES[row][self.values[row]])
        screen.text(self.notice, 64, 24, align="center")
        screen.fill_rect(0, _ROWS_Y[self.row] - 1, screen.WIDTH, 9, screen.INVERT)
        ui.hint(KEY1, "Start", 18, 56)
        ui.hint(KEY2, "Back", 76, 56)

    def draw_row(self, row: int, value: str) -> None:
        x = 120 - screen.text_width(value)
        screen.text(_LABELS[row], 2, _ROWS_Y[row])
        screen.text(value, x, _ROWS_Y[row])
        if row == self.row:
            screen.text("◀", x - 7, _ROWS_Y[row])
            screen.text("▶", 122, _ROWS_Y[row])
