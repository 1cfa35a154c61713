"""The hidden button sequences that dress the dog up."""

import tuning
from looks import FRENCH, PLAIN, SPIDER
from pillbox import buttons
from pillbox.buttons import DOWN, KEY1, LEFT, RIGHT, UP

BUTTONS = (LEFT, RIGHT, UP, DOWN, KEY1)


class Wardrobe:
    def __init__(self) -> None:
        self.presses = [0] * len(tuning.FRENCH_CODE)  # the latest, oldest first

    def update(self) -> int:
        """The costume whose sequence has just been finished, or PLAIN."""
        if not buttons.pressed(LEFT | RIGHT | UP | DOWN | KEY1):
            return PLAIN
        for button in BUTTONS:
            if buttons.pressed(button):
                self.presses.pop(0)
                self.presses.append(button)
        if self.presses == tuning.FRENCH_CODE:
            return FRENCH
        return SPIDER if self.presses == tuning.SPIDER_CODE else PLAIN
