"""Plays a game from a test or a bot. See docs/make/testing.md.

pytest loads the plugin in every project, so nothing is imported here until it is asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pillbox_emulator.console import MENU
    from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
    from pillbox_tools.testing.playtest import GameCrashed, Playtest

__all__ = ["DOWN", "KEY1", "KEY2", "LEFT", "MENU", "RIGHT", "UP", "GameCrashed", "Playtest"]
_HOMES = ("pillbox_emulator.devices.buttons", "pillbox_emulator.console", f"{__name__}.playtest")


def __getattr__(name: str) -> Any:
    for home in map(import_module, _HOMES if name in __all__ else ()):
        if hasattr(home, name):
            return getattr(home, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
