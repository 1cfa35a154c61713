"""A folder of the PC's, with read-only files laid over it, that answers to FAT's names."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pillbox_emulator.cores.host.mounts import as_raw
from pillbox_emulator.cores.host.oserror import Errno, os_error

_ILLEGAL = re.compile(r'["*:<>?|\x00-\x1f\x7f]')
_LONGEST_NAME = 255


class Place(NamedTuple):
    """Where a path leads. If `laid` is not None, it hides whatever is at `file`."""

    file: Path
    laid: "bytes | Overlay | None"

    def is_folder(self) -> bool:
        return self.file.is_dir() if self.laid is None else isinstance(self.laid, dict)

    def exists(self) -> bool:
        return self.laid is not None or self.file.exists()

    def size(self) -> int:
        if self.is_folder():
            return 0
        return self.file.stat().st_size if self.laid is None else len(self.laid)


Overlay = dict[str, "bytes | Overlay"]


def fat_name(name: str) -> bytes:
    return name.encode("cp437", errors="replace").replace(b"?", b"_")


class Folder:
    def __init__(self, root: Path, overlay: Mapping[str, bytes]) -> None:
        self.root = root
        self._overlay: Overlay = {}
        for path, data in overlay.items():
            *parents, name = path.split("/")
            level = self._overlay
            for parent in parents:
                inner = level.setdefault(parent, {})
                assert isinstance(inner, dict)
                level = inner
            level[name] = data

    def find(self, path: str | bytes) -> Place:
        """The last name need not exist. No path leads above the root."""
        trail = [Place(self.root, self._overlay)]
        for part in re.split(r"[/\\]", as_raw(path).decode("cp437")):
            name = part.rstrip(". ")
            if part == ".." and len(trail) > 1:
                trail.pop()
            elif name:
                if _ILLEGAL.search(name) or len(name) > _LONGEST_NAME:
                    raise os_error(Errno.EINVAL)
                trail.append(self._child(trail[-1], name))
        return trail[-1]

    def children(self, place: Place) -> dict[bytes, Place]:
        return {
            fat_name(laid_name): self._place(place, name, laid_name)
            for name, laid_name in self._names(place).values()
        }

    def _child(self, place: Place, name: str) -> Place:
        return self._place(place, *self._names(place).get(_key(name), (name, name)))

    @staticmethod
    def _place(parent: Place, name: str, laid_name: str) -> Place:
        laid = parent.laid.get(laid_name) if isinstance(parent.laid, dict) else None
        return Place(parent.file / name, laid)

    @staticmethod
    def _names(place: Place) -> dict[str, tuple[str, str]]:
        """For each name, as FAT compares it: its spelling in the folder, and in the overlay."""
        if not place.is_folder():
            raise os_error(Errno.ENOENT)
        real = sorted(os.listdir(place.file)) if place.file.is_dir() else []
        names = {_key(name): (name, name) for name in real}
        for name in place.laid if isinstance(place.laid, dict) else ():
            names[_key(name)] = (names.get(_key(name), (name,))[0], name)
        return names


def _key(name: str) -> str:
    return name.upper() if name.isascii() else fat_name(name).decode("cp437").upper()
