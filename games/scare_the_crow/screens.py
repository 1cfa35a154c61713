"""Changes to a screen whose code and pictures take heap only while it is shown."""

import gc
import sys

from pillbox import scene


def show(name: str, *arguments: object) -> None:
    """Switch to the class `name`, from the module of that name in lower case."""
    scene.switch(_Loader(name, arguments))


class _Loader:
    """Stands between two screens, so that the old one is gone before the new one is loaded."""

    def __init__(self, name: str, arguments: "tuple[object, ...]") -> None:
        self.name = name
        self.arguments = arguments

    def update(self) -> None:
        gc.collect()
        module = __import__(self.name.lower())
        del sys.modules[module.__name__]
        scene.switch(getattr(module, self.name)(*self.arguments))
        gc.collect()

    def draw(self) -> None:
        pass
