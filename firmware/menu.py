"""The system menu, over a game or the launcher."""

import sys

from micropython import const

from firmware import settings, shell, widgets
from firmware.parts import buzzer, registers
from firmware.transient import load
from pillbox import buttons, scene, screen, sound
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import INVERT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LAUNCH = const(0)
_LAST_GAME = const(9)
_GAME = const(2)
_SYSTEM = const(3)
_BEEP_FRAMES = const(5)

_SLIDERS = {
    "Volume": settings.VOLUME,
    "Contrast": settings.CONTRAST,
    "Backlight": settings.BACKLIGHT,
}

_status = shell.status
if _status == _GAME:
    _items: "tuple[str, ...]" = ("Resume", "Restart", "Volume", "Contrast", "Backlight", "Quit")
else:
    _items = ("Back", "Volume", "Contrast", "Backlight", "Self-test")
_picture = screen._frame[:]  # a pause screen draws over what was there, so it must come back
_choice = _beep = 0
_changed = False
_self: "Any" = sys.modules[__name__]


def show(_: None) -> None:
    scene.push(_self)
    scene._apply()


def enter() -> None:
    if _status == _GAME:
        shell.status = _SYSTEM
    sound._suspend(True)
    buttons._forget(buttons._held)


def leave() -> None:
    shell.status = _status
    screen._frame[:] = _picture
    buzzer.play(0)
    sound._suspend(False)
    buttons._forget(buttons._held)
    if _changed:
        settings.store()


def update() -> None:
    global _choice, _beep, _changed
    if _beep:
        _beep -= 1
        if not _beep:
            buzzer.play(0)
    _choice = (_choice + buttons.repeated(DOWN) - buttons.repeated(UP)) % len(_items)
    item = _items[_choice]
    step = buttons.repeated(RIGHT) - buttons.repeated(LEFT)
    if widgets.menu_request() or buttons.pressed(KEY2):
        scene.pop()
    elif item in _SLIDERS:
        if step:
            settings.put(_SLIDERS[item], settings.get(_SLIDERS[item]) + step)
            _changed = True
            _beep = _BEEP_FRAMES
            buzzer.play(1320)
    elif buttons.pressed(KEY1):
        scene.pop()
        if item == "Self-test":
            scene.push(load("selftest"))
        elif _choice:
            registers[_LAUNCH] = registers[_LAST_GAME] if item == "Restart" else 0
            scene.exit()


def draw() -> None:
    widgets.header("MENU")
    widgets.gauge()
    y = 10
    for item in _items:
        screen.text(item, 5, y + 1)
        if item in _SLIDERS:
            setting = _SLIDERS[item]
            screen.rect(69, y + 2, 50, 5)
            screen.fill_rect(70, y + 3, 48 * settings.get(setting) // setting[1], 3)
        if item == _items[_choice]:
            if item in _SLIDERS:
                for column in range(3):
                    screen.fill_rect(64 + column, y + 4 - column, 1, 2 * column + 1)
                    screen.fill_rect(123 - column, y + 4 - column, 1, 2 * column + 1)
            screen.fill_rect(2, y, 58 if item in _SLIDERS else 124, 9, INVERT)
        y += 9
