"""When frames change their numbers, the maps that have them as tiles follow."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.map_document import TextMapDocument
from pillbox_tools.edit.documents.sprite_document import SpriteDocument
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.rom.convert import TEXT_MAP, converter_for
from pillbox_tools.rom.project_assets import settings_of

Order = Sequence[int | None]  # for each frame, the number that it had. None for a new one


class Renumbering(NamedTuple):
    changes: Changes
    maps: list[Entry]  # those in which a tile has another number now
    emptied: dict[Entry, int]  # how many cells of each map lose their tile


def renumbered(workspace: Workspace, sprite: Entry, changes: Changes, order: Order) -> Renumbering:
    """Adds to a change of the sprite's frames what keeps its maps as they look and act."""
    whole = _order_in_file(workspace, sprite, order)
    old_count = sum(_frame_counts(workspace, sprite.path))
    if whole[:old_count] == [*range(old_count)]:
        return Renumbering(changes, [], {})
    changes, settings, emptied = dict(changes), {}, {}
    documents = _text_maps(workspace, sprite.path)
    for entry, document in documents.items():
        changes[entry.path], settings[entry.path], count = document.with_tile_order(whole)
        if count:
            emptied[entry] = count
    if documents:
        changes |= workspace.configure(settings, changes)
    return Renumbering(changes, [*documents], emptied)


def bound_together(workspace: Workspace) -> set[Path]:
    """The unsaved files that make sense only with each other, since tiles have new numbers."""
    drafts, toml = workspace.drafts, workspace.toml
    tile_files, saved = set(), drafts.saved.get(toml)
    if saved is None or not drafts.is_unsaved(toml):
        return set()
    maps = [each for each in workspace.entries if workspace.tile_file(each)]
    with suppress(PillboxError):
        old = workspace.config_from(saved)
        for entry in maps:
            legend = settings_of(entry.path, workspace.folder, old).get("legend", "")
            if not workspace.settings_of(entry.path)["legend"].startswith(legend):
                tile_files.add(workspace.tile_file(entry))
    changed = {path for path in drafts.unsaved if path in tile_files}
    return changed and {toml, *changed, *filter(drafts.is_unsaved, (each.path for each in maps))}


def _order_in_file(workspace: Workspace, sprite: Entry, order: Order) -> list[int | None]:
    """A map counts the frames of all the sprites in a file."""
    counts = _frame_counts(workspace, sprite.path)
    first, end = sum(counts[: sprite.section]), sum(counts[: sprite.section + 1])
    own = [None if each is None else first + each for each in order]
    return [*range(first), *own, *range(end, sum(counts))]


def _frame_counts(workspace: Workspace, path: Path) -> list[int]:
    sprites = (workspace.open(each) for each in workspace.entries if each.path == path)
    return [len(each.frames) for each in sprites if isinstance(each, SpriteDocument)]


def _text_maps(workspace: Workspace, tile_file: Path) -> dict[Entry, TextMapDocument]:
    """Refuses unless every map that may use these tiles can be changed."""
    documents = {}
    try:
        if any(converter_for(each.path) is TEXT_MAP for each in workspace.entries):
            workspace.config()
        for entry in workspace.maps_using(tile_file):
            documents[entry] = workspace.open(entry)
    except PillboxError as error:
        raise PillboxError(f"Mend this first, as a map may use these frames. {error}") from None
    text_maps = {}
    for entry, document in documents.items():
        if not isinstance(document, TextMapDocument):
            raise PillboxError(
                f"{entry.path} knows these tiles by their places, and cannot be written from "
                "here. Rearrange them in Tiled."
            )
        text_maps[entry] = document
    return text_maps
