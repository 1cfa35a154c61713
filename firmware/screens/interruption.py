"""A system screen that lies over another scene, which then goes on as if nothing had happened."""

from firmware.screens.system_screen import SystemScreen
from pillbox import _runtime
from pillbox._draw import canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts


class Interruption(SystemScreen):
    def __init__(self, parts: "Parts") -> None:
        super().__init__(parts)
        self._picture = canvas.copy()  # a scene need not draw all of it afresh
        self._was_silent = False

    def enter(self) -> None:
        self._was_silent = _runtime.suspend_sound(True)
        _runtime.ignore_buttons(_runtime.buttons_down())

    def leave(self) -> None:
        _runtime.suspend_sound(self._was_silent)
        _runtime.ignore_buttons(_runtime.buttons_down())
        canvas.restore(self._picture)
