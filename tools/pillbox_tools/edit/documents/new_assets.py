"""Makes new assets. They are written at once, so that the game's code can name them."""

import os
import re
from pathlib import Path

import numpy as np

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents import art_text, png_file
from pillbox_tools.edit.documents.drafts import write_safely
from pillbox_tools.edit.documents.effect_recipes import PRESETS
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.map_tables import MEANINGS
from pillbox_tools.edit.documents.rom_toml import with_settings
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.rom.convert import TEXT_MAP, convert
from pillbox_tools.rom.convert.art import CLEAR
from pillbox_tools.rom.convert.grid import check_size
from pillbox_tools.rom.convert.source import FileError, Source
from pillbox_tools.rom.convert.sprites import COVER_SIZE
from pillbox_tools.rom.project_assets import settings_of
from pillbox_tools.rom.rom_toml import asset_name

LARGEST_NEW_SPRITE = 512

_NAME = re.compile(r"\w[\w-]{0,29}(/\w[\w-]{0,29}){0,2}")
_FIRST_TILES = b"""\
; Each frame is a tile.
########  ########  ........
#oooo#oo  #oooooo#  ........
#oooo#oo  ########  ........
########  .#....#.  ........
oo#ooooo  ........  ..#.....
oo#ooooo  ........  #.#...#.
########  ........  #.#.#.#.
#oooo#oo  ........  .##.#.#.
"""


def new_sprite(workspace: Workspace, name: str, width: int, height: int) -> Entry:
    """Text art, unless the name ends in .png."""
    name, extension = split_name(name, ".art", ".png")
    if max(width, height) > (most := COVER_SIZE if name == "cover" else LARGEST_NEW_SPRITE):
        raise PillboxError(f"It can be at most {most} pixels each way.")
    blank = np.full((1, height, width), CLEAR, np.uint8)
    content = png_file.png_of(blank[0]) if extension == ".png" else art_text.new_art(blank)
    return _add(workspace, free_path(workspace, "sprite", name, extension), content)


def new_tune(workspace: Workspace, name: str) -> Entry:
    path = free_path(workspace, "tune", *split_name(name, ".tune"))
    return _add(workspace, path, b"t120\nr/1 | r | r | r\n")


def new_effect(workspace: Workspace, name: str) -> Entry:
    path = free_path(workspace, "tune", *split_name(name, ".tune"))
    recipe = next((each for key, each in PRESETS.items() if key in path.stem), PRESETS["jump"])
    return _add(workspace, path, f"{recipe.comment}\n{recipe.notation}\n".encode())


def new_map(workspace: Workspace, name: str, columns: int, rows: int, tiles: str) -> Entry:
    """`tiles` names a sprite. If there is none of that name, it is made, with a few tiles."""
    path = free_path(workspace, "map", *split_name(name, ".map"))
    check_size(Source(path), columns, rows)
    content = f"{'.' * columns}\n".encode() * rows
    tile_path, meanings = _tile_set(workspace, tiles)
    tile_name = Path(os.path.relpath(tile_path, path.parent)).as_posix()
    table = path.relative_to(workspace.folder).as_posix()
    if not any(each.name == table.removesuffix(".map") for each in workspace.entries):
        table = table.removesuffix(".map")
    _check_tiles(workspace, tile_path)
    shared = workspace.settings_of(path)
    has_tiles = shared.get("tiles") == tile_name and "legend" in shared
    grid = (
        {"grid": [columns, rows]} if shared.get("grid", [columns, rows]) != [columns, rows] else {}
    )
    others = [each.path for each in workspace.entries if workspace.tile_file(each) == tile_path]

    def with_map(toml: bytes) -> bytes:
        """Its tiles mean what they do in another map, in each version that undo can bring back."""
        values = meanings
        if others:
            theirs = settings_of(others[0], workspace.folder, workspace.config_from(toml))
            values = {key: theirs[key] for key in MEANINGS if key in theirs} or meanings
        values = {} if has_tiles else {"tiles": tile_name, **values}
        return with_settings(toml, table, values | grid)

    write_safely(path, content)
    try:
        if grid or not has_tiles:
            workspace.drafts.amend(workspace.toml, with_map)
    except PillboxError:
        path.unlink()
        raise
    for read in (workspace.toml, tile_path):
        workspace.drafts.history.add_reader(read, path)
    return _listed(workspace, path)


def _tile_set(workspace: Workspace, name: str) -> tuple[Path, dict[str, object]]:
    """Its file, and what its tiles mean unless another map uses it."""
    workspace.config()
    name, _ = split_name(name, ".art", ".png")
    sprites = (each for each in workspace.entries if each.kind == "sprite")
    found = next((each for each in sprites if each.name == name), None)
    if found is None:
        made = _add(workspace, free_path(workspace, "sprite", name, ".art"), _FIRST_TILES)
        return made.path, {"legend": "#=,", "solid": "#", "one_way": "="}
    if sum(each.path == found.path for each in workspace.entries) > 1:
        raise PillboxError(f"Tiles need a file of their own, and {found.path.name} has others.")
    return found.path, {"legend": "#"}


def _check_tiles(workspace: Workspace, path: Path) -> None:
    """By having the builder make a map of one cell from them."""
    trial, settings = path.with_suffix(".map"), {"tiles": path.name, "legend": "#"}
    source = Source(trial, drafts={trial: b"#"})
    source.settings_of = lambda each: settings if each == trial else workspace.settings_of(each)
    try:
        convert(source, TEXT_MAP.function)
    except FileError as error:
        raise FileError(path, error.reason) from None


def split_name(typed: str, *extensions: str) -> tuple[str, str]:
    name = asset_name(typed.strip()).replace(" ", "_")
    extension = next((each for each in extensions if name.endswith(each)), extensions[0])
    if not _NAME.fullmatch(name := name.removesuffix(extension)):
        raise PillboxError("A name is up to 30 letters, digits, _ and -. Use / for a folder.")
    return name, extension


def free_path(workspace: Workspace, kind: str, name: str, extension: str) -> Path:
    check_name_is_free(workspace, kind, name)
    path = workspace.folder / (name + extension)
    if os.path.lexists(path):
        raise PillboxError(f"There is already a file {path}.")
    return path


def check_name_is_free(workspace: Workspace, kind: str, name: str) -> None:
    workspace.check_disk()
    if name.casefold() in {each.name.casefold() for each in workspace.entries if each.kind == kind}:
        raise PillboxError(f'There is already a {kind} "{name}".')


def _add(workspace: Workspace, path: Path, content: bytes) -> Entry:
    write_safely(path, content)
    return _listed(workspace, path)


def _listed(workspace: Workspace, path: Path) -> Entry:
    workspace.check_disk()
    for entry in workspace.entries:
        if entry.path.exists() and entry.path.samefile(path):
            return entry
    raise PillboxError(workspace.problem or f"{path} was made, but the builder leaves it out.")
