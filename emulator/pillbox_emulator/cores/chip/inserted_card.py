"""Puts a user's folder or image in the slot, and carries the console's changes back to it."""

import bisect
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator.cores.chip.card_folder import MAX_BYTES, CardFolder
from pillbox_emulator.cores.chip.fat import Entry, FatError, Volume
from pillbox_emulator.cores.chip.storage import Beneath, FileStorage, Overlay
from pillbox_emulator.devices.card import BLOCK, MemoryStorage, Storage
from pillbox_emulator.saves import save_of

# A folder becomes a 4 GB card, formatted as such cards are sold.
_BLOCKS = (4 << 30) // BLOCK
_CLUSTER = 32 << 10


class InsertedCard:
    """An image is used in place, unless it must show extra ROMs. Otherwise there is a copy."""

    def __init__(self, path: Path, roms: Sequence[Rom]) -> None:
        self.storage: Storage
        self._copy: _Copy | None = None
        with ExitStack() as cleanup:
            if path.is_file():
                self.storage = image = FileStorage(path)
                cleanup.callback(image.close)
                if roms:
                    self._copy = _copy_of_image(image, path, roms)
            else:
                self._copy = _copy_of_folder(path, roms)
            if self._copy:
                self.storage = self._copy.overlay
            self._cleanup = cleanup.pop_all()

    def sync(self) -> None:
        if self._copy:
            self._copy.write_back()

    def close(self) -> None:
        with self._cleanup:
            self.sync()
        if self._copy and self._copy.unreadable:
            raise PillboxError(
                f"Not copied back from the card: {min(self._copy.unreadable.values())}"
            )


class _Copy:
    """A volume whose changes go back, file by file, to the `home` that it was copied from."""

    def __init__(
        self, volume: Volume, overlay: Overlay, home: CardFolder | Volume, roms: Sequence[Rom]
    ) -> None:
        self.overlay = overlay
        self.unreadable: dict[str, str] = {}  # why, for each file that the console has damaged
        self._volume = volume
        self._home = home
        self._added = {f"roms/{rom.file_name}".lower() for rom in roms}
        if roms:
            volume.make_folder("roms")
        for rom in roms:
            volume.write(f"roms/{rom.file_name}", rom.data)
        self._entries = volume.entries()
        overlay.changed.clear()

    def write_back(self) -> None:
        if not self.overlay.changed:
            return
        self._volume.mount()
        entries = self._volume.entries()
        blocks = sorted(self.overlay.changed)
        changed = {
            path: entry
            for path, entry in entries.items()
            if entry != self._entries.get(path) or _lies_in_any(entry, blocks)
        }
        if sum(entry.size for entry in changed.values()) > MAX_BYTES:
            raise PillboxError(f"{self._volume.name}: the console wrote over {MAX_BYTES >> 20} MB")
        kinds = {path.lower(): entry.is_folder for path, entry in entries.items()}
        gone = [p for p, old in self._entries.items() if kinds.get(p.lower()) != old.is_folder]
        try:
            # What is merely gone goes last, so that a failure midway loses no renamed file.
            replaced = tuple(f"{path}/" for path in gone if path.lower() in kinds)
            self._remove([path for path in gone if f"{path}/".startswith(replaced)])
            # A save's small file may refer to its large one, which therefore goes first.
            for path in sorted(changed, key=lambda path: save_of(path) == path):
                self._write(path, changed[path])
            self.unreadable = {p: why for p, why in self.unreadable.items() if p in entries}
            if not self.unreadable:
                self._remove([path for path in gone if not f"{path}/".startswith(replaced)])
        except OSError as error:
            place = error.filename or self._volume.name
            raise PillboxError(f"{place}: cannot be written: {error.strerror}") from None
        self._entries = entries
        self.overlay.changed.clear()

    def _write(self, path: str, entry: Entry) -> None:
        try:
            data = None if entry.is_folder else self._volume.read(path)
        except FatError as error:  # it must not hold up the other files
            self.unreadable[path] = str(error)
            return
        self.unreadable.pop(path, None)
        for folder in reversed(PurePosixPath(path).parents[:-1]):  # roms/ may not be at home
            self._home.make_folder(str(folder), entry.stamp)
        if data is None:
            self._home.make_folder(path, entry.stamp)
        else:
            self._home.write(path, data, entry.stamp)
            self._added.discard(path.lower())

    def _remove(self, paths: list[str]) -> None:
        for path in reversed(paths):
            if path.lower() not in self._added:
                self._home.remove(path)


def _lies_in_any(entry: Entry, blocks: list[int]) -> bool:
    """Times cannot tell what was written: a save changes its block and leaves the directory."""
    return any(
        bisect.bisect_left(blocks, first) < bisect.bisect_left(blocks, end)
        for first, end in entry.runs
    )


def _copy_of_folder(path: Path, roms: Sequence[Rom]) -> _Copy:
    if not path.is_dir():
        raise PillboxError(f"{path}: there is no such folder or card image")
    overlay = Overlay(MemoryStorage(_BLOCKS))
    volume = Volume(overlay, str(path))
    volume.format(_CLUSTER)
    folder = CardFolder(path)
    folder.copy_onto(volume)
    return _Copy(volume, overlay, folder, roms)


def _copy_of_image(image: FileStorage, path: Path, roms: Sequence[Rom]) -> _Copy:
    overlay = Overlay(image)
    volume, home = Volume(overlay, str(path)), Volume(Beneath(overlay, image), str(path))
    volume.mount()
    home.mount()
    return _Copy(volume, overlay, home, roms)
