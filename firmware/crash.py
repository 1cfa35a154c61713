"""The screen that tells of an error, and the log of them on the card."""

import io
import json
import os
import sys

from micropython import const

from firmware import header, shell, widgets
from firmware.parts import card, registers
from firmware.widgets import TINY
from pillbox import buttons, scene, screen, sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CONTROL = const(2)
_MENU_REQUEST = const(8)
_GAME = const(2)
_CRASHED = const(4)
_LOG = const("/sd/crash.log")
_OLD_LOG = const("/sd/crash.old")
_LARGEST_LOG = const(8192)
_LONGEST_PART = const(600)  # of the traceback, and of the message
_DEAF_FRAMES = const(30)  # the player may still be hammering the keys

_title = "Oops! The game stopped"
_heading = _place = ""
_message: "list[str]" = []
_self: "Any" = sys.modules[__name__]


def show(cause: "BaseException | str") -> None:
    """A text is the reason why a ROM that was asked for cannot start."""
    sound._suspend(True)
    shell.notice = None
    if isinstance(cause, str):
        _refuse("This game cannot start", cause)
    elif isinstance(cause, (OSError, ImportError)) and _card_at_fault():
        _refuse("Cannot read the card", "Put in the card with this game, and start the game again")
    else:
        _report(cause)
    scene.push(_self)
    scene._apply()
    shell.status = _CRASHED


def _card_at_fault() -> bool:
    """The error itself does not tell: import takes a failed read for a missing module."""
    return bool(card.volume and card.volume.failed) or (
        shell.status == _GAME and _title_of_rom() is None
    )


def _refuse(heading: str, reason: str) -> None:
    global _title, _heading, _message
    print(reason)
    _title = "Sorry!"
    _heading = heading
    _message = widgets.wrap(reason, 124, 4, TINY)


def _report(error: BaseException) -> None:
    global _heading, _place, _message
    stream = io.StringIO()
    sys.print_exception(error, stream)
    text = stream.getvalue()
    start = 0
    while text.startswith("Traceback (", start) or text.startswith('  File "', start):
        end = text.find("\n", start)
        fields = text[start:end].split('"')
        # The last place in the game's own code is the one to mend.
        path = fields[1].replace("/rom/", "") if len(fields) == 3 else "firmware"
        if path.replace(".", "/").split("/")[0] not in ("pillbox", "firmware"):
            _place = path.split("/")[-1] + "," + fields[2].split(",")[1]
        start = end + 1
    _heading, _, message = text[start : start + _LONGEST_PART].partition(":")
    _message = widgets.wrap(message, 124, 4, TINY)
    places = text[max(start - _LONGEST_PART, 0) : start]
    _log("%s%s:%s\n\n" % (places, _heading, message.rstrip()))


def update() -> None:
    keyed = scene.frame() >= _DEAF_FRAMES and buttons.pressed(buttons.KEY1 | buttons.KEY2)
    if keyed or registers[_CONTROL] & _MENU_REQUEST:
        registers[_CONTROL] &= ~_MENU_REQUEST
        scene.exit()


def draw() -> None:
    header.draw(_title, False)
    screen.text(_heading, 2, 12)
    widgets.paragraph(_message, 2, 22, TINY)
    screen.text(_place, 2, 47)
    widgets.hint("1", "BACK TO THE GAMES", 2)


def _log(entry: str) -> None:
    try:
        if card.writable():
            entry = (_title_of_rom() or "Pillbox") + "\n" + entry
            log = open(_LOG, "a")  # noqa: SIM115 (`with` could turn a Ctrl-C into an OSError)
            log.write(entry)
            full = log.tell() > _LARGEST_LOG
            log.close()
            if full:
                os.rename(_LOG, _OLD_LOG)
    except OSError:
        card.reset()


def _title_of_rom() -> "str | None":
    try:
        with open("/rom/manifest.json", "rb") as file:
            return str(json.loads(file.read())["title"])
    except (OSError, ValueError):
        return None
