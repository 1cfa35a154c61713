"""Starts the game, and is its scene. A Thumby game's ROM has a main.py that switches to this."""

import sys

import vfs

from pillbox import scene
from thumby import clock, frames, keys, modules, picture
from thumby.filesystem import Filesystem
from thumby.rom_files import RomFiles
from thumby.storage import Storage
from thumby.system import firmware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each with what the menu offers while it is off, and while it is on.
_OPTIONS = ("fill", "Fill the screen", "True size"), ("invert", "Invert", "Do not invert")


class Player:
    def __init__(self) -> None:
        mounts: Any = vfs.mount()
        self._rom = RomFiles(next(mount[0] for mount in mounts if mount[1] == "/rom"))
        self._storage = Storage()
        self._files = Filesystem(self._rom, self._storage)
        self._outcome: BaseException | None = None
        self._offer_options()

    def play(self, loop: "frames.Loop") -> None:
        """The firmware calls this, and goes on with its loop once the game has ended."""
        vfs.umount("/rom")
        vfs.mount(self._files, "/")
        path, sys.path[:] = sys.path[:], ["", "/lib"]
        try:
            frames.start(loop, self._catch_up)
            firmware.begin_game(modules.install())
            __import__(self._rom.script)
            self._outcome = SystemExit()
        except (Exception, SystemExit) as error:
            self._outcome = error
        finally:
            frames.stop()
            firmware.end_game()
            sys.path[:] = path
        if frames.ending:
            raise frames.ending

    def update(self) -> None:
        if self._outcome:  # only now, with the game's calls unwound, is there stack for a crash
            self._storage.write()
            raise self._outcome
        keys.read()
        self._storage.tick()
        frames.note_games_turn()

    def draw(self) -> None:
        options = self._storage.options
        picture.draw(options.get("fill", False), options.get("invert", False))

    def keep(self) -> None:
        self._files.flush()
        self._storage.write()

    def _catch_up(self) -> None:
        try:
            clock.catch_up()
        except SystemExit:  # perhaps from the game's own timer, so that the firmware has not saved
            with firmware:
                self.keep()
            raise

    def _offer_options(self) -> None:
        for option, when_off, when_on in _OPTIONS:
            scene.remove_menu_item(when_off)
            scene.remove_menu_item(when_on)
            label = when_on if self._storage.options.get(option) else when_off
            scene.add_menu_item(label, lambda option=option: self._toggle(option))  # type: ignore[misc]

    def _toggle(self, option: str) -> None:
        self._storage.toggle(option)
        self._offer_options()
        picture.is_stale = True
