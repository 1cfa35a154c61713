"""The choices for a new game."""

import page
import progress
import screens
import tuning
from pillbox import buttons, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from play import Play

_LABELS = ("Difficulty", "Letter timer", "Word timer")
_VALUES = (
    tuning.DIFFICULTIES,
    ("Off", "%d s" % (tuning.LETTER_TIME // 60)),
    ("Off", "%d s" % (tuning.WORD_TIME // 60)),
)
_ROWS_Y = (14, 35, 45)


class Setup:
    def __init__(self) -> None:
        self.row = 0
        self.choices = [tuning.FIRST_DIFFICULTY, 0, 0]
        self.describe()

    def describe(self) -> None:
        level = self.choices[0]
        lives = tuning.LIVES[level]
        self.terms = "%d %s of %s" % (
            lives,
            "life" if lives == 1 else "lives",
            "♥" * tuning.HIT_POINTS[level],
        )

    def update(self) -> None:
        if buttons.pressed(KEY1):
            self.start()
        elif buttons.pressed(KEY2):
            screens.show("Lobby", "New Game")
        elif buttons.repeated(LEFT | RIGHT | UP | DOWN):
            self.row = (self.row + buttons.repeated(DOWN) - buttons.repeated(UP)) % len(_LABELS)
            self.change(buttons.repeated(RIGHT) - buttons.repeated(LEFT))
            sound.tone(1047, 17)

    def change(self, step: int) -> None:
        self.choices[self.row] = (self.choices[self.row] + step) % len(_VALUES[self.row])
        self.describe()

    def start(self) -> None:
        difficulty, letter_clock, word_clock = self.choices
        scene.switch(Play(progress.begin(difficulty, letter_clock == 1, word_clock == 1)))

    def draw(self) -> None:
        page.draw("NEW GAME")
        for row in range(len(_LABELS)):
            self.draw_row(row, _VALUES[row][self.choices[row]])
        screen.text(self.terms, 64, 24, align="center")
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
