"""The system menu, over a game or the launcher. It has to fit in what heap a game leaves."""

import sys

from micropython import const

from firmware import header, settings, shell
from firmware.parts import buzzer, registers
from firmware.transient import load
from pillbox import buttons, scene, screen, sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LAUNCH = const(0)
_CONTROL = const(2)
_LAST_GAME = const(9)
_MENU_REQUEST = const(8)
_GAME = const(2)
_SYSTEM = const(3)
_INVERT = const(2)
_BEEP_FRAMES = const(5)

_self: "Any" = sys.modules[__name__]
_status = shell.status
# Three sliders, and then the way out.
_items = ("Resume", "Restart") if _status == _GAME else ("Back",)
_sliders = (settings.VOLUME, settings.CONTRAST, settings.BACKLIGHT)
_labels = _items + ("Volume", "Contrast", "Backlight", "Quit" if _status == _GAME else "Self-test")
_picture: "Any" = None
_choice = _beep = _changed = 0


def show(_: None) -> None:
    scene.push(_self)
    scene._apply()


def enter() -> None:
    global _picture
    if _status == _GAME:
        shell.status = _SYSTEM
    registers[_CONTROL] &= ~_MENU_REQUEST
    sound._suspend(True)
    buttons._forget(buttons._held)
    try:
        _picture = screen._frame[:]  # a pause screen draws over what was there before
    except MemoryError:
        pass


def leave() -> None:
    global _picture
    shell.status = _status
    registers[_CONTROL] &= ~_MENU_REQUEST
    buzzer.play(0)
    sound._suspend(False)
    buttons._forget(buttons._held)
    if _picture:
        screen._frame[:] = _picture
        _picture = None
    else:
        screen.clear()
        for under in scene._stack[:-2]:
            under[0].draw()
            screen._reset()
    try:
        if _changed:
            load("kept").store()
    except MemoryError:
        pass  # the launcher will do it


def update() -> None:
    global _choice, _beep, _changed
    _beep -= 1
    if not _beep:
        buzzer.play(0)
    _choice += buttons.repeated(buttons.DOWN) - buttons.repeated(buttons.UP)
    _choice %= len(_labels)
    step = buttons.repeated(buttons.RIGHT) - buttons.repeated(buttons.LEFT)
    slider = _slider(_choice)
    if registers[_CONTROL] & _MENU_REQUEST or buttons.pressed(buttons.KEY2):
        scene.pop()
    elif slider and step:
        settings.put(slider, settings.get(slider) + step)
        _changed = _beep = _BEEP_FRAMES
        buzzer.play(1320)
    elif not slider and buttons.pressed(buttons.KEY1):
        scene.pop()
        if _choice and _status == _GAME:
            registers[_LAUNCH] = registers[_LAST_GAME] if _choice == 1 else 0
            scene.exit()
        elif _choice:
            scene.push(load("selftest"))


def draw() -> None:
    header.draw("Menu", True)
    for row in range(len(_labels)):
        y = 10 + 9 * row
        screen.text(_labels[row], 5, y + 1)
        slider = _slider(row)
        if slider:
            screen.rect(69, y + 2, 50, 5)
            screen.fill_rect(70, y + 3, 48 * settings.get(slider) // slider[1], 3)
        if row == _choice:
            screen.fill_rect(2, y, 58 if slider else 124, 9, _INVERT)
            if slider:
                screen.text("<", 63, y + 1)
                screen.text(">", 122, y + 1)


def _slider(row: int) -> "tuple[int, int, int] | None":
    row -= len(_items)
    return _sliders[row] if 0 <= row < 3 else None
