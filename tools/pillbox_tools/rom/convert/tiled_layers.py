"""Lays the layers of a Tiled map on top of each other, to find what lies in each cell."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pillbox_tools.rom.convert.source import Settings, Source, suggest
from pillbox_tools.rom.convert.tile_sets import TileSets, flags_of
from pillbox_tools.rom.convert.tiled_files import Layer, TiledFile

_MAX_PIECES = 4_000_000


class Leaf(NamedTuple):
    """A layer, with what it inherits from the groups round it."""

    layer: Layer
    names: tuple[str, ...]
    x: float
    y: float
    visible: bool
    flags: int


class Piece(NamedTuple):
    """A tile that shows in a cell, and where its top left corner is, as seen from the cell's."""

    gid: int
    x: int
    y: int


class Stack(NamedTuple):
    """What lies in one cell. A tile that is large or offset shows in its neighbours' cells too."""

    gids: tuple[int, ...]  # the cell's own tiles, from the bottom up
    pieces: tuple[Piece, ...]
    flags: int


Place = tuple[int, int]
Cells = dict[Place, Stack]
NOTHING = Stack((), (), 0)


def leaves_of(layers: Sequence[Layer], group: Leaf | None, settings: Settings) -> Iterator[Leaf]:
    for layer in layers:
        outer = group or Leaf(layer, (), 0, 0, True, 0)
        leaf = Leaf(
            layer,
            (*outer.names, layer.name),
            outer.x + layer.offset[0],
            outer.y + layer.offset[1],
            outer.visible and layer.visible,
            outer.flags | flags_of(layer, settings),
        )
        if layer.type == "group":
            yield from leaves_of(layer.layers, leaf, settings)
        else:
            yield leaf


def chosen(source: Source, leaves: list[Leaf]) -> list[Leaf]:
    """rom.toml's `layers` picks tile layers, hidden ones too. Objects are always kept."""
    if "layers" not in source.settings:
        return leaves
    wanted = set(source.settings["layers"])
    known = {name for leaf in leaves for name in leaf.names}
    if unknown := sorted(wanted - known):
        raise source.error(f'it has no layer "{unknown[0]}".{suggest(unknown[0], known)}')
    return [
        leaf._replace(visible=True)
        for leaf in leaves
        if leaf.layer.type == "objectgroup" or wanted.intersection(leaf.names)
    ]


def stack_up(source: Source, tiled: TiledFile, tile_sets: TileSets, leaves: list[Leaf]) -> Cells:
    """A hidden layer shows nothing, but its cells keep any flags that it is marked with."""
    width, height = tiled.tile_size
    gids: defaultdict[Place, list[int]] = defaultdict(list)
    pieces: defaultdict[Place, list[Piece]] = defaultdict(list)
    flags: defaultdict[Place, int] = defaultdict(int)
    flags_of_tile, pieces_of = functools.cache(tile_sets.flags), functools.cache(_pieces)
    room = _MAX_PIECES
    for leaf in leaves:
        if not (leaf.visible or leaf.flags):
            continue
        # A tile of an offset layer belongs to the cell that holds most of it.
        left, top = _nearest(leaf.x / width), _nearest(leaf.y / height)
        shift = _nearest(leaf.x) - left * width, _nearest(leaf.y) - top * height
        for x, y, gid in _in_drawing_order(leaf.layer, tiled.render_order):
            column, row = x + left, y + top
            flags[column, row] |= leaf.flags | flags_of_tile(gid)
            if leaf.visible:
                gids[column, row].append(gid)
                for right, down, piece in pieces_of(tile_sets, gid, shift):
                    pieces[column + right, row + down].append(piece)
                    room -= 1
            if room < 0:
                raise source.error(f"its tiles lie over more than {_MAX_PIECES:,} cells in all")
    return {
        place: Stack(tuple(gids[place]), tuple(pieces[place]), flags[place])
        for place in flags.keys() | pieces.keys()
    }


def _nearest(number: float) -> int:
    return math.floor(number + 0.5)


def _pieces(tile_sets: TileSets, gid: int, shift: Place) -> list[tuple[int, int, Piece]]:
    """The cells that a tile shows in, counted from its own, and how it lies in each."""
    width, height = tile_sets.size
    picture = tile_sets.picture(gid)
    x, y = tile_sets.tile_set(gid).offset
    x, y = x + shift[0], y + shift[1] + height - picture.height  # it stands on the cell's floor
    left, top, right, bottom = picture.getchannel("A").getbbox() or (0, 0, 0, 0)
    return [
        (column, row, Piece(gid, x - column * width, y - row * height))
        for row in range((y + top) // height, (y + bottom - 1) // height + 1)
        for column in range((x + left) // width, (x + right - 1) // width + 1)
    ]


def _in_drawing_order(layer: Layer, order: str) -> list[tuple[int, int, int]]:
    tiles = [
        (left + index % columns, top + index // columns, gid)
        for left, top, columns, gids in layer.chunks
        for index, gid in enumerate(gids)
        if gid
    ]
    across, down = -1 if "left" in order else 1, -1 if "up" in order else 1
    return sorted(tiles, key=lambda tile: (tile[1] * down, tile[0] * across))
