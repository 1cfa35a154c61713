"""What tells the firmware's scenes from a game's."""

from firmware import mailbox
from pillbox import _runtime, scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts


class SystemScreen:
    status = mailbox.LAUNCHER  # what a PC is told while it is on top

    def __init__(self, parts: "Parts") -> None:
        self.parts = parts


class Interruption(SystemScreen):
    """One that lies over another scene, which then goes on as if nothing had happened."""

    def __init__(self, parts: "Parts") -> None:
        super().__init__(parts)
        self._picture = _runtime.copy_picture()  # a scene need not draw all of it afresh
        self._was_silent = False

    def enter(self) -> None:
        self._was_silent = _runtime.suspend_sound(True)
        _runtime.forget_buttons(_runtime.buttons_down())

    def leave(self) -> None:
        _runtime.suspend_sound(self._was_silent)
        _runtime.forget_buttons(_runtime.buttons_down())
        _runtime.restore_picture(self._picture)


def restart_game() -> None:
    mailbox.write(mailbox.LAUNCH, mailbox.read(mailbox.LAST_GAME))
    scene.exit()
