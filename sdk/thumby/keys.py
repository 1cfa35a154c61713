"""The console's buttons, as they stood in the game's latest frame."""

from pillbox import buttons
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

OF_PIN = {3: LEFT, 4: UP, 5: RIGHT, 6: DOWN, 24: KEY2, 27: KEY1}
ACTION = KEY1 | KEY2
DPAD = LEFT | RIGHT | UP | DOWN

held = 0


def read() -> None:
    global held
    if buttons.held(ACTION | DPAD) or held:
        held = 0
        for key in (LEFT, RIGHT, UP, DOWN, KEY1, KEY2):
            if buttons.held(key):
                held |= key
