"""All that is written on the screen in play. Texts are built when they change, not in `draw`."""

from micropython import const

import art
import tuning
from picker import KEYS, LETTERS
from pillbox import scene, screen, ui
from pillbox.buttons import KEY1
from pillbox.screen import INK, INVERT, PAPER
from run import BLANK, Run

_EDGE = const(46)  # of the stage
_LEFT = const(48)
_MIDDLE = const(88)
_WORD_Y = const(8)
_WRONG_Y = const(20)
_CAPTION_Y = const(28)
_PANEL_Y = const(36)
_GROUND_Y = const(57)
_MOST_WRONG = const(11)  # that fit the line; the picker marks them all


class Board:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.notice = ""
        self.notice_time = 0
        self.clocks = (("", "   ◷"), ("A", "A  ◷"))[run.letter_clock][run.word_clock]
        self.hearts = ["♥" * n + "♡" * (run.whole - n) for n in range(run.whole + 1)]
        self.refresh()

    def refresh(self) -> None:
        run = self.run
        self.word = (run.draft or run.shown) if run.playing() else run.word
        self.x = _MIDDLE - 4 * len(self.word)
        self.lives = "☺" * run.lives
        self.score = str(run.score)
        self.right = 129 - screen.text_width(self.score)
        self.caret = run.draft.find(BLANK)
        self.wrong = run.wrong and "\xd7 " + run.wrong[-_MOST_WRONG:]
        if run.prize:
            self.verdict = "+%d points!" % run.prize
        else:
            self.verdict = ("No lives left", "One life left", "You lose a life")[min(run.lives, 2)]

    def show(self, notice: str) -> None:
        self.notice = notice
        self.notice_time = tuning.NOTICE_TIME

    def draw(self, hit_points: int) -> None:
        """The part above the picker."""
        screen.fill_rect(_EDGE, 0, 128 - _EDGE, _PANEL_Y, PAPER)
        screen.text(self.hearts[hit_points], _LEFT, 0)
        screen.text(self.score, self.right, 0)
        screen.text(self.word, self.x, _WORD_Y, INK, art.SPOOKY)
        screen.text(self.wrong, _LEFT, _WRONG_Y)

    def draw_clocks(self) -> None:
        """And the lives, which are also on the stage."""
        run = self.run
        screen.text(self.lives, 0, 0, INK, art.KEYS)
        if run.letter_clock or run.word_clock:
            screen.text(self.clocks, 0, _GROUND_Y, INK, art.KEYS)
            _clock(run.letter_time, 9)
            _clock(run.word_time, 33)
        else:
            screen.text("Word", 1, _GROUND_Y)
            screen.number(run.dealt, 26, _GROUND_Y)
        screen.fill_rect(0, _GROUND_Y - 2, _EDGE, 9, INVERT)

    def shade(self, color: int) -> None:
        """Paint the picker's panel. Its text is quicker to draw in ink, and then to invert."""
        screen.fill_rect(_EDGE, _PANEL_Y, 128 - _EDGE, 64 - _PANEL_Y, color)

    def draw_caption(self) -> None:
        run = self.run
        if self.notice_time:
            _caption(self.notice)
        elif not run.playing():
            _caption(self.verdict)
        elif run.draft:
            self.draw_spelling()
        elif run.charm_time:
            screen.text("Misses free", _LEFT, _CAPTION_Y)
            screen.fill_rect(108, _CAPTION_Y + 1, 1 + run.charm_time * 19 // tuning.CHARM_TIME, 5)
        elif run.cursor >= LETTERS:
            self.draw_tool(KEYS[run.cursor])
        elif run.tried(KEYS[run.cursor]):
            _caption("Pick a letter")
        else:
            _hint("1", "Guess", 64)
            screen.text(KEYS[run.cursor], 106, _CAPTION_Y)

    def draw_tool(self, key: str) -> None:
        run = self.run
        if key == "?":
            _caption("Guess the word")
        elif key == "⚗":
            _count("Potions left", run.potions)
        elif key == "★":
            _count("Charms left", run.charms)
        elif run.hints:
            _count("Hints to use", run.hints)
        else:
            _count("Hint's cost", run.hint_price())

    def draw_spelling(self) -> None:
        _hint("1    2", "Try" if self.caret < 0 else "Type", _LEFT)
        screen.text("Back", _LEFT + 50, _CAPTION_Y)
        if self.caret >= 0 and scene.frame() & 24:
            screen.fill_rect(self.x + 8 * self.caret, _WORD_Y, 7, 8, INVERT)

    def draw_result(self, prompt: bool) -> None:
        if self.run.finds:
            screen.text("Found", 64, 42)
            screen.text(self.run.finds, 98, 42, INK, art.KEYS)
        else:
            screen.text(("CAW!", "BOO!")[self.run.prize > 0], 72, 40, INK, art.SPOOKY)
        if prompt and ui.blink():
            ui.hint(KEY1, "Next word", 57, 54)


def _caption(text: str) -> None:
    screen.text(text, _MIDDLE - screen.text_width(text) // 2, _CAPTION_Y)


def _hint(key: str, text: str, x: int) -> None:
    screen.text(key, x, _CAPTION_Y, INK, art.KEYS)
    screen.text(text, x + 10, _CAPTION_Y)


def _count(text: str, value: int) -> None:
    screen.text(text, _LEFT, _CAPTION_Y)
    screen.number(value, 128 - screen.text_width(value), _CAPTION_Y)


def _clock(frames: int, x: int) -> None:
    if frames > tuning.HURRY_SECONDS * 60 or (frames and ui.blink(20)):
        screen.number((frames + 59) // 60, x, _GROUND_Y)
