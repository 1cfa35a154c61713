"""What the page calls: it runs the firmware's loop a frame at a time, and does its soft resets."""

import gc
import os
import sys

import micropython
import vfs  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_LAUNCH, _SEED, _CONTROL = 0, 1, 2
_SEEDED, _DRAW_ALL, _DRAW_NONE, _MENU_REQUEST = 1, 2, 4, 8
_MENU = 64
_GARBAGE_BYTES = 256 * 1024  # between collections. The default would collect on every frame


class _Keypad:
    held = 0

    def poll(self) -> int:
        return self.held & ~_MENU


class _Amended:
    """A built-in module, with the console's version of some functions."""

    def __init__(self, module: object, **functions: object) -> None:
        self._module = module
        self._functions = functions

    def __getattr__(self, name: str) -> object:
        return self._functions.get(name) or getattr(self._module, name)


def _ilistdir(*path: str) -> "Iterator[tuple[Any, ...]]":
    """As on FAT, entries have a place for the size."""
    return (entry + (0,) for entry in os.ilistdir(*path))  # type: ignore[attr-defined]  # noqa: RUF005


browser = sys.modules["pillbox_browser"]  # the page's JavaScript
keypad = _Keypad()
registers = [0] * 20
_frames: "Iterator[None]"
_KEPT_MODULES: "dict[str, Any]" = {
    "micropython": _Amended(micropython, alloc_emergency_exception_buf=lambda size: None),
    "os": _Amended(os, ilistdir=_ilistdir),
    __name__: sys.modules[__name__],
}
gc.threshold(_GARBAGE_BYTES)  # type: ignore[attr-defined]


def power_on(launch: int, seed: str) -> None:
    """The seed is text, since JavaScript's integers arrive cut to 31 bits. "" is chance."""
    registers[:] = [0] * len(registers)
    registers[_LAUNCH] = launch
    if seed:
        registers[_SEED] = int(seed)
        registers[_CONTROL] = _SEEDED
    keypad.held = 0
    _boot()


def step(held: int, draw: bool) -> None:
    control = registers[_CONTROL] & _SEEDED | (_DRAW_ALL if draw else _DRAW_NONE)
    if held & ~keypad.held & _MENU:
        control |= _MENU_REQUEST
    registers[_CONTROL] = control
    keypad.held = held
    _run_to_beat()


def _boot() -> None:
    global _frames
    try:  # noqa: SIM105
        vfs.umount("/rom")
    except (OSError, AttributeError):  # not mounted; or removed, and it has no umount() to tell
        pass
    sys.modules.clear()
    sys.modules.update(_KEPT_MODULES)
    sys.path[:] = ["/flash"]
    # Each takes the place of something that the firmware is about to use.
    for name in ("random", "time", "pillbox_fast_pages"):
        __import__(name)
    _frames = __import__("firmware").frames()
    _run_to_beat()


def _run_to_beat() -> None:
    try:
        next(_frames)
    except SystemExit:
        _boot()
