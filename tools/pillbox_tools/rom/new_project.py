"""Makes a new project from sdk/examples/."""

import json
import os
import secrets
from contextlib import ExitStack
from pathlib import Path

from pillbox_emulator import paths
from pillbox_emulator.errors import PillboxError
from pillbox_tools.rom.config import MAX_TEXT_LENGTH
from pillbox_tools.rom.names import ascii_words

_TEMPLATE = paths.ROOT / "sdk" / "examples" / "starter"
_RENAMED = {"gitignore": ".gitignore"}
_OPTIONAL = (".gitignore", "README.md")  # a fresh repository has its own
_FILES = ("*.py", "*.toml", "*.ini", "*.md", "gitignore", "assets/*", "tests/*.py")


def start_project(folder: Path) -> str:
    """Gives the game's title. If it cannot write every file, it leaves none."""
    title = _title(folder.resolve().name)
    files = {
        name: text
        for name, text in _contents(title).items()
        if not (name in _OPTIONAL and os.path.lexists(folder / name))
    }
    for name in files:
        if os.path.lexists(folder / name):
            raise PillboxError(
                f"{folder / name} exists, so nothing was written. Name a new folder."
            )
    with ExitStack() as undo:
        for name, text in files.items():
            _write_new(folder / name, text, undo)
        undo.pop_all()
    return title


def _title(folder_name: str) -> str:
    readable = "".join(c if c.isprintable() and c not in "_-" else " " for c in folder_name)
    words = (word[0].upper() + word[1:] for word in readable.split())
    return " ".join(words)[:MAX_TEXT_LENGTH].strip() or "My Game"


def _contents(title: str) -> dict[str, str]:
    files = {}
    for file in (file for pattern in _FILES for file in sorted(_TEMPLATE.glob(pattern))):
        name = file.relative_to(_TEMPLATE).as_posix()
        files[_RENAMED.get(name, name)] = file.read_text(encoding="utf-8")
    # Two strangers' games may both be called "game", and must not share a save.
    game_id = f"{ascii_words(title).lower()[:24] or 'game'}-{secrets.token_hex(3)}"
    settings = files["rom.toml"].replace('"my_game"', f'"{game_id}"')
    # What JSON writes for printable text is also a TOML string.
    files["rom.toml"] = settings.replace('"My Game"', json.dumps(title, ensure_ascii=False))
    return files


def _write_new(path: Path, text: str, undo: ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.exists():
            parent.mkdir()
            undo.callback(parent.rmdir)
        elif not parent.is_dir():
            raise PillboxError(f"{parent} is a file, so nothing was written. Name a new folder.")
    with path.open("x", encoding="utf-8", newline="\n") as file:
        undo.callback(path.unlink)
        file.write(text)
