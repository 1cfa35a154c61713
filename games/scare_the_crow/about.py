"""The rules in a few pages."""

from micropython import const

import art
import screens
import tuning
import words
from pillbox import buttons, lazy, screen, ui
from pillbox.buttons import KEY1, KEY2

_HEADINGS = const(("ABOUT", "WHOLE WORD", "HINT", "POTION", "CHARM", "TIMERS", "ABOUT"))
_ICONS = const(("", "?", "☼", "⚗", "★", "◷", ""))
_PAGES = (
    "Find the word to scare\nthe crow. Guess wrong,\nand it dives to take\na part of you.",
    "Type the missing\nletters for a bonus.\nA wrong word costs\none ♥.",
    "Shows a letter.\nThe first %d are\nfree. More cost\npoints." % tuning.HINTS,
    "Gives back %d ♥.\nYou find one every\n%d words, or by luck."
    % (tuning.POTION_HIT_POINTS, tuning.POTION_EVERY),
    "Wrong guesses are\nfree for %d seconds.\nYou find one every\n%d words."
    % (tuning.CHARM_TIME // 60, tuning.CHARM_EVERY),
    "A late letter costs\none ♥, a late word\na life. Time left\nearns points.",
    "A Pillbox game with\n%d words. Your run\nis saved as you play." % words.COUNT,
)


class About:
    def __init__(self) -> None:
        self.index = 0

    def update(self) -> None:
        if buttons.pressed(KEY2) or (buttons.pressed(KEY1) and self.index == len(_PAGES) - 1):
            lazy.switch(screens.lobby, "About")
        elif buttons.pressed(KEY1):
            self.index += 1

    def draw(self) -> None:
        art.heading(_HEADINGS[self.index])
        screen.text(_ICONS[self.index], 2, 24, screen.INK, art.KEYS, 2)
        screen.text(_PAGES[self.index], 21 if _ICONS[self.index] else 4, 17)
        ui.hint(KEY1, "Next", 20, 56)
        ui.hint(KEY2, "Back", 74, 56)
