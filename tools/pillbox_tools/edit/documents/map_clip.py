"""Carries cells from one map to another, in which their characters may mean other things."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.map_document import TextMapDocument
from pillbox_tools.edit.documents.map_tables import FLAGS
from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.edit.documents.sprite_document import SpriteDocument
from pillbox_tools.edit.documents.workspace import Workspace


@dataclass(frozen=True)
class MapClip:
    cells: Cells
    entry: Entry
    document: TextMapDocument  # as it was when the cells were copied
    tile_file: Path | None


def carried(workspace: Workspace, clip: MapClip, entry: Entry) -> tuple[Cells, Changes]:
    """The cells in this map's characters, and the changes that give it what it lacks for them."""
    document = workspace.open(entry)
    assert isinstance(document, TextMapDocument)
    origin, tile_file = _origin_now(workspace, clip), workspace.tile_file(entry)
    same_tiles = origin is not None and clip.tile_file == tile_file
    target = _Target(entry, document, origin or clip.document, clip.entry, same_tiles)
    cells = clip.cells.copy()
    for code in np.unique(clip.cells):
        cells[clip.cells == code] = ord(target.mark_for(chr(code)))
    changes: Changes = {}
    if added := target.tiles[len(document.tiles) :]:
        changes = _with_tiles(workspace, tile_file, added)
    if values := target.changed_settings():
        changes |= workspace.configure({entry.path: values}, changes)
        changes[entry.path] = document.source.content()  # so that the map's undo finds the step
    return cells, changes


def _origin_now(workspace: Workspace, clip: MapClip) -> TextMapDocument | None:
    """The copied map with any later changes, while its characters still name the same things."""
    try:
        now, then = workspace.open(clip.entry), clip.document
    except PillboxError:
        return None
    if not isinstance(now, TextMapDocument) or workspace.tile_file(clip.entry) != clip.tile_file:
        return None
    # A deleted tile's character may have gone to another tile since.
    in_place = now.legend.startswith(then.legend) and len(now.tiles) >= len(then.tiles)
    only_moved = all(
        mark in now.legend and np.array_equal(tile, now.tiles[now.legend.index(mark)])
        for mark, tile in zip(then.legend, then.tiles, strict=False)
    )
    return now if (in_place or only_moved) and then.objects.keys() <= now.objects.keys() else None


def _with_tiles(workspace: Workspace, path: Path | None, tiles: list[Cells]) -> Changes:
    sprites = [workspace.open(each) for each in workspace.entries if each.path == path]
    last = sprites[-1] if sprites else None
    if not isinstance(last, SpriteDocument) or last.read_only:
        reason = last.read_only if last else "It is outside the assets folder."
        raise PillboxError(f"{path} lacks some of these tiles, and cannot be added to. {reason}")
    return last.with_frames(np.concatenate([last.frames, tiles]))


class _Target:
    """A map's tiles and settings, which grow by what it is asked for."""

    def __init__(
        self,
        entry: Entry,
        document: TextMapDocument,
        origin: TextMapDocument,
        origin_entry: Entry,
        same_tiles: bool,
    ) -> None:
        self.tiles = list(document.tiles)
        self._names = origin_entry.name, entry.name
        self._document, self._origin, self._same_tiles = document, origin, same_tiles
        self._legend = document.legend
        self._flags = {flag: document.source.settings.get(flag, "") for flag in FLAGS}
        self._objects = dict(document.objects)
        self._unnamed = set(range(len(document.legend), len(self.tiles)))  # they mean nothing yet

    def mark_for(self, mark: str) -> str:
        """The character that means here what `mark` means in the origin."""
        if mark in self._origin.legend:
            return self._tile_for(mark)
        if mark in self._origin.objects:
            return self._object_for(self._origin.objects[mark], mark)
        return chr(self._document.clear)

    def changed_settings(self) -> dict[str, Any]:
        values = {"legend": self._legend, **self._flags, "objects": self._objects}
        old = self._document.source.settings
        return {key: value for key, value in values.items() if value and value != old.get(key)}

    def _object_for(self, kind: str, usual: str) -> str:
        for mark in (usual, *self._objects):
            if self._objects.get(mark) == kind and mark not in self._legend:
                return mark
        mark = self._document.mark_for(usual + kind, besides={*self._legend, *self._objects})
        self._objects[mark] = kind
        return mark

    def _tile_for(self, mark: str) -> str:
        origin, number = self._origin, self._origin.legend.index(mark)
        picture, kind = origin.tiles[number], origin.objects.get(mark)
        flags = [flag for flag in FLAGS if origin.has_flag(mark, flag)]
        if picture.shape != self.tiles[0].shape:
            sizes = ("{1}x{0}".format(*each.shape) for each in (picture, self.tiles[0]))
            raise PillboxError("The copied tiles are {}, and this map's are {}.".format(*sizes))
        alike = [index for index, tile in enumerate(self.tiles) if np.array_equal(tile, picture)]
        candidates = [number] if self._same_tiles else alike
        for index in candidates:
            if index not in self._unnamed and self._meaning(index) == (flags, kind):
                return self._legend[index]
        for index in candidates:
            if index in self._unnamed:
                return self._name(index, flags, kind)
        if self._same_tiles:
            there, here = _in_words(flags, kind), _in_words(*self._meaning(number))
            raise PillboxError(
                f"Tile {number + 1} is {there} in {self._names[0]}, but {here} in "
                f"{self._names[1]}. Make them alike, and paste again."
            )
        self.tiles.append(picture)
        return self._name(len(self.tiles) - 1, flags, kind)

    def _meaning(self, index: int) -> tuple[list[str], str | None]:
        mark = self._legend[index]
        return [flag for flag in FLAGS if mark in self._flags[flag]], self._objects.get(mark)

    def _name(self, index: int, flags: list[str], kind: str | None) -> str:
        spare = self._document.spare_marks(besides={*self._legend, *self._objects})
        while len(self._legend) <= index:
            self._legend += next(spare)
        self._unnamed.discard(index)
        mark = self._legend[index]
        for flag in flags:
            self._flags[flag] += mark
        if kind is not None:
            self._objects[mark] = kind
        return mark


def _in_words(flags: list[str], kind: str | None) -> str:
    words = [flag.replace("_", "-") for flag in flags]
    return " and ".join(words if kind is None else [*words, f'the object "{kind}"']) or "plain"
