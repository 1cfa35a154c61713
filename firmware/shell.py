"""What stays in memory around a game: it starts it, notices trouble, and opens system screens."""

import gc
import sys

from micropython import alloc_emergency_exception_buf, const

from firmware import parts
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

_LAUNCHER = const(1)
_GAME = const(2)
_SYSTEM = const(3)
_CRASHED = const(4)
_ASLEEP = const(5)

_BOTH_KEYS = const(48)
_SECOND = const(60)
_NOTICE_FRAMES = const(150)
_IDLE_FRAMES = const(10_800)
_SECONDS_BETWEEN_WARNINGS = const(120)
_LOW_MILLIVOLTS = const(2200)

status = _LAUNCHER
notice: "list[Any] | None" = None  # [frames left, heading, detail, room for the picture under it]
store: "Any" = None
title = "Pillbox"  # of what is running, for the crash log
millivolts = _chord = _idle = _clock = _hush = 0


def start() -> None:
    """Enter the first scene: the game that was chosen, or else the launcher."""
    global millivolts
    millivolts = battery.millivolts()
    alloc_emergency_exception_buf(100)  # so that a full heap still gives a file and line
    sound._attach(buzzer)
    try:
        uses = load("startup").prepare()
        if uses is not None:
            gc.collect()
            registers[_STARTING] = 1
            for name in uses:
                getattr(screen, name, None)
            # A main.py may do nothing but switch to another scene.
            scene._changes.insert(0, __import__("main"))
        settle()
        if scene._stack:
            scene._check(scene._stack[-1][0])
    except (Exception, SystemExit) as error:
        fail(error)
    buttons._forget(keypad.poll())


def settle() -> None:
    """Make the changes of scene that have been asked for."""
    global status
    scene._apply()
    if notice and not scene._stack:
        status = _SYSTEM  # the game is over, but the player has yet to read this


def read() -> "bytes | None":
    """With `write`, this is the store that `save` gets: the card's, but its failures are shown."""
    data: bytes | None = store.read()
    if card.problem:
        tell("Not loaded", card.problem)
    return data


def write(data: bytes) -> bool:
    if store.write(data):
        return True
    tell("Not saved", card.problem)
    return False


def watch(down: int, control: int) -> None:
    """End a frame: see to the system menu, the notice, the battery and sleep."""
    global notice, millivolts, _chord, _idle, _clock, _hush
    _chord = _chord + 1 if down & _BOTH_KEYS == _BOTH_KEYS else 0
    _idle = 0 if down else _idle + 1
    _clock += 1
    if notice:
        notice[0] -= 1
        if not notice[0]:
            notice = None
    if control & _MENU_REQUEST:
        registers[_CONTROL] &= ~_MENU_REQUEST
        toggle_menu()
    elif _chord == _SECOND and status == _GAME:
        toggle_menu()
    elif _clock >= _SECOND and status != _ASLEEP:
        _clock = 0
        _hush -= _hush > 0
        millivolts = battery.millivolts()
        if not millivolts:
            _idle = 0  # on USB power, sleep would cut the serial line
        elif _idle >= _IDLE_FRAMES:
            _idle = 0
            _open("sleep")
        elif millivolts < _LOW_MILLIVOLTS and not (_hush or notice):
            _hush = _SECONDS_BETWEEN_WARNINGS
            tell("Battery low", "Put in new ones soon")
    if scene._changes:
        settle()


def toggle_menu() -> None:
    if scene._stack and status < _CRASHED:
        if getattr(scene._stack[-1][0], "__name__", "") == "firmware.menu":
            scene.pop()
        elif not _open("menu"):
            scene.exit()  # the game has filled the heap, but there must be a way out


def tell(heading: str, detail: "str | None") -> None:
    """Show a message over whatever is running, for a moment."""
    global notice
    notice = [_NOTICE_FRAMES, heading, str(detail).split(". "), notice and notice[3]]
    try:
        notice[3] = notice[3] or screen._frame[:]
    except MemoryError:
        pass


def with_notice(pages: bytearray) -> int:
    """`screen._pages` with the notice on top. The scene's own picture is left as it was."""
    _, heading, detail, kept = notice  # type: ignore[misc]
    if kept:
        kept[:] = screen._frame
    screen._reset()
    y = 52 - 6 * len(detail)
    screen.fill_rect(0, y - 1, 128, 64, 0)
    screen.fill_rect(0, y, 128, 64)
    screen.text(heading, 64, y + 2, 0, None, 1, "center")
    for line in detail:
        screen.text(line, 64, y + 12, 0, screen.TINY, 1, "center")
        y += 6
    changed = screen._pages(pages)
    if kept:
        screen._frame[:] = kept
    return changed


def fail(error: BaseException) -> None:
    """Deal with an exception that a scene let through."""
    global status, notice
    if isinstance(error, SystemExit) or (status == _SYSTEM and isinstance(error, MemoryError)):
        try:
            scene._changes.clear()
            scene.exit()
            settle()
        except (Exception, SystemExit) as later:
            fail(later)
        return
    sys.print_exception(error)  # first, because a second MemoryError would overwrite it
    sound._suspend(True)
    scene._stack.clear()
    scene._changes.clear()
    notice = None
    try:
        if isinstance(error, MemoryError) or gc.mem_free() < 16_000:
            _empty_game_modules()
        crash = load("crash")
        crash.report(error)
        scene.push(crash)
        status = _CRASHED
        scene._apply()
    except MemoryError:
        registers[_LAUNCH] = _OUT_OF_MEMORY
        restart()


def restart() -> None:
    buzzer.play(0)
    parts.restart()


def _empty_game_modules() -> None:
    # Forgetting them would not do: one stale pointer on the stack keeps all their data alive.
    for name in sys.modules:
        if not name.startswith("firmware") and not name.startswith("pillbox"):
            names = sys.modules[name].__dict__
            if "__file__" in names:
                names.clear()


def _open(name: str) -> bool:
    try:
        scene.push(load(name))
    except MemoryError:
        return False
    return True
