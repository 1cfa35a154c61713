"""A list to choose from."""

from micropython import const

from pillbox import buttons, screen, sound
from pillbox._arguments import INTEGER, NUMBER, SEQUENCE, check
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
        check(SEQUENCE, "items", items)
        check(INTEGER, "rows", rows)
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
        try:
            count = len(self.items)
            top = max(0, min(self.index - self._rows // 2, count - self._rows))
            if count > self._rows:
                w -= 5
                _draw_scroll_bar(x + w + 2, y, top, self._rows, count)
            for item in range(top, min(count, top + self._rows)):
                screen.text(self.items[item], x + w // 2, y + 1, align="center")
                if item == self.index:
                    _draw_bar(x, y, w)
                y += _ROW
        except Exception:
            check(NUMBER, "x y w", x, y, w)
            raise


def _draw_scroll_bar(x: int, y: int, top: int, rows: int, count: int) -> None:
    h = rows * _ROW - 1
    thumb = max(h * rows // count, 3)
    screen.fill_rect(x + 1, y, 1, h)
    screen.fill_rect(x, y + (h - thumb) * top // (count - rows), 3, thumb)


def _draw_bar(x: int, y: int, w: int) -> None:
    screen.fill_rect(x + 1, y, w - 2, _ROW - 1, screen.INVERT)
    screen.fill_rect(x, y + 1, 1, _ROW - 3)
    screen.fill_rect(x + w - 1, y + 1, 1, _ROW - 3)
