"""A folder on the PC that stands for a card: copied onto a FAT volume, and updated from it."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from pillbox_base import files
from pillbox_base.errors import PillboxError
from pillbox_emulator.cores.chip.fat import MAX_DEPTH, MAX_ENTRIES, Volume
from pillbox_emulator.saves import FOLDER, SETTINGS

MAX_BYTES = 256 << 20
_MAX_FOLDERS = 200

# What FAT cannot hold or would alter. This also rules out "..", drives and path separators.
_UNFIT_NAME = re.compile(r'[\x00-\x1f\x7f"*/:<>?\\|\ud800-\udfff]|^ |[ .]$|^$')


class CardFolder:
    """Hidden folders, and names that FAT cannot hold, are neither shown nor touched."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._paths: dict[str, Path] = {}  # by the card's path in lower case, as FAT ignores case
        self._seen: dict[Path, tuple[int, int] | None] = {}

    def copy_onto(self, volume: Volume) -> None:
        try:
            found = list(itertools.islice(self._walk(self._root, ""), MAX_ENTRIES + 1))
            size = sum(file.stat().st_size for _, file in found if file.is_file())
            if len(found) > MAX_ENTRIES or size > MAX_BYTES:
                limits = f"{MAX_ENTRIES:,} files and {MAX_BYTES >> 20} MB"
                raise PillboxError(f"{self._root}: a card's folder may hold at most {limits}")
            folders: dict[str, list[Path]] = {"": []}
            for path, file in found:
                if file.is_dir():
                    folders[path] = []
                else:
                    folders[path.rpartition("/")[0]].append(file)
                    self._seen[file] = _version(file)
            if len(folders) > _MAX_FOLDERS:
                raise PillboxError(f"{self._root}: a card may have at most {_MAX_FOLDERS} folders")
            for path in filter(None, folders):
                volume.make_folder(path)
            for path, members in folders.items():
                volume.fill(path, ((file.name, file.read_bytes()) for file in members))
        except OSError as error:
            raise PillboxError(f"{error.filename}: cannot be read: {error.strerror}") from None

    def make_folder(self, path: str, stamp: int) -> None:
        if folder := self._locate(path, is_folder=True):
            folder.mkdir(parents=True, exist_ok=True)

    def write(self, path: str, data: bytes, stamp: int) -> None:
        """If the PC has changed the file meanwhile, that version is kept beside the console's."""
        if file := self._locate(path, is_folder=False):
            is_shared = path.lower() == f"{FOLDER}/{SETTINGS}"  # by windows with different games
            if _version(file) not in (None, self._seen.get(file)) and not is_shared:
                names = (file.with_name(f"{file.name}.pc-copy-{n}") for n in itertools.count(1))
                file.rename(next(name for name in names if not name.exists()))
            files.write_bytes(file, data)
            self._seen[file] = _version(file)

    def remove(self, path: str) -> None:
        """What the PC has changed or added meanwhile stays."""
        file = self._paths.get(path.lower())
        if file and file.is_dir():
            if not file.is_symlink() and not any(file.iterdir()):
                file.rmdir()
        elif file and _version(file) == self._seen.get(file):
            file.unlink(missing_ok=True)

    def _walk(self, folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
        if prefix.count("/") > MAX_DEPTH:
            raise PillboxError(f"{folder}: a card's folders may be at most {MAX_DEPTH} deep")
        for file in sorted(folder.iterdir()):
            path, is_folder = prefix + file.name, file.is_dir()
            is_twin = path.lower() in self._paths
            if (is_folder or file.is_file()) and _fits(file.name, is_folder) and not is_twin:
                self._paths[path.lower()] = file
                yield path, file
                if is_folder:
                    yield from self._walk(file, f"{path}/")

    def _locate(self, path: str, is_folder: bool) -> Path | None:
        """A ROM can put any bytes in a name, so each part is checked before the PC uses it."""
        if path.lower() not in self._paths:
            above, _, name = path.rpartition("/")
            parent = self._locate(above, is_folder=True) if "/" in path else self._root
            if parent is None or not _fits(name, is_folder):
                return None
            self._paths[path.lower()] = parent / name
        return self._paths[path.lower()]


def _fits(name: str, is_folder: bool) -> bool:
    return not _UNFIT_NAME.search(name) and not (is_folder and name.startswith("."))


def _version(file: Path) -> tuple[int, int] | None:
    return (file.stat().st_size, file.stat().st_mtime_ns) if file.exists() else None
