"""A card that is mounted on the PC, or the emulator's card folder."""

import hashlib
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_base.files import replace
from pillbox_tools.flash.volume import Entry, Space, Volume

_LARGEST_CLUSTER = 32 * 1024


class FolderVolume(Volume):
    def __init__(self, root: Path) -> None:
        # Making it would hide a card that is not mounted.
        if not root.is_dir():
            raise PillboxError(f"{root}: there is no such folder. Is the card mounted?")
        if root.resolve().name.lower() in ("roms", "saves") and not os.path.ismount(root):
            raise PillboxError(f"{root}: name the card itself, which is {root.resolve().parent}")
        self.root = root

    def entries(self, folder: str) -> dict[str, Entry]:
        path = self._path(folder)
        files = sorted(filter(Path.exists, path.iterdir())) if path.is_dir() else []
        return {f.name.lower(): Entry(f.name, f.stat().st_size, f.is_dir()) for f in files}

    def space(self) -> Space:
        cluster = _LARGEST_CLUSTER if sys.platform == "win32" else os.statvfs(self.root).f_frsize
        return Space(shutil.disk_usage(self.root).free, cluster)

    def make_folder(self, folder: str) -> None:
        self._path(folder).mkdir(exist_ok=True)

    def read(self, path: str, length: int) -> bytes:
        with self._path(path).open("rb") as file:
            return file.read(length)

    def write(self, path: str, data: bytes, label: str = "", at: int | None = None) -> None:
        with self._path(path).open("wb" if at is None else "r+b") as file:
            file.seek(at or 0)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # people pull a card as soon as the command has ended

    def rearrange(self, steps: Sequence[tuple[str, str | None]]) -> None:
        for old, new in steps:
            file = self._path(old)
            if new:
                replace(file, self._path(new))
            else:
                file.unlink()
            if sys.platform != "win32":  # which cannot open a folder, and writes cards through
                folder = os.open(file.parent, os.O_RDONLY)
                try:
                    os.fsync(folder)
                finally:
                    os.close(folder)

    def sha256(self, path: str, size: int) -> bytes:
        with self._path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    def _path(self, path: str) -> Path:
        place = self.root
        for name in filter(None, path.split("/")):
            if place.is_dir() and not (place / name).exists():
                name = next((n for n in os.listdir(place) if n.lower() == name.lower()), name)
            place /= name
        return place
