"""A keyboard on the screen, for the player's name."""

from micropython import const

from pillbox import buttons, scene, screen, sound, ui
from pillbox._arguments import INTEGER, TEXT, check
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

_COLUMNS = const(10)
_KEYS = const(30)
_SPACE = const(27)
_ERASE = const(28)
_DONE = const(29)
_KEY_WIDTH = const(12)
_KEY_HEIGHT = const(11)
_LEFT = const(4)
_TOP = const(23)
_LAST_ROW = const(_TOP + 2 * _KEY_HEIGHT)
_SPACE_X = const(_LEFT + _SPACE % _COLUMNS * _KEY_WIDTH)
_DONE_X = const(_LEFT + _DONE % _COLUMNS * _KEY_WIDTH)
_SLOT = const(8)
_MOST = const(15)
_LABELS = tuple("ABCDEFGHIJKLMNOPQRSTUVWXYZ- ←")


class NameEntry:
    """The arrows move over the keys, key 1 types, and key 2 erases. It fills the screen.

    The bar jumps to OK when the name is full, and starts there if a name is given.

    Args:
        title: The line at the top.
        length: The most letters, up to 15.
        name: What is already typed, such as the last name used.

    Attributes:
        name: What has been typed. Once finished, it is not empty and has no spaces at its ends.
        cancelled: True in a frame when key 2 was pressed with nothing left to erase.

    Example:
        entry = name_entry.NameEntry("Your name?", length=8)

        def update():
            if entry.update():
                print("hello,", entry.name)

        def draw():
            entry.draw()

        # Pressed: key1 right right right key1 left left left key1 down right
    """

    def __init__(self, title: str = "Your name?", length: int = 8, name: str = "") -> None:
        check(INTEGER, "length", length)
        check(TEXT, "name", name)
        self._title = title
        self._length = max(1, min(length, _MOST))
        self._key = _DONE if name else 0
        self.cancelled = False
        self.name = name[: self._length]

    def update(self) -> bool:
        """Read the buttons, and return whether the player has just finished."""
        across = buttons.repeated(RIGHT) - buttons.repeated(LEFT)
        down = buttons.repeated(DOWN) - buttons.repeated(UP)
        if across or down:
            row = self._key // _COLUMNS + down
            self._key = (row * _COLUMNS + (self._key + across) % _COLUMNS) % _KEYS
            sound.tone(1047, 17)
        self.cancelled = buttons.pressed(KEY2) and not self.name
        if buttons.pressed(KEY2):
            self._press(_ERASE)
        elif buttons.pressed(KEY1):
            return self._press(self._key)
        return False

    def _press(self, key: int) -> bool:
        if key == _DONE and self.name.strip():
            self.name = self.name.strip()
        elif key == _ERASE and self.name:
            self.name = self.name[:-1]
        elif key < _ERASE and len(self.name) < self._length:
            self.name += _LABELS[key]
            if len(self.name) == self._length:
                self._key = _DONE
        else:
            sound.tone(220, 80)
            return False
        sound.tone(1568, 50)
        return key == _DONE

    def draw(self) -> None:
        """Clear the screen and draw the name, the keys and what the buttons do."""
        screen.clear()
        screen.text(self._title, screen.WIDTH // 2, 0, align="center")
        for slot in range(self._length):
            self._draw_slot(slot, (screen.WIDTH + (2 * slot - self._length) * _SLOT) // 2 + 1)
        _draw_keys(self._key)
        screen.rect(_LEFT - 3, _TOP - 2, _COLUMNS * _KEY_WIDTH + 5, 3 * _KEY_HEIGHT + 2)
        ui.hint(KEY1, "Enter", _LEFT - 2, 57)
        ui.hint(KEY2, "Erase", 86, 57)

    def _draw_slot(self, slot: int, x: int) -> None:
        screen.fill_rect(x - 1, 18, _SLOT - 1, 1)
        if slot < len(self.name):
            screen.text(self.name[slot], x + 3, 10, align="center")
        elif slot == len(self.name) and scene.frame() % 40 < 26:
            screen.fill_rect(x, 10, _SLOT - 3, 7)


def _draw_keys(chosen: int) -> None:
    for key in range(_DONE):
        x = _LEFT + 6 + key % _COLUMNS * _KEY_WIDTH
        screen.text(_LABELS[key], x, _TOP + 1 + key // _COLUMNS * _KEY_HEIGHT, align="center")
    screen.text("OK", _DONE_X, _LAST_ROW + 1)
    screen.fill_rect(_SPACE_X + 2, _LAST_ROW + 5, 7, 3)
    screen.fill_rect(_SPACE_X + 3, _LAST_ROW + 5, 5, 2, screen.PAPER)
    x = _LEFT + chosen % _COLUMNS * _KEY_WIDTH
    y = _TOP + chosen // _COLUMNS * _KEY_HEIGHT
    screen.fill_rect(x - 1, y, _KEY_WIDTH + 1, _KEY_HEIGHT - 2, screen.INVERT)
