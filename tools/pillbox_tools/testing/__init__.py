"""Plays a game from a test or a bot. See docs/testing.md.

pytest loads the plugin in every project, so nothing is imported here until it is asked for.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .playtest import GameCrashed, Playtest

__all__ = ["GameCrashed", "Playtest"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import playtest

    return getattr(playtest, name)
