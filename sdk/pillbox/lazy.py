"""Scenes whose code and pictures take heap only while they are shown, for games that need room."""

import gc
import os
import sys

from pillbox import scene
from pillbox._arguments import Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pillbox.scene import Scene


_MAKER = Kind("a function or class that makes the scene", object, callable)


def switch(make: "Callable[..., Scene]", *arguments: object) -> None:
    """Like `scene.switch(make(*arguments))`, but the old scene is freed before the new is made.

    The game's own modules that `make` is the first to import last only as long as its scene refers
    to them, and are read from the card again next time. So import all that must stay at the top of
    `main.py`. The screen stands still for one frame, and while the modules load.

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
        resident = tuple(sys.modules)
        scene.switch(self.make(*self.arguments))
        for name in tuple(sys.modules):
            if name not in resident and _is_in_rom(name):
                _forget(name)
        gc.collect()

    def draw(self) -> None:
        pass


def _is_in_rom(module: str) -> bool:
    path = "/rom/" + module.replace(".", "/")
    return any(_exists(path + ending) for ending in (".mpy", ".py", ""))


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def _forget(name: str) -> None:
    del sys.modules[name]
    package, _, child = name.rpartition(".")
    if package in sys.modules:
        delattr(sys.modules[package], child)
