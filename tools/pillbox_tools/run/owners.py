"""Keeps a copied project from the save of its original, whose id it still has.

A save's owner is a bundled game, or else the first folder or ROM file to play with it on that
card, for as long as that is still there with the same id.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_base.files import write_bytes
from pillbox_tools.claims import note_file
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.rom.names import save_name
from pillbox_tools.rom.rom_toml import Config


class Game(NamedTuple):
    place: Path  # a project's folder, or a ROM file
    title: str
    save: str


def check_owner(card: Path, game: Game) -> None:
    """Raises if the save is another game's. A ROM file with the same title is the same game."""
    note = note_file(card, game.save, ".owner")
    owner = _bundled_owner(game) or _noted_owner(note, game)
    if owner and owner.place != game.place:
        if owner.title != game.title or (owner.place.is_dir() and game.place.is_dir()):
            raise PillboxError(
                f"{game.place} has the id and author of {owner.title!r}, in {owner.place}, and "
                "would overwrite its save. Give the copy its own id in rom.toml. If it is the same "
                "game, remove the other, or play this one on another card with --card."
            )
        if not game.place.is_dir():
            return
    with suppress(OSError, PillboxError):  # a full disk must not stop the game
        write_bytes(note, json.dumps([str(game.place), game.title]).encode())


def _bundled_owner(game: Game) -> Game | None:
    for file in paths.GAMES.glob("*/rom.toml"):
        with suppress(PillboxError):  # a slip in one game's file must not stop the others
            if (bundled := _game_at(file.parent.resolve())).save == game.save:
                return bundled
    return None


def _noted_owner(note: Path, game: Game) -> Game | None:
    try:
        place, title = json.loads(note.read_bytes())
    except (OSError, ValueError):
        return None
    place = Path(place)
    if place == game.place or not (place.is_file() or (place / "rom.toml").is_file()):
        return None
    try:
        owner = _game_at(place)
    except PillboxError:  # a slip in its rom.toml must not cost it the save
        return Game(place, title, game.save)
    return owner if owner.save == game.save else None


def _game_at(place: Path) -> Game:
    if place.is_dir():
        config = Config(place / "rom.toml")
        return Game(place, config.title, save_name(config.author, config.id))
    manifest = read_manifest(load_game(place).data)
    return Game(place, manifest["title"], manifest["save"])
