"""What tells the firmware's scenes from a game's."""

from firmware import mailbox
from pillbox import scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts


class SystemScreen:
    status = mailbox.LAUNCHER  # what a PC is told while it is on top

    def __init__(self, parts: "Parts") -> None:
        self.parts = parts


def restart_game() -> None:
    mailbox.write(mailbox.LAUNCH, mailbox.read(mailbox.LAST_GAME))
    scene.exit()
