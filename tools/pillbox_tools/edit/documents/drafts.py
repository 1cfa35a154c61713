"""The files that have been opened: what each holds on the disk, and what it holds now."""

import os
import shutil
from collections.abc import Callable, Hashable
from pathlib import Path

from pillbox_emulator.errors import PillboxError
from pillbox_emulator.files import replacing
from pillbox_tools.edit.documents.history import Changes, History, Step
from pillbox_tools.rom.convert.source import FileError, read_bytes

Stamp = tuple[int, int, int, int] | None


def stamp_of(path: Path) -> Stamp:
    """Differs after the file is written. None if it is missing."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


def write_safely(path: Path, content: bytes) -> None:
    """After a crash or a power cut the file is the old one or the new one."""
    if path.exists() and not os.access(path, os.W_OK):
        raise FileError(path, "cannot be written: it is read-only")
    try:
        with replacing(path) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, file.name)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}") from None


class Drafts:
    def __init__(self) -> None:
        self.contents: Changes = {}
        self.saved: dict[Path, bytes | None] = {}  # as last read or written; None once deleted
        self.conflicts: set[Path] = set()  # changed both here and by another program
        self.history = History()
        self.version = 0  # rises with every change
        self._stamps: dict[Path, Stamp] = {}

    def read(self, path: Path) -> bytes:
        if path not in self.contents:
            self._stamps[path] = stamp_of(path)
            self.contents[path] = self.saved[path] = read_bytes(path)
        return self.contents[path]

    def is_unsaved(self, path: Path) -> bool:
        return self.contents.get(path) != self.saved.get(path)

    @property
    def unsaved(self) -> list[Path]:
        return sorted(filter(self.is_unsaved, self.contents))

    def change(self, changes: Changes, subject: Hashable = None, gesture: Hashable = None) -> None:
        """The step counts among those of every file named, even of one that stays the same."""
        before = {path: self.read(path) for path in changes}
        if before != changes:
            self.history.add(Step(before, dict(changes), subject), gesture)
            self._set(changes)

    def undo(self, path: Path) -> Step | None:
        if step := self.history.undo(path):
            self._set(step.before)
        return step

    def redo(self, path: Path) -> Step | None:
        if step := self.history.redo(path):
            self._set(step.after)
        return step

    def save(self) -> bool:
        """Writes nothing, and gives False, while there is a conflict to settle."""
        self.look_at_disk(thoroughly=True)
        if self.conflicts:
            return False
        failures = []
        for path in self.unsaved:
            try:
                self._write(path, self.contents[path])
            except PillboxError as error:  # which must not keep the other files from being saved
                failures.append(error)
        if failures:
            raise failures[0]
        return True

    def amend(self, path: Path, change: Callable[[bytes], bytes]) -> None:
        """Makes a change on the disk at once, and leaves the unsaved ones unsaved."""
        self.read(path)
        self.look_at_disk(thoroughly=True)
        saved = self.saved.get(path)
        if saved is None or path in self.conflicts:
            raise FileError(path, "another program has changed it")
        content = change(self.contents[path])
        self._write(path, change(saved))
        self.history.rewrite(path, change)
        self._set({path: content})

    def restore(self, path: Path, saved: bytes | None, content: bytes) -> None:
        """Brings back changes that were made to `saved`, which the disk may no longer hold."""
        if path.is_file():
            self.change({path: content})
        self._set({path: content})
        self.saved[path] = saved
        self._look_at(path)

    def look_at_disk(self, thoroughly: bool = False) -> list[Path]:
        """Reloads what others have changed, and gives those files, or else notes a conflict.

        Some file systems keep time too coarsely for stamps, so what may be overwritten is read.
        """
        return [
            path
            for path in list(self.contents)
            if (stamp_of(path) != self._stamps.get(path) or (thoroughly and self.is_unsaved(path)))
            and self._look_at(path)
        ]

    def keep_mine(self, path: Path) -> None:
        """The other version goes into the history, where undo finds it."""
        mine = self.contents[path]
        self.take_theirs(path)
        if self.saved[path] is None:
            self._set({path: mine})
        else:
            self.change({path: mine})

    def take_theirs(self, path: Path) -> None:
        self.conflicts.discard(path)
        self._stamps[path] = stamp_of(path)
        self.saved[path] = theirs = read_bytes(path) if path.is_file() else None
        if theirs is None:
            del self.contents[path]
            self.version += 1
        else:
            self.change({path: theirs})

    def _look_at(self, path: Path) -> bool:
        self._stamps[path] = stamp_of(path)
        on_disk = read_bytes(path) if path.is_file() else None
        if on_disk == self.saved[path]:
            self.conflicts.discard(path)
        elif self.is_unsaved(path) and on_disk != self.contents[path]:
            self.conflicts.add(path)
        else:
            self.take_theirs(path)
            return True
        return False

    def _write(self, path: Path, content: bytes) -> None:
        write_safely(path, content)
        self.saved[path], self._stamps[path] = content, None  # the next look reads it back
        self.version += 1

    def _set(self, changes: Changes) -> None:
        self.contents.update(changes)
        self.version += 1
