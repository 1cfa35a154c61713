"""What a Thumby game's folder holds."""

import os
import re
from pathlib import Path

from pillbox_tools.rom.convert.source import FileError, read_bytes

MAX_FILES = 1000
MAX_BYTES = 16 * 2**20

_DESCRIPTION = "arcade_description.txt"
_FOR_THE_WEBSITE = (".webm", ".mp4", ".gif", ".png", ".jpg", _DESCRIPTION)
_LONGEST_PATH = 200
_AUTHOR = re.compile(r"^[ \t]*(?:author|authors|by)[ \t]*:[ \t]*([ -~]+)", re.I | re.M)


def is_game(path: Path) -> bool:
    """A collection may have a description too."""
    return _looks_like_game(path) and (_script(path).is_file() or not _games_below(path))


def games_in(path: Path) -> list[Path]:
    """Those of a collection. Empty if this is no collection."""
    if not path.is_dir() or (path / "rom.toml").exists() or (path / "main.py").exists():
        return []
    return [] if is_game(path) else _games_below(path)


def name_of(folder: Path) -> str:
    return Path(os.path.abspath(folder)).name


def title_of(folder: Path) -> str:
    """Its name, parted into words so that the launcher can wrap it."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_", " ", name_of(folder)).split()
    return " ".join(words)[:64] or "Thumby game"


def author_of(folder: Path) -> str:
    description = folder / _DESCRIPTION
    text = read_bytes(description).decode(errors="replace") if description.is_file() else ""
    found = _AUTHOR.search(text)
    return found[1].strip()[:64] if found else ""


def files_of(folder: Path) -> dict[str, bytes]:
    """By path below the folder. Links are left out, as they could lead to anything on this PC."""
    files: dict[str, bytes] = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            if path.is_symlink() or path.name.lower().endswith(_FOR_THE_WEBSITE):
                continue
            name = path.relative_to(folder).as_posix()
            if not f"{name_of(folder)}/{name}".isprintable() or len(name.encode()) > _LONGEST_PATH:
                raise FileError(path, "this name is too long, or cannot be spelled. Rename it.")
            files[name] = read_bytes(path, MAX_BYTES)
            if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_BYTES:
                limits = f"{MAX_FILES:,} files or {MAX_BYTES // 2**20} MB"
                raise FileError(folder, f"a Thumby game cannot have over {limits}")
    return dict(sorted(files.items()))


def script_of(folder: Path, modules: dict[str, str]) -> str:
    """The module that starts the game: the one of its name, or the only one that none imports."""
    name = name_of(folder)
    if "." in name:
        raise FileError(folder, "a Thumby game's name cannot have a dot. Rename the folder.")
    if f"{name}.py" in modules:
        return name
    text = "\n".join(modules.values())
    stems = [file.removesuffix(".py") for file in modules if "/" not in file]
    scripts = [s for s in stems if not re.search(rf"\b(import|from) +{re.escape(s)}\b", text)]
    if len(scripts) != 1:
        raise FileError(folder, f"it has no {name}.py to start the game with")
    return scripts[0]


def _games_below(path: Path) -> list[Path]:
    try:
        folders = sorted(path.iterdir(), key=lambda folder: folder.name.lower())
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error
    return [folder for folder in folders if _looks_like_game(folder)]


def _looks_like_game(path: Path) -> bool:
    """It has the website's description, or a script of its own name that speaks of Thumby."""
    if not os.path.isdir(path) or os.path.exists(path / "rom.toml"):
        return False
    if os.path.isfile(path / _DESCRIPTION):
        return True
    return os.path.isfile(_script(path)) and b"thumby" in read_bytes(_script(path)).lower()


def _script(folder: Path) -> Path:
    return folder / f"{name_of(folder)}.py"
