"""The launcher's list of file names, for a card with many games. It reads no ROM."""

from firmware.screens import widgets
from firmware.screens.game_page import is_thumby, stem
from firmware.screens.system_screen import SystemScreen
from firmware.screens.widgets import ROW_HEIGHT, ROWS
from pillbox import buttons, scene, screen, sound
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.interface import Parts


class GameList(SystemScreen):
    """`show` is given the position of the game that is chosen."""

    def __init__(
        self, parts: "Parts", names: "list[bytes]", position: int, show: "Callable[[int], object]"
    ) -> None:
        super().__init__(parts)
        self._names = names
        self._position = position
        self._show = show
        self._labels: dict[int, str] = {}  # of the rows in view

    def update(self) -> None:
        before = self._position
        self._position += buttons.repeated(DOWN) - buttons.repeated(UP)
        self._position %= len(self._names)
        if leap := buttons.repeated(RIGHT) - buttons.repeated(LEFT):
            self._leap(leap)
        if self._position != before:
            sound.tone(1320, 20)
        if buttons.pressed(KEY1):
            self._show(self._position)
        if buttons.pressed(KEY1 | KEY2):
            scene.pop()

    def draw(self) -> None:
        count = len(self._names)
        widgets.header("← Thumby →" if is_thumby(self._names[self._position]) else "← A to Z →")
        screen.text("%d/%d" % (self._position + 1, count), 126, 1, screen.PAPER, align="right")
        top = widgets.first_row(self._position, count)
        rows = range(top, min(top + ROWS, count))
        self._labels = {row: self._labels.get(row) or self._label(row) for row in rows}
        for row in rows:
            screen.text(self._labels[row], 5, 11 + ROW_HEIGHT * (row - top))
        y = 10 + ROW_HEIGHT * (self._position - top)
        screen.fill_rect(2, y, 123, ROW_HEIGHT, screen.INVERT)

    def _leap(self, direction: int) -> None:
        """To the nearest game that is the first with its letter, but four screens at most."""
        for _ in range(4 * ROWS):
            self._position = (self._position + direction) % len(self._names)
            initial = self._names[self._position][:1].lower()
            if not self._position or initial != self._names[self._position - 1][:1].lower():
                return

    def _label(self, row: int) -> str:
        return widgets.fitted(spelled(self._names[row]), 118, 1)


def spelled(name: bytes) -> str:
    """A file's name, as a list shows it."""
    letters = stem(name)[:40].replace(b"_", b" ")
    plain = bytes(byte if 32 <= byte < 127 else ord("?") for byte in letters)
    return (plain[:1].upper() + plain[1:]).decode()
