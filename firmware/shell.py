"""What stays in memory around a game: it starts it, notices trouble, and opens system screens."""

import gc
import sys

from micropython import const

import pillbox
from firmware.parts import battery, buzzer, card, keypad, registers
from firmware.transient import load
from pillbox import assets, buttons, save, scene, screen, sound  # noqa: F401 (all of the core)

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
_BOTH_KEYS = const(48)
_SECOND = const(60)
_IDLE_SECONDS = const(180)
_SECONDS_BETWEEN_WARNINGS = const(120)
_LOW_MILLIVOLTS = const(2200)

ERRORS = (Exception, SystemExit)  # made once: in an `except`, this would need heap
status = _GAME
notice: "Any" = None
_chord = _idle = _clock = _hush = 0

sound._attach(buzzer)


def start(chosen: "Any") -> None:
    """Enter the first scene. `chosen` comes from `startup.prepare`."""
    try:
        if type(chosen) is tuple:
            save._attach(chosen[0])
            pillbox.__path__ = "/rom/pillbox"  # type: ignore[assignment]
            gc.collect()
            registers[_STARTING] = 1
            for name in chosen[1]:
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


def watch(down: int) -> None:
    """End a frame: see to the system menu, failed saves, the battery and sleep."""
    global notice, _chord, _idle, _clock, _hush
    _chord = _chord + 1 if down & _BOTH_KEYS == _BOTH_KEYS and status == _GAME else 0
    _idle = 0 if down else _idle
    _clock += 1
    if status <= _GAME and (registers[_CONTROL] & _MENU_REQUEST or _chord == _SECOND):
        registers[_CONTROL] &= ~_MENU_REQUEST
        if not _show("menu", None):
            scene.exit()  # the game has filled the heap, but there must be a way out
    elif _clock >= _SECOND:
        _clock = 0
        _hush -= 1
        millivolts = battery.millivolts()
        _idle = millivolts and _idle + 1  # on USB power, sleep would cut the serial line
        if _idle == _IDLE_SECONDS:
            _show("sleep", None)
        elif 0 < millivolts < _LOW_MILLIVOLTS and _hush < 0 and not notice:
            _hush = _SECONDS_BETWEEN_WARNINGS
            _show("notice", "Battery low. Put in new ones soon")
    if scene._changes:
        scene._apply()
    if card.problem and status <= _GAME:
        _show("notice", "Cannot save. " + card.problem)
        card.problem = None
    if notice:
        notice = notice.tick()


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
    # Forgetting the game would not do: one stale pointer on the stack keeps all its data alive.
    for name in sys.modules:
        names = sys.modules[name].__dict__
        if names.get("__file__", "").startswith("/rom/") and gc.mem_free() < _ROOMY:
            names.clear()
    gc.collect()  # here the stack is shallow, and holds the fewest such pointers
    if not _show("crash", error):
        registers[_LAUNCH] = _OUT_OF_MEMORY  # with no scene left, the loop starts afresh


def _show(name: str, subject: object) -> bool:
    try:
        load(name).show(subject)
    except MemoryError:
        return False
    return True
