"""All that is written on the screen in play. Texts are built when they change, not in `draw`."""

from micropython import const

import art
import tuning
from picker import KEYS, LETTERS
from pillbox import screen, ui
from pillbox.buttons import KEY1, KEY2
from pillbox.screen import INK, INVERT, PAPER
from run import BLANK, Run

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
        self.hearts = ["♥" * n + "♡" * (run.whole - n) for n in range(run.whole + 1)]
        self.refresh()

    def refresh(self) -> None:
        run = self.run
        self.word = run.spelled() if run.playing() else run.word
        self.word_x = _MIDDLE - 4 * len(self.word)
        self.caret = -1 if run.draft is None else self.word.find(BLANK)
        self.wrong = run.wrong[-_MOST_WRONG:]
        self.tools = (
            "Guess the word",
            "Hint: %d left" % run.hints if run.hints else "Hint: %d pts" % run.hint_price(),
            "Potion: %d left" % run.potions,
            "Charm: %d left" % run.charms,
        )
        self.finds = art.POTION * run.found_potion + art.CHARM * run.found_charm
        if run.prize:
            self.verdict = "+%d points" % run.prize
        else:
            self.verdict = ("No lives left", "Last life!", "Lost a life")[min(run.lives, 2)]

    def say(self, notice: str) -> None:
        self.notice = notice
        self.notice_time = tuning.NOTICE_TIME

    def update(self) -> None:
        if self.notice_time:
            self.notice_time -= 1

    def draw(self, hit_points: int) -> None:
        screen.text(art.LIFE, 0, 0, INK, art.KEYS)
        screen.number(self.run.lives, 9, 0)
        screen.text(self.hearts[hit_points], _LEFT, 0)
        screen.number(self.run.score, 129 - screen.text_width(self.run.score), 0)
        screen.text(self.word, self.word_x, _WORD_Y, INK, art.SPOOKY)
        if self.wrong:
            screen.text(art.CROSS, _LEFT, _WRONG_Y, INK, art.KEYS)
            screen.text(self.wrong, _LEFT + 9, _WRONG_Y)
        screen.fill_rect(_LEFT - 2, _PANEL_Y, 82, 28)
        self.draw_clocks()

    def draw_clocks(self) -> None:
        run = self.run
        if run.letter_clock:
            _clock("A", run.letter_time, 0)
        if run.word_clock:
            _clock(art.CLOCK, run.word_time, 23)
        if not (run.letter_clock or run.word_clock):
            screen.text("Word", 1, _GROUND_Y, PAPER)
            screen.number(run.dealt, 26, _GROUND_Y, PAPER)

    def draw_caption(self) -> None:
        run = self.run
        if self.notice_time:
            _centred(self.notice, _CAPTION_Y, INK)
        elif run.draft is not None:
            self.draw_spelling()
        elif run.charm_time:
            screen.text("Free!", _LEFT, _CAPTION_Y)
            ui.meter(_LEFT + 28, _CAPTION_Y, 52, run.charm_time, tuning.CHARM_TIME)
        elif run.cursor >= LETTERS:
            _centred(self.tools[run.cursor - LETTERS], _CAPTION_Y, INK)
        elif run.tried(KEYS[run.cursor]):
            _centred("Already tried", _CAPTION_Y, INK)
        else:
            ui.hint(KEY1, "Guess", 64, _CAPTION_Y)
            screen.text(KEYS[run.cursor], 106, _CAPTION_Y)

    def draw_spelling(self) -> None:
        if self.caret < 0:
            ui.hint(KEY1, "Try", _LEFT, _CAPTION_Y)
        else:
            ui.hint(KEY1, "Type", _LEFT, _CAPTION_Y)
            if ui.blink(30):
                screen.fill_rect(self.word_x + 8 * self.caret, _WORD_Y, 7, 8, INVERT)
        ui.hint(KEY2, "Back", _LEFT + 44, _CAPTION_Y)

    def draw_result(self, ready: bool) -> None:
        _centred(self.verdict, _CAPTION_Y, INK)
        if self.finds:
            screen.text("Found", 64, 42, PAPER)
            screen.text(self.finds, 98, 42, PAPER, art.KEYS)
        else:
            screen.text("BOO!" if self.run.prize else "CAW!", 72, 40, PAPER, art.SPOOKY)
        if ready and ui.blink():
            ui.hint(KEY1, "Next word", 57, 54, PAPER)


def _centred(text: str, y: int, color: int) -> None:
    screen.text(text, _MIDDLE - screen.text_width(text) // 2, y, color)


def _clock(icon: str, frames: int, x: int) -> None:
    screen.text(icon, x, _GROUND_Y, PAPER, art.KEYS)
    if frames > tuning.HURRY_SECONDS * 60 or ui.blink(20):
        screen.number((frames + 59) // 60, x + 9, _GROUND_Y, PAPER)
