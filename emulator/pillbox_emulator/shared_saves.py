"""The saves in a card's folder, for a console that plays on a copy while others write there."""

import itertools
import os
from pathlib import Path

from pillbox_emulator import saves
from pillbox_emulator.recording.starting_saves import (
    MAX_SAVE_BYTES,
    Saves,
    folder_on,
    write_saves,
)

_Version = tuple[int, int, int]


class SharedSaves:
    """Call `news` before each frame and `put` after it, and the copy is as good as the card."""

    def __init__(self, card: Path, copied: Saves) -> None:
        self.known = dict(copied)  # what the card and the copy both had, when they last agreed
        self._card = card
        self._folder = folder_on(card, saves.FOLDER)
        self._versions: dict[str, _Version] = {}

    def news(self) -> Saves:
        """What others have saved since the last call. The caller must put it in its copy."""
        before, self._versions = self._versions, self._look()
        touched = (name for name, version in self._versions.items() if version != before.get(name))
        found = {name: self._read(name) for name in touched}
        changed = {
            name: data for name, data in found.items() if data and data != self.known.get(name)
        }
        self.known |= changed
        return changed

    def put(self, name: str, data: bytes) -> None:
        """As on a console, a save that was never loaded is not replaced.

        That takes two consoles saving within one frame. The later save then gets a new name.
        """
        if self._read(name) in (b"", data, self.known.get(name)):
            write_saves(self._card, {name: data})
        else:
            content = saves.data_in(name, data)
            names = (f"{name}-copy-{number}" for number in itertools.count(1))
            spare = next(each for each in names if not (self._folder / each).exists())
            write_saves(self._card, {spare: saves.file_of(spare, content) if content else data})
        self.known[name] = data
        self._versions.pop(name, None)

    def remove(self, name: str) -> None:
        if self._read(name) == self.known.pop(name, None):
            (self._folder / name).unlink(missing_ok=True)
        self._versions.pop(name, None)

    def _look(self) -> dict[str, _Version]:
        try:
            found = [
                (entry.name, entry.stat())
                for entry in os.scandir(self._folder)
                if saves.is_save_name(entry.name) and entry.is_file()
            ]
        except (FileNotFoundError, NotADirectoryError):
            return {}
        return {
            name: (status.st_ino, status.st_mtime_ns, status.st_size)
            for name, status in found
            if status.st_size <= MAX_SAVE_BYTES
        }

    def _read(self, name: str) -> bytes:
        try:
            return (self._folder / name).read_bytes()
        except FileNotFoundError:
            return b""
