"""Tells a tap of one key from a hold of both, which opens the system menu."""

from pillbox import buttons
from pillbox.buttons import KEY1, KEY2


class Keys:
    def __init__(self) -> None:
        self.pressed = 0  # since both were last up

    def tapped(self) -> int:
        """Call it once a frame. It gives a key as that is let go, if it was pressed alone."""
        for key in KEY1, KEY2:
            if buttons.pressed(KEY1 | KEY2) and buttons.held(key):
                self.pressed |= key
        if buttons.held(KEY1 | KEY2):
            return 0
        key, self.pressed = self.pressed, 0
        return key if key in (KEY1, KEY2) and buttons.released(key) else 0
