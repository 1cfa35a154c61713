"""A list to choose from."""

from micropython import const

from pillbox import buttons, screen, sound
from pillbox.buttons import DOWN, KEY1, UP

_ROW = const(10)


class Menu:
    """Up and down move the bar, wrapping round, and key 1 chooses. Key 2 is left to the game.

    Args:
        items: The labels. Change one in place, in `items`, to show a setting.
        rows: How many show at once, at 10 pixels each. A longer list scrolls.

    Attributes:
        items: The labels, as a list.
        index: Which item the bar is on.

    Example:
        choices = menu.Menu(("New game", "Continue", "Options", "Scores", "About"), rows=4)

        def update():
            if choices.update():
                print("chose", choices.items[choices.index])

        def draw():
            screen.clear()
            choices.draw(24, 12, 80)

        # Pressed: down
    """

    def __init__(self, items: "tuple[str, ...] | list[str]", rows: int = 5) -> None:
        if not items:
            raise ValueError("a menu needs an item")
        self.items = list(items)
        self.index = 0
        self._rows = rows

    def update(self) -> bool:
        """Read the buttons, and return whether the item at `index` has just been chosen."""
        step = buttons.repeated(DOWN) - buttons.repeated(UP)
        self.index = (self.index + step) % len(self.items)
        if buttons.pressed(KEY1):
            sound.tone(1568, 50)
            return True
        if step:
            sound.tone(1047, 17)
        return False

    def draw(self, x: int, y: int, w: int) -> None:
        """Draw it `w` pixels wide, with the labels centred. It does not clear behind itself."""
        if len(self.items) > self._rows:
            w -= 5
            self._draw_scroll_bar(x + w + 2, y, self._rows * _ROW - 1)
        item = self._top()
        while item < min(len(self.items), self._top() + self._rows):
            _draw_item(self.items[item], x, y, w)
            if item == self.index:
                _draw_bar(x, y, w)
            item += 1
            y += _ROW

    def _top(self) -> int:
        return max(0, min(self.index - self._rows // 2, len(self.items) - self._rows))

    def _draw_scroll_bar(self, x: int, y: int, h: int) -> None:
        screen.fill_rect(x + 1, y, 1, h)
        thumb = max(h * self._rows // len(self.items), 3)
        y += (h - thumb) * self._top() // (len(self.items) - self._rows)
        screen.fill_rect(x, y, 3, thumb)


def _draw_item(label: str, x: int, y: int, w: int) -> None:
    screen.text(label, x + w // 2, y + 1, align="center")


def _draw_bar(x: int, y: int, w: int) -> None:
    screen.fill_rect(x + 1, y, w - 2, _ROW - 1, screen.INVERT)
    screen.fill_rect(x, y + 1, 1, _ROW - 3)
    screen.fill_rect(x + w - 1, y + 1, 1, _ROW - 3)
