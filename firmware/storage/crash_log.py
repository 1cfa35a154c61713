"""crash.log on the card. Past its size it becomes crash.old."""

import os

from micropython import const

from firmware.storage.errors import CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Card

_LOG = const("/sd/crash.log")
_OLD_LOG = const("/sd/crash.old")
_LARGEST = const(8192)


def add(card: "Card", entry: str) -> None:
    """The screen and the serial port tell of the crash too, so this may fail in silence."""
    try:
        card.mount(writing=True)
        log = open(_LOG, "a")  # noqa: SIM115 (`with` could turn a Ctrl-C into an OSError)
        log.write(entry)
        is_full = log.tell() > _LARGEST
        log.close()
        if is_full:
            os.rename(_LOG, _OLD_LOG)
    except CardError:
        pass
    except OSError:
        card.unmount()
