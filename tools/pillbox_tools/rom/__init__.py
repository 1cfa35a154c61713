"""Builds ROMs from project folders, and reads finished ones."""

from pathlib import Path

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_tools.rom import thumby
from pillbox_tools.rom.archive import MAX_ROM_BYTES, read_manifest
from pillbox_tools.rom.convert.source import FileError, read_bytes, suggest
from pillbox_tools.rom.names import card_file_name
from pillbox_tools.rom.project import build_project

__all__ = ["bundled_games", "load_game", "read_manifest"]


def load_game(game: str | Path, must_fit: bool = True) -> Rom:
    """The ROM for a project folder, a Thumby game's folder, a `.rom` file, or a bundled name."""
    path = Path(game)
    bundled = _bundled_folders()
    if str(game) in bundled and not (path.is_file() or (path / "rom.toml").exists()):
        return build_project(bundled[str(game)])
    if thumby.is_game(path):
        return thumby.build_game(path)
    if path.is_dir():
        if thumby.games_in(path):
            raise FileError(path, "this is a collection of Thumby games. Name one of its folders.")
        return build_project(path, must_fit)
    if not path.exists():
        advice = suggest(path.name, bundled) or f" The bundled games are: {', '.join(bundled)}."
        raise PillboxError(f"{game}: no such folder, ROM file or bundled game.{advice}")
    if path.suffix.lower() in (".py", ".toml"):
        raise FileError(path, "a game is a folder with rom.toml and main.py. Name the folder.")
    data = read_bytes(path, MAX_ROM_BYTES)
    read_manifest(data, path)
    return Rom(card_file_name(path.stem), data)


def bundled_games() -> list[Rom]:
    return [build_project(folder) for folder in _bundled_folders().values()]


def _bundled_folders() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(paths.GAMES.glob("*/rom.toml"))}
