"""The scene in which an idle console saves its battery. Any button wakes it."""

import sys

from micropython import const

from firmware import settings, shell
from firmware.parts import backlight, doze, panel
from pillbox import buttons, scene, sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ASLEEP = const(5)
_WAKEFUL_FRAMES = const(5)  # long enough for the press that ended a doze to be read

_status = shell.status
_silent = sound._suspended
_self: "Any" = sys.modules[__name__]


def show(_: None) -> None:
    scene.push(_self)
    scene._apply()


def enter() -> None:
    shell.status = _ASLEEP
    sound._suspend(True)
    backlight.set_level(0)
    panel.sleep(True)


def leave() -> None:
    panel.sleep(False)
    backlight.set_level(settings.get(settings.BACKLIGHT))
    sound._suspend(_silent)
    shell.status = _status
    buttons._forget(buttons._held)


def update() -> None:
    if buttons._held:
        scene.pop()
    elif scene.frame() % _WAKEFUL_FRAMES == 0:
        doze()


def draw() -> None:
    pass
