"""What stays in memory around a game: it starts it, notices trouble, and opens system screens."""

import gc
import sys

from micropython import const

from firmware import romfs
from firmware.parts import battery, card, keypad, registers
from firmware.transient import load
from pillbox import buttons, scene, screen, sound
from pillbox._draw import canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LAUNCH = const(0)
_CONTROL = const(2)
_STARTING = const(4)
_MENU_REQUEST = const(8)
_OUT_OF_MEMORY = const(2)  # in LAUNCH, where a ROM's code is always odd

_GAME = const(2)
_SYSTEM = const(3)

_ROOMY = const(20_000)  # bytes in which the crash screen is sure to fit
_IDLE_SECONDS = const(180)
_SECONDS_BETWEEN_WARNINGS = const(120)
_LOW_MILLIVOLTS = const(2200)
_NOTICE_FRAMES = const(150)

ERRORS = (Exception, SystemExit)  # made once: in an `except`, this would need heap
status = _GAME
notice: "Any" = None  # takes the place of `canvas.to_pages` for a moment
_idle = _hush = _frames_left = 0


def start(chosen: "Any") -> None:
    """Enter the first scene. `chosen` is the `screen` names that the ROM uses, as bytes, or else
    the reason why it cannot start, or None for the launcher.
    """
    try:
        if type(chosen) is bytes:
            gc.collect()
            registers[_STARTING] = 1
            for name in chosen.decode().split():
                getattr(screen, name, None)
            # A main.py may do nothing but switch to another scene.
            scene._changes.insert(0, __import__("main"))
        else:
            load("crash" if chosen else "launcher").show(chosen)
        scene._apply()
        if scene._stack:
            scene._check(scene._stack[-1][0])
    except ERRORS as error:
        fail(error)
    buttons._forget(keypad.poll())


def each_second(touched: int) -> None:
    """Warn of a low battery, or go to sleep."""
    global _idle, _hush
    if romfs.interrupted:
        raise KeyboardInterrupt
    millivolts = battery.millivolts()
    _idle = _idle + 1 if millivolts and not touched else 0  # on USB, sleep would cut the line
    _hush -= 1
    if _idle == _IDLE_SECONDS:
        _show("sleep", None)
    elif 0 < millivolts < _LOW_MILLIVOLTS and _hush < 0 and not notice:
        _hush = _SECONDS_BETWEEN_WARNINGS
        _tell(None)


def attend(chord: bool) -> None:
    """End a frame in which the menu was asked for, a save failed, or a notice is showing."""
    global notice, status, _frames_left
    if status <= _GAME:
        wanted = registers[_CONTROL] & _MENU_REQUEST or (chord and status == _GAME)
        if wanted and not _show("menu", None):
            scene.exit()  # the game has filled the heap, but there must be a way out
            scene._apply()
        if card.problem:
            _tell(card.problem)
            card.problem = None
    if notice:
        if not scene._stack:  # the game is over, but the player has yet to read this
            status = _SYSTEM
            sound.stop()
        _frames_left -= 1
        if not _frames_left:
            notice = None


def _tell(problem: "str | None") -> None:
    """Of a problem with saving, or with None, of the battery."""
    global notice, _frames_left
    _frames_left = _NOTICE_FRAMES
    if not _show("notice", problem) and problem:
        notice = _bare_notice


def _bare_notice(out: bytearray) -> int:
    """This needs no heap at all."""
    canvas.reset()
    screen.fill_rect(0, 53, 128, 11)
    screen.text("Cannot save", 36, 55, 0)
    return canvas.to_pages(out)


def fail(error: BaseException) -> None:
    """Deal with an exception that a scene let through."""
    scene._changes.clear()
    if isinstance(error, SystemExit) or (status == _SYSTEM and isinstance(error, MemoryError)):
        try:
            scene.exit()
            scene._apply()
        except ERRORS as later:
            fail(later)
        return
    sys.print_exception(error)  # first, because a second MemoryError would overwrite it
    scene._stack.clear()
    if gc.mem_free() < _ROOMY:
        modules: Any = sys.modules
        # Forgetting the game would not do: a stale pointer on the stack keeps all its data alive.
        for name in modules:
            if getattr(modules[name], "__file__", "").startswith("/rom/"):
                modules[name].__dict__.clear()
        # A module whose import failed lives on in its emptied slot, until that is used again.
        try:
            for slot in range(len(modules)):
                modules[slot] = None
        except MemoryError:
            pass
    if not _show("crash", error):
        sys.modules.clear()  # even a register's address needs a few bytes
        registers[_LAUNCH] = _OUT_OF_MEMORY  # with no scene left, the loop starts afresh


def _show(name: str, subject: object) -> bool:
    try:
        load(name).show(subject)
    except MemoryError:
        return False
    return True
