"""Finds a project's files, and leaves out what editors and systems drop among them."""

import fnmatch
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from pillbox_tools.rom.convert.source import FileError

MAX_FILES = 4096
MAX_DEPTH = 8

Skips = Callable[[Path], bool]  # whether to pass over a file, or a folder and all in it

_LITTER = (
    ".*",
    "*~",
    "~$*",
    "#*#",
    "__macosx",
    "__pycache__",
    "$recycle.bin",
    "icon\r",
    "desktop.ini",
    "thumbs.db",
    "ehthumbs.db",
    "*:zone.identifier",
    *("*.bak", "*.orig", "*.rej", "*.swp", "*.swo", "*.tmp", "*.pyc", "*.lnk"),
    # Editors' own documents, from which the assets are exported.
    *("*.ase", "*.aseprite", "*.kra", "*.psd", "*.xcf", "*.tiled-project", "*.tiled-session"),
)
_is_litter = re.compile("|".join(map(fnmatch.translate, _LITTER)), re.IGNORECASE).match


def entries(folder: Path) -> list[Path]:
    """What a folder holds but for litter, in the same order on every system."""
    try:
        found = [path for path in folder.iterdir() if not _is_litter(path.name)]
    except OSError as error:
        raise FileError(folder, f"cannot be read: {error.strerror}") from error
    return sorted(found, key=lambda path: path.name)


def check_link(path: Path, project: Path) -> None:
    """A ROM is made to be shared, so a link must not pull in a file from elsewhere."""
    if not path.is_symlink():
        return
    if not path.exists():
        raise FileError(path, "this link leads nowhere, or round in a loop")
    if not path.resolve().is_relative_to(project.resolve()):
        raise FileError(path, "this link leads out of the project. Copy what it points to instead.")


def files_below(folder: Path, project: Path, skips: Skips = lambda path: False) -> list[Path]:
    files: list[Path] = []
    for count, path in enumerate(_walk(folder, project, skips, ())):
        if count == MAX_FILES:
            raise FileError(folder, f"it holds more than {MAX_FILES} files and folders")
        if not path.is_dir():
            files.append(path)
    return files


def folders_below(folder: Path, project: Path, skips: Skips) -> list[Path]:
    return [path for path in _walk(folder, project, skips, ()) if path.is_dir()]


def _walk(path: Path, project: Path, skips: Skips, above: tuple[Path, ...]) -> Iterator[Path]:
    if skips(path):
        return
    check_link(path, project)
    yield path
    if not path.is_dir() or (path / "pyvenv.cfg").exists():
        return
    real = path.resolve()
    if any(folder.is_relative_to(real) for folder in above):
        raise FileError(path, "this link leads back to a folder above it, in a loop")
    if len(above) > MAX_DEPTH:
        raise FileError(path, f"folders are nested more than {MAX_DEPTH} deep")
    for entry in entries(path):
        yield from _walk(entry, project, skips, (*above, real))
