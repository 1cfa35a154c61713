"""The files that have been opened: what each holds on the disk, and what it holds now."""

import os
import shutil
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pillbox_base.errors import PillboxError
from pillbox_base.files import replacing
from pillbox_tools.edit.documents.history import Changes, History, Step
from pillbox_tools.edit.documents.rom_toml import is_toml
from pillbox_tools.edit.documents.toml_merge import Merge, merge
from pillbox_tools.rom.convert.source import FileError, read_bytes

Stamp = tuple[int, int, int, int] | None

_FROM_DISK = object()  # the subject of a step that another program made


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


class Snapshot(NamedTuple):
    files: dict[Path, tuple[bytes | None, bytes]]  # as each was saved, and as it had become
    restore_history: Callable[[], None]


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

    def change(
        self,
        changes: Changes,
        subject: Hashable = None,
        gesture: Hashable = None,
        readers: Collection[Path] = (),
    ) -> None:
        """The step counts among those of every file named, even of one that stays the same."""
        before = {path: self.read(path) for path in changes}
        if before != changes:
            self.history.add(Step(before, dict(changes), subject, frozenset(readers)), gesture)
            self._set(changes)

    def undo(self, path: Path) -> Step | None:
        if step := self.history.undo(path):
            self._set(step.before)
        return step

    def redo(self, path: Path) -> Step | None:
        if step := self.history.redo(path):
            self._set(step.after)
        return step

    def save(self, together: Collection[Path] = ()) -> bool:
        """Writes nothing, and gives False, while there is a conflict to settle.

        Of the files in `together`, all are saved or none.
        """
        self.check_disk(thoroughly=True)
        if self.conflicts:
            return False
        failures, before = {}, dict(self.saved)
        for path in self.unsaved:
            try:
                self._write(path, self.contents[path])
            except PillboxError as error:  # which must not keep the other files from being saved
                failures[path] = error
        if not failures.keys().isdisjoint(together):
            for path in together:
                if (old := before[path]) is not None and old != self.saved[path]:
                    self._write(path, old)
        if failures:
            raise next(iter(failures.values()))
        return True

    def amend(self, path: Path, change: Callable[[bytes], bytes]) -> None:
        """Makes a change on the disk at once, and leaves the unsaved ones unsaved."""
        self.read(path)
        self.check_disk(thoroughly=True)
        saved = self.saved.get(path)
        if saved is None or path in self.conflicts:
            raise FileError(path, "another program has changed it")
        content = change(self.contents[path])
        if (changed := change(saved)) != saved:
            self._write(path, changed)

        def where_possible(version: bytes) -> bytes:
            try:
                return change(version)
            except PillboxError:  # another program had left it broken for a while
                return version

        self.history.rewrite(path, where_possible)
        self._set({path: content})

    def moved(self, old: Path, new: Path | None) -> None:
        """Follows a file that has been renamed on the disk, or with None one that has gone."""
        if old in self.contents:
            content, saved = self.contents.pop(old), self.saved.pop(old)
            if new:
                self.contents[new], self.saved[new] = content, saved
        self.history.moved(old, new)
        self.version += 1

    def snapshot(self, *paths: Path) -> Snapshot:
        contents = {path: self.read(path) for path in paths}
        files = {path: (self.saved[path], content) for path, content in contents.items()}
        return Snapshot(files, self.history.snapshot())

    def roll_back(self, snapshot: Snapshot, amended: Path) -> None:
        """Only the file that was amended is written."""
        if (saved := snapshot.files[amended][0]) is not None and saved != self.saved[amended]:
            self._write(amended, saved)
        for path, (_, content) in snapshot.files.items():
            self._reread(path)
            self._set({path: content})
        snapshot.restore_history()

    def restore(self, files: Mapping[Path, tuple[bytes | None, bytes]]) -> None:
        """Each file has what was saved, which the disk may no longer hold, and what it became.

        It is one step, since the changes may rely on each other.
        """
        self.change({path: content for path, (_, content) in files.items() if path.is_file()})
        for path, (saved, content) in files.items():
            self._set({path: content})
            self.saved[path] = saved
            self._check(path)

    def check_disk(self, thoroughly: bool = False) -> list[Path]:
        """Reloads what others have changed, and gives those files, or else notes a conflict.

        Some file systems keep time too coarsely for stamps, so what may be overwritten is read.
        """
        return [
            path
            for path in list(self.contents)
            if (stamp_of(path) != self._stamps.get(path) or (thoroughly and self.is_unsaved(path)))
            and self._check(path)
        ]

    def keep_mine(self, path: Path) -> None:
        """The other version goes into the history, where undo finds it."""
        merged = self.merged(path)
        mine = merged.mine if merged else self.contents[path]
        self.take_theirs(path)
        if self.saved[path] is None:
            self._set({path: mine})
        else:
            self.change({path: mine})

    def take_theirs(self, path: Path) -> None:
        base, merged = self.saved[path], self.merged(path)
        theirs = self._reread(path)
        if theirs is None:
            del self.contents[path]
            self.version += 1
        elif merged:
            self._rebase(path, base, theirs)
            self._set({path: merged.mine})
            self.change({path: merged.theirs})
        else:
            self.change({path: theirs})

    def revert(self, paths: Collection[Path]) -> None:
        """Takes these files as the disk has them, in one step."""
        on_disk = {path: self._reread(path) for path in paths}
        self.change({path: content for path, content in on_disk.items() if content is not None})
        for path in paths:
            if on_disk[path] is None:
                self.take_theirs(path)

    def merged(self, path: Path) -> Merge | None:
        """Nothing, for a file that cannot be joined with the disk's key by key."""
        if path.suffix == ".toml" and (base := self.saved[path]) is not None:
            with suppress(PillboxError):
                return merge(base, self.contents[path], read_bytes(path))
        return None

    def _reread(self, path: Path) -> bytes | None:
        self.conflicts.discard(path)
        self._stamps[path] = stamp_of(path)
        self.saved[path] = read_bytes(path) if path.is_file() else None
        return self.saved[path]

    def _join(self, path: Path) -> bool:
        """Takes up their changes to rom.toml, unless one is to a key that is unsaved here."""
        merged = self.merged(path)
        if merged is None or merged.clashes:
            return False
        base = self.saved[path]
        if base and not is_toml(base) and (step := self.history.drop(path, _FROM_DISK)):
            base = self.contents[path] = step.before[path]  # they had saved it half typed
        theirs = self._reread(path)
        if not self._rebase(path, base, theirs):
            self.change({path: merged.mine}, _FROM_DISK)
        self._set({path: merged.mine})
        return True

    def _rebase(self, path: Path, base: bytes | None, theirs: bytes | None) -> bool:
        """Puts their changes into the history, so that undoing ours leaves them alone."""
        if base is None or theirs is None:
            return False
        try:
            self.history.rewrite(path, lambda version: merge(base, version, theirs).mine)
        except PillboxError:
            return False
        return True

    def _check(self, path: Path) -> bool:
        self._stamps[path] = stamp_of(path)
        on_disk = read_bytes(path) if path.is_file() else None
        if on_disk == self.saved[path]:
            self.conflicts.discard(path)
        elif self._join(path):
            return True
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
