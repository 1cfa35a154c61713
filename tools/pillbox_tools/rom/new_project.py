"""Makes a new project from sdk/examples/."""

import json
import os
import re
import secrets
from contextlib import ExitStack
from fnmatch import fnmatch
from pathlib import Path

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.source import suggest
from pillbox_tools.rom.names import ascii_words
from pillbox_tools.rom.rom_toml import MAX_TEXT_LENGTH

STARTER = "starter"
_SHARED = ("gitignore", "pytest.ini")  # the starter has them for every example
_RENAMED = {"gitignore": ".gitignore"}
_OPTIONAL = (".gitignore", "README.md")  # a fresh repository has its own
_LITTER = (".*", "*/.*", "*__pycache__/*", "*.rom", "*~")
_FOR_THE_GIF = ("tests/record.py", "tests/scenes.py", "tests/demo.replay", "tests/hardest.replay")


def example_folders() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(paths.EXAMPLES.glob("*/rom.toml"))}


def start_project(folder: Path, example: str = STARTER) -> str:
    """Gives the game's title. If it cannot write every file, it leaves none."""
    title = _title(folder.resolve().name)
    files = {
        name: data
        for name, data in _contents(_find(example), title).items()
        if not (name in _OPTIONAL and os.path.lexists(folder / name))
    }
    for name in files:
        if os.path.lexists(folder / name):
            raise PillboxError(
                f"{folder / name} exists, so nothing was written. Name a new folder."
            )
    with ExitStack() as undo:
        for name, data in files.items():
            _write_new(folder / name, data, undo)
        undo.pop_all()
    return title


def _find(example: str) -> Path:
    folders = example_folders()
    if example.lower() not in folders:
        raise PillboxError(
            f'There is no example "{example}".{suggest(example, folders)}'
            f" The examples are: {', '.join(folders)}."
        )
    return folders[example.lower()]


def _title(folder_name: str) -> str:
    readable = "".join(c if c.isprintable() and c not in "_-" else " " for c in folder_name)
    words = (word[0].upper() + word[1:] for word in readable.split())
    return " ".join(words)[:MAX_TEXT_LENGTH].strip() or "My Game"


def _contents(example: Path, title: str) -> dict[str, bytes]:
    sources = {name: paths.EXAMPLES / STARTER / name for name in _SHARED}
    sources |= {file.relative_to(example).as_posix(): file for file in sorted(example.rglob("*"))}
    files = {
        _RENAMED.get(name, name): file.read_bytes()
        for name, file in sources.items()
        if file.is_file() and not any(fnmatch(name, each) for each in _LITTER + _FOR_THE_GIF)
    }
    files["rom.toml"] = _retitled(files["rom.toml"].decode(), title).encode()
    return files


def _retitled(settings: str, title: str) -> str:
    # Two strangers' games may both be called "game", and must not share a save.
    game_id = f"{ascii_words(title).lower()[:24] or 'game'}-{secrets.token_hex(3)}"
    values = {"title": title, "id": game_id, "author": ""}
    # What JSON writes for printable text is also a TOML string.
    return re.sub(
        r'(?m)^(title|id|author) = ".*"',
        lambda line: f"{line[1]} = {json.dumps(values[line[1]], ensure_ascii=False)}",
        settings,
    )


def _write_new(path: Path, data: bytes, undo: ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.exists():
            parent.mkdir()
            undo.callback(parent.rmdir)
        elif not parent.is_dir():
            raise PillboxError(f"{parent} is a file, so nothing was written. Name a new folder.")
    with path.open("xb") as file:
        undo.callback(path.unlink)
        file.write(data)
