"""Makes a scene only once the one before it is freed, for games that need room."""

import gc

from pillbox import scene
from pillbox._arguments import Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pillbox.scene import Scene


_MAKER = Kind("a function or class that makes the scene", object, callable)


def switch(make: "Callable[..., Scene]", *arguments: object) -> None:
    """Like `scene.switch(make(*arguments))`, but the old scene is freed before the new is made.

    A module that `make` imports is not read until then, so the game starts sooner. It stays loaded,
    so let the scene load its own pictures and maps. The screen stands still for one frame, and
    while the scene is made.

    Example:
        def name_screen(title):
            from pillbox.name_entry import NameEntry  # or a large scene of the game's own

            return NameEntry(title)

        lazy.switch(name_screen, "Who are you?")
    """
    check(_MAKER, "make", make)
    scene.switch(_Loader(make, arguments))


class _Loader:
    def __init__(self, make: "Callable[..., Scene]", arguments: "tuple[object, ...]") -> None:
        self.make = make
        self.arguments = arguments

    def update(self) -> None:
        gc.collect()
        scene.switch(self.make(*self.arguments))
        gc.collect()

    def draw(self) -> None:
        pass
