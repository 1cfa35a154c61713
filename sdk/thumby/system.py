"""The border between the game and the firmware, which runs on the game's stack.

While the game runs, the card and /flash are unmounted and some built-in modules have stand-ins.
Inside `with firmware:` all is as the firmware left it.
"""

import sys

import micropython
import vfs
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Of about 15 KB. The rest is what the firmware needs to load a screen.
_GAMES_STACK_BYTES = const(9500)
_MOUNTS = const(2)  # /flash and /sd


class _Firmware:
    def __init__(self) -> None:
        self.depth = 1  # how many `with` blocks are open, and one more unless the game has begun
        self._mounts: list[Any] = []
        self._hidden: list[Any] = []
        self._real: dict[str, Any] = {}
        self._stand_ins: dict[str, Any] = {}

    def begin_game(self, stand_ins: "dict[str, Any]") -> None:
        self._real = {name: __import__(name) for name in stand_ins}
        self._stand_ins = stand_ins
        self.__exit__()

    def end_game(self) -> None:
        self._restore()
        self.depth = 1

    def __enter__(self) -> None:
        if self.depth:
            self.depth += 1
            return
        if micropython.stack_use() > _GAMES_STACK_BYTES:
            raise RuntimeError("maximum recursion depth exceeded")
        self.depth = 1
        self._restore()

    def __exit__(self, *error: object) -> None:
        if self.depth == 1:
            self._hide()
            sys.modules.update(self._stand_ins)
        self.depth -= 1

    def _hide(self) -> None:
        hidden = self._hidden
        # Listing the mounts is slow, so it is done only if the card has come or gone.
        for mount in self._mounts:
            try:
                vfs.umount(mount[0])
                hidden.append(mount)
            except OSError:
                pass
        if len(hidden) < _MOUNTS:
            mounts: Any = vfs.mount()
            for mount in mounts:
                if mount[1] != "/":
                    vfs.umount(mount[0])
                    hidden.append(mount)
            self._mounts = hidden[:]

    def _restore(self) -> None:
        while self._hidden:
            filesystem, folder = self._hidden.pop()
            vfs.mount(filesystem, folder, readonly=folder == "/flash")
        sys.modules.update(self._real)


firmware = _Firmware()
