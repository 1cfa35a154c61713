"""The rules in a few pages."""

import art
import page
import screens
import tuning
import words
from pillbox import buttons, screen, ui
from pillbox.buttons import KEY1, KEY2

# A heading, an icon and the text.
_PAGES = (
    (
        "ABOUT",
        "",
        "Find the word to scare\nthe crow. Guess wrong,\nand it dives to take\na part of you.",
    ),
    ("WHOLE WORD", art.SPELL, "Type the missing\nletters for a bonus.\nA wrong word costs\none ♥."),
    (
        "HINT",
        art.HINT,
        "Shows a letter.\nThe first %d are\nfree. More cost\npoints." % tuning.HINTS,
    ),
    (
        "POTION",
        art.POTION,
        "Gives back %d ♥.\nYou find one every\n%d words, or by luck."
        % (tuning.POTION_HIT_POINTS, tuning.POTION_EVERY),
    ),
    (
        "CHARM",
        art.CHARM,
        "Wrong guesses are\nfree for %d seconds.\nYou find one every\n%d words."
        % (tuning.CHARM_TIME // 60, tuning.CHARM_EVERY),
    ),
    (
        "TIMERS",
        art.CLOCK,
        "A late letter costs\none ♥, a late word\na life. Time left\nearns points.",
    ),
    ("ABOUT", "", "A Pillbox game with\n%d words. Your run\nis saved as you play." % words.COUNT),
)


class About:
    def __init__(self) -> None:
        self.page = 0

    def update(self) -> None:
        if buttons.pressed(KEY2) or (buttons.pressed(KEY1) and self.page == len(_PAGES) - 1):
            screens.show("Lobby", "About")
        elif buttons.pressed(KEY1):
            self.page += 1

    def draw(self) -> None:
        heading, icon, text = _PAGES[self.page]
        page.draw(heading)
        screen.text(icon, 2, 24, screen.INK, art.KEYS, 2)
        screen.text(text, 21 if icon else 4, 17)
        ui.hint(KEY1, "Next", 20, 56)
        ui.hint(KEY2, "Back", 74, 56)
