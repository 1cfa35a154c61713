"""The screen that tells of an error, and the log of them on the card."""

import io
import os
import sys

from micropython import const

from firmware import shell, widgets
from firmware.parts import card
from pillbox import buttons, scene, screen
from pillbox.screen import TINY

_LOG = const("/sd/crash.log")
_OLD_LOG = const("/sd/crash.old")
_LARGEST_LOG = const(8192)
_LONGEST_ENTRY = const(1000)
_DEAF_FRAMES = const(30)  # the player may still be hammering the keys

_heading = _place = ""
_message: "list[str]" = []


def report(error: BaseException) -> None:
    global _heading, _place, _message
    stream = io.StringIO()
    sys.print_exception(error, stream)
    text = stream.getvalue()
    for line in text.split("\n"):
        if line.startswith('  File "'):
            _, path, rest = line.split('"', 2)
            folders = path.split("/")
            # The last place in the game's own code is the one to mend.
            if len(folders) < 2 or folders[-2] not in ("pillbox", "firmware", "drivers"):
                _place = folders[-1] + "," + (rest + ",").split(",")[1]
    refused = not _place and type(error) is ValueError
    _heading = "Cannot play" if refused else type(error).__name__
    _message = widgets.wrap(str(error), 124, 4, TINY)
    _log("%s\n%s\n" % (shell.title, text[-_LONGEST_ENTRY:]))


def update() -> None:
    if scene.frame() >= _DEAF_FRAMES and buttons.pressed(buttons.KEY1 | buttons.KEY2):
        scene.exit()


def draw() -> None:
    widgets.header("OOPS! THE GAME STOPPED")
    screen.text(_heading, 2, 10)
    widgets.paragraph(_message, 2, 20, TINY)
    screen.text(_place, 2, 46)
    widgets.hint("1", "BACK TO THE GAMES", 2)


def _log(entry: str) -> None:
    try:
        if card.writable():
            with open(_LOG, "a") as log:
                log.write(entry)
                full = log.tell() > _LARGEST_LOG
            if full:
                os.rename(_LOG, _OLD_LOG)
    except OSError:
        card.reset()
