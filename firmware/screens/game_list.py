"""The launcher's list, for a card with many games.

A row shows the file's name until its ROM has been read for the title, which waits for the buttons
to rest. A Thumby game's file is named after its title, so it is not read.
"""

from micropython import const

from firmware.screens import widgets
from firmware.screens.game_page import is_thumby, plain_stem
from firmware.screens.system_screen import SystemScreen
from firmware.screens.widgets import ROW_HEIGHT, ROWS
from firmware.storage.errors import RomError
from firmware.storage.rom_index import open_rom
from pillbox import buttons, scene, screen, sound
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.interface import Parts

_LABEL_WIDTH = const(118)


class GameList(SystemScreen):
    """`show` is given the position of the game that is chosen."""

    def __init__(
        self, parts: "Parts", names: "list[bytes]", position: int, show: "Callable[[int], object]"
    ) -> None:
        super().__init__(parts)
        self._names = names
        self._position = position
        self._show = show
        self._labels: dict[int, str] = {}  # of the rows that have been in view
        self._read_rows: set[int] = set()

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
        elif not buttons.held(UP | DOWN | LEFT | RIGHT):
            self._read_one_title()

    def draw(self) -> None:
        count = len(self._names)
        widgets.header("← Thumby →" if is_thumby(self._names[self._position]) else "← A to Z →")
        screen.text("%d/%d" % (self._position + 1, count), 126, 1, screen.PAPER, align="right")
        top = widgets.first_row(self._position, count)
        widgets.scroll_bar(top, count)
        for row in self._rows():
            if row not in self._labels:
                self._labels[row] = widgets.fitted(spelled(self._names[row]), _LABEL_WIDTH, 1)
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

    def _rows(self) -> range:
        top = widgets.first_row(self._position, len(self._names))
        return range(top, min(top + ROWS, len(self._names)))

    def _read_one_title(self) -> None:
        for row in self._rows():
            if row not in self._read_rows and not is_thumby(self._names[row]):
                self._read_rows.add(row)
                if title := widgets.fitted(self._title(self._names[row]), _LABEL_WIDTH, 1):
                    self._labels[row] = title
                return

    def _title(self, name: bytes) -> str:
        """Empty if it cannot be read, or the fonts cannot spell it."""
        try:
            rom = open_rom(self.parts.card, name, whole=False)
            return "" if rom.find("title.sprite") else rom.manifest["title"]
        except (OSError, RomError):
            return ""  # the launcher says why, if the game is chosen


def spelled(name: bytes) -> str:
    """A file's name, as a list shows it."""
    plain = plain_stem(name).replace("_", " ")
    return plain[:1].upper() + plain[1:]
