"""What the page calls: it runs the firmware's loop a frame at a time, and does its soft resets."""

import gc
import json
import os
import sys

import micropython
import ubinascii
import vfs
from utime import ticks_diff

from firmware.web import virtual_machine, virtual_time
from firmware.web.browser_saves import BrowserSaves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.web.parts import Browser

_SYSTEM = "/flash/system"
_GARBAGE_BYTES = 256 * 1024  # between collections. The default would collect on every frame
_MENU = 64  # held like a button

_browser = sys.modules["pillbox_browser"]  # the page's JavaScript


class _Amended:
    """A built-in module, with the console's version of some functions."""

    def __init__(self, module: object, **functions: object) -> None:
        self._module = module
        self._functions = functions

    def __getattr__(self, name: str) -> object:
        return self._functions.get(name) or getattr(self._module, name)


def _ilistdir(path: "Any" = "") -> "Iterator[tuple[Any, ...]]":
    """As on FAT, entries have a place for the size."""
    return (entry + (0,) for entry in os.ilistdir(path))


_KEPT_MODULES: "dict[str, Any]" = {
    "binascii": ubinascii,  # the build has another, in Python, which takes no text
    "machine": virtual_machine,
    "micropython": _Amended(micropython, alloc_emergency_exception_buf=lambda size: None),
    "os": _Amended(os, ilistdir=_ilistdir),
    "pillbox_browser": _browser,
    "time": virtual_time,
}
sys.modules.update(_KEPT_MODULES)
gc.threshold(_GARBAGE_BYTES)

from firmware import mailbox  # noqa: E402 (it needs `machine`)
from firmware.pacer import TICK_US  # noqa: E402 (and this `time`)
from firmware.web.transfers import Transfers  # noqa: E402 (and this `binascii`)

# These outlast the console's resets.
_saves = BrowserSaves(_browser, json.loads(_browser.titles))
turn = _saves.turn
transfers = Transfers(_saves, _browser.maxDataBytes)

_parts: "Browser"
_frames: "Iterator[None]"
_settings: "Any"
_held = 0
_has_one_game = _must_pause = False


def power_on(launch: int, seed: str) -> None:
    """The seed is text, since JavaScript's integers arrive cut to 31 bits. "" is chance."""
    global _held, _has_one_game, _must_pause
    _held = 0
    _must_pause = False
    _has_one_game = bool(launch)
    virtual_machine.mem32.clear()
    mailbox.check()
    mailbox.write(mailbox.LAUNCH, launch)
    if seed:
        mailbox.write(mailbox.SEED, int(seed))
        mailbox.write(mailbox.CONTROL, mailbox.SEEDED)
    _boot()


def step(held: int, draw: bool) -> int:
    """Run a frame. Returns how many sixtieths of a second it is to last."""
    global _held, _must_pause
    control = mailbox.read(mailbox.CONTROL) & mailbox.SEEDED
    control |= mailbox.DRAW_ALL if draw else mailbox.DRAW_NONE
    if held & ~_held & _MENU or (_must_pause and mailbox.read(mailbox.STATUS) == mailbox.GAME):
        control |= mailbox.MENU_REQUEST
    _must_pause = False
    mailbox.write(mailbox.CONTROL, control)
    _held = held
    _parts.keypad.held = held & ~_MENU
    began = virtual_time.ticks_us()
    _run_frame()
    return max(round(ticks_diff(virtual_time.ticks_us(), began) / TICK_US), 1)


def keep() -> None:
    """Save what quitting would. No frame runs."""
    mailbox.write(mailbox.CONTROL, mailbox.read(mailbox.CONTROL) | mailbox.KEEP_REQUEST)
    _run_frame()


def pause() -> None:
    """Have the next frame open the menu, if a game is playing."""
    global _must_pause
    _must_pause = True


def follow_settings() -> None:
    """Take up another tab's, or this one would store its old ones over them."""
    _settings.follow(_parts)


def _boot() -> None:
    global _frames, _parts, _settings
    try:
        vfs.umount("/rom")
    except OSError:
        pass
    sys.modules.clear()
    sys.modules.update(_KEPT_MODULES)
    sys.path[:] = [_SYSTEM, _SYSTEM + "/stdlib"]

    from firmware import loop, settings
    from firmware.web import fast_pages, parts

    _settings = settings  # this boot's: a game's path does not lead to the firmware
    _parts = parts.Browser(_has_one_game, _saves)
    _parts.keypad.held = _held & ~_MENU
    _frames = loop.frames(_parts, fast_pages.to_pages)
    _run_frame()


def _run_frame() -> None:
    try:
        next(_frames)
    except SystemExit:
        _boot()
