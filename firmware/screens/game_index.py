"""A thumb index to the list of games, for a card on which that is very long. It reads no ROM."""

from micropython import const

from firmware.screens import widgets
from firmware.screens.game_list import GameList, spelled
from firmware.screens.game_page import is_thumby
from firmware.screens.system_screen import SystemScreen
from firmware.screens.widgets import ROW_HEIGHT, ROWS
from pillbox import buttons, scene, screen, sound
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.interface import Parts

_LONGEST_PLAIN_LIST = const(48)
_COLUMNS = const(4)
_CELL_WIDTH = const(32)


def index_or_list(
    parts: "Parts", names: "list[bytes]", position: int, show: "Callable[[int], object]"
) -> "GameIndex | GameList":
    kind = GameIndex if len(names) > _LONGEST_PLAIN_LIST else GameList
    return kind(parts, names, position, show)


class GameIndex(SystemScreen):
    """Each cell stands for a run of games, and is named after the first."""

    def __init__(
        self, parts: "Parts", names: "list[bytes]", position: int, show: "Callable[[int], object]"
    ) -> None:
        super().__init__(parts)
        self._names = names
        self._show = show
        self._own = own = sum(not is_thumby(name) for name in names)
        # Thumby's games begin a cell of their own, which leaves one fewer to share out.
        run = -(-len(names) // (_COLUMNS * ROWS - 1))
        self._starts = list(range(0, own, run)) + list(range(own, len(names), run))
        self._labels = [_label(names[start]) for start in self._starts]
        if 0 < own < len(names):
            self._labels[0] = "Pillbox"
        self._cell = sum(start <= position for start in self._starts) - 1

    def update(self) -> None:
        step = buttons.repeated(DOWN) - buttons.repeated(UP)
        step += ROWS * (buttons.repeated(RIGHT) - buttons.repeated(LEFT))
        if step:
            sound.tone(1320, 20)
            self._cell = (self._cell + step) % (_COLUMNS * ROWS)
            if self._cell >= len(self._starts):  # past the last, in the last column
                self._cell = 0 if step == 1 else len(self._starts) - 1
        if buttons.pressed(KEY1):
            scene.switch(GameList(self.parts, self._names, self._starts[self._cell], self._show))
        elif buttons.pressed(KEY2):
            scene.pop()

    def draw(self) -> None:
        widgets.header("Thumby games" if self._starts[self._cell] >= self._own else "Games")
        for cell, label in enumerate(self._labels):
            x, y = _CELL_WIDTH * (cell // ROWS), 10 + ROW_HEIGHT * (cell % ROWS)
            screen.text(label, x + 2, y + 2, font=screen.TINY)
            if cell == self._cell:
                screen.fill_rect(x, y, _CELL_WIDTH, ROW_HEIGHT, screen.INVERT)


def _label(name: bytes) -> str:
    label = spelled(name)[:8]
    while screen.text_width(label, screen.TINY) > _CELL_WIDTH - 3:
        label = label[:-1]
    return label
