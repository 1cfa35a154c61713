"""The system menu, over a game or the launcher."""

from micropython import const

from firmware import mailbox, settings
from firmware.screens import widgets
from firmware.screens.interruption import Interruption
from firmware.screens.system_screen import restart_game
from firmware.screens.widgets import ROW_HEIGHT, ROWS
from firmware.settings import Setting
from firmware.storage.errors import CardError
from pillbox import _runtime, buttons, scene, screen
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.interface import Parts
    from firmware.screens.notice import Notice

    Item = tuple[str, Setting | Callable[[], None]]

_BEEP_HZ = const(1320)
_BEEP_FRAMES = const(5)


class SystemMenu(Interruption):
    def __init__(self, parts: "Parts", notice: "Notice", in_game: bool) -> None:
        super().__init__(parts)
        self._items: list[Item] = [
            ("Volume", settings.VOLUME),
            ("Contrast", settings.CONTRAST),
            ("Backlight", settings.BACKLIGHT),
        ]
        if in_game:
            self.status = mailbox.SYSTEM
            self._items[:0] = [("Resume", scene.pop), ("Restart", _closing(restart_game))]
            self._items[1:1] = [
                (widgets.fitted(label, 118, 1), _closing(action))
                for label, action in _runtime.menu_items
            ]
            self._items.append(("Quit", _closing(scene.exit)))
        else:
            self._items.insert(0, ("Back", scene.pop))
            if parts.has_wiring:
                self._items.append(("Self-test", self._self_test))
        self._notice = notice
        self._battery_icon = widgets.BatteryIcon(parts)
        self._choice = 0
        self._changed = False

    def keep(self) -> None:
        if self._changed:
            _runtime.beep(0, 0)  # or the beep would last as long as the card takes
            try:
                settings.store(self.parts)
                self._changed = False
            except CardError as error:
                self._notice.cannot_save(error)
            except MemoryError:
                pass  # the mailbox holds them, and the launcher will store them

    def update(self) -> None:
        self._choice += buttons.repeated(DOWN) - buttons.repeated(UP)
        self._choice %= len(self._items)
        action = self._items[self._choice][1]
        if mailbox.take(mailbox.CONTROL, mailbox.MENU_REQUEST) or buttons.pressed(KEY2):
            scene.pop()
        elif isinstance(action, Setting):
            self._slide(action, buttons.repeated(RIGHT) - buttons.repeated(LEFT))
        elif buttons.pressed(KEY1):
            action()

    def draw(self) -> None:
        widgets.header("Menu")
        self._battery_icon.draw()
        top = widgets.first_row(self._choice, len(self._items))
        widgets.scroll_bar(top, len(self._items))
        for row, (label, action) in enumerate(self._items[top : top + ROWS], top):
            y = 10 + ROW_HEIGHT * (row - top)
            screen.text(label, 5, y + 1)
            if isinstance(action, Setting):
                _draw_level(action, y + 1)
                if row == self._choice:
                    screen.fill_rect(2, y, 58, ROW_HEIGHT, screen.INVERT)
                    screen.text("<", 63, y + 1)
                    screen.text(">", 120, y + 1)
            elif row == self._choice:
                screen.fill_rect(2, y, 123, ROW_HEIGHT, screen.INVERT)

    def _slide(self, setting: Setting, step: int) -> None:
        if step:
            setting.set(setting.get() + step)
            settings.apply_levels(self.parts)
            self._changed = True
            _runtime.beep(_BEEP_HZ, _BEEP_FRAMES)

    def _self_test(self) -> None:
        from firmware.screens.selftest import SelfTest

        scene.switch(SelfTest(self.parts))


def _draw_level(setting: Setting, y: int) -> None:
    """Not by `ui.meter`: a game's full heap must have room for all that the menu imports."""
    screen.rect(68, y, 50, 7)
    screen.fill_rect(70, y + 2, -(-46 * setting.get() // setting.highest), 3)


def _closing(action: "Callable[[], object]") -> "Callable[[], None]":
    def choose() -> None:
        scene.pop()
        # So that the action finds the game as it was, and a save on leaving gets the menu's heap.
        _runtime.apply_scene_changes()
        action()

    return choose
