"""Makes a tile map from a Tiled map, by laying its layers on top of each other."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import zstandard
from PIL import Image
from pytiled_parser import Layer, LayerGroup, ObjectLayer, TileLayer

from pillbox_tools.rom.convert.encode import MAX_TILES
from pillbox_tools.rom.convert.grid import check_size, encode_grid
from pillbox_tools.rom.convert.source import HEAP_BYTES, Settings, Source, suggest
from pillbox_tools.rom.convert.tile_sets import GID_MASK, TileSets, flags_of
from pillbox_tools.rom.convert.tiled_files import TiledFile, read_tiled
from pillbox_tools.rom.convert.tiled_objects import describe

MAX_LAYERS = 128

# pytiled-parser checks nothing, so a missing or mistyped attribute ends as one of these.
_MALFORMED = (
    *(ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError),
    *(struct.error, zlib.error, zstandard.ZstdError),
)
_MAX_STACKS = 16 * MAX_TILES  # many may turn out to look alike


class Leaf(NamedTuple):
    """A layer, with what it inherits from the groups round it."""

    layer: Layer
    names: tuple[str, ...]
    x: float
    y: float
    visible: bool
    flags: int


class Stack(NamedTuple):
    """What lies in one cell."""

    gids: tuple[int, ...]  # from the bottom up
    flags: int


Cells = dict[tuple[int, int], Stack]
_NOTHING = Stack((), 0)


def convert_tiled(source: Source) -> dict[str, bytes]:
    try:
        return _convert(source, read_tiled(source))
    except RecursionError:
        raise source.error("its groups are nested too deeply") from None
    except _MALFORMED as error:
        detail = f"{error} is missing" if isinstance(error, KeyError) else error
        raise source.error(f"the map or one of its tile sets is damaged ({detail})") from error


def _convert(source: Source, tiled: TiledFile) -> dict[str, bytes]:
    tile_sets = TileSets(source, tiled.tile_sets, tiled.tile_size)
    leaves = _chosen(source, list(_leaves(tiled.layers, None, source.settings)))
    if len(leaves) > MAX_LAYERS:
        raise source.error(f"it has more than {MAX_LAYERS} layers")
    cells = _stack(source, tiled, tile_sets, leaves)
    left, top, columns, rows = 0, 0, tiled.columns, tiled.rows
    if tiled.infinite:
        xs, ys = zip((0, 0), *cells, strict=True)
        left, top = min(xs), min(ys)
        columns, rows = max(xs) - left + 1, max(ys) - top + 1
        check_size(source, columns, rows)
    width, height = tiled.tile_size
    objects = [
        describe(
            thing,
            leaf.layer.name,
            (leaf.x - left * width, leaf.y - top * height),
            tile_sets,
            tiled.templates.get(thing.id),
        )
        for leaf in leaves
        if isinstance(leaf.layer, ObjectLayer)
        for thing in leaf.layer.tiled_objects
    ]

    def encode(cells: Cells, objects: list[dict[str, Any]]) -> bytes:
        places = ((left + x, top + y) for y in range(rows) for x in range(columns))
        grid = [cells.get(place, _NOTHING) for place in places]
        return _encode(source, tile_sets, grid, columns, objects)

    parts = {"": encode(cells, objects)}
    if source.settings.get("separate_layers"):
        for leaf in leaves:
            if isinstance(leaf.layer, TileLayer):
                if leaf.layer.name in parts:
                    raise source.error("with separate_layers, each layer needs a name of its own")
                alone = _stack(source, tiled, tile_sets, [leaf._replace(visible=True)])
                parts[leaf.layer.name] = encode(alone, [])
    return parts


def _leaves(layers: Sequence[Layer], group: Leaf | None, settings: Settings) -> Iterator[Leaf]:
    for layer in layers:
        outer = group or Leaf(layer, (), 0, 0, True, 0)
        leaf = Leaf(
            layer,
            (*outer.names, layer.name),
            outer.x + layer.offset.x,
            outer.y + layer.offset.y,
            outer.visible and layer.visible,
            outer.flags | flags_of(layer, settings),
        )
        if isinstance(layer, LayerGroup):
            yield from _leaves(layer.layers or (), leaf, settings)
        else:
            yield leaf


def _chosen(source: Source, leaves: list[Leaf]) -> list[Leaf]:
    """rom.toml's `layers` picks tile layers, hidden ones too. Objects are always kept."""
    if "layers" not in source.settings:
        return leaves
    wanted = set(source.settings["layers"])
    known = {name for leaf in leaves for name in leaf.names}
    for name in sorted(wanted - known):
        raise source.error(f'it has no layer "{name}".{suggest(name, known)}')
    return [
        leaf._replace(visible=True)
        for leaf in leaves
        if isinstance(leaf.layer, ObjectLayer) or wanted.intersection(leaf.names)
    ]


def _stack(source: Source, tiled: TiledFile, tile_sets: TileSets, leaves: list[Leaf]) -> Cells:
    """A hidden layer shows nothing, but its cells keep any flags that it is marked with."""
    cells: Cells = {}
    flags: dict[int, int] = {}
    for leaf in leaves:
        if not isinstance(leaf.layer, TileLayer) or not (leaf.visible or leaf.flags):
            continue
        left, odd_x = divmod(leaf.x, tiled.tile_size[0])
        top, odd_y = divmod(leaf.y, tiled.tile_size[1])
        if odd_x or odd_y:
            raise source.error(f'the layer "{leaf.layer.name}" is offset by a part of a tile')
        for x, y, gid in _gids(leaf.layer):
            if gid not in flags:
                flags[gid] = tile_sets.flags(gid)
            place = (x + int(left), y + int(top))
            below = cells.get(place, _NOTHING)
            shown = (*below.gids, gid) if leaf.visible else below.gids
            cells[place] = Stack(shown, below.flags | leaf.flags | flags[gid])
    return cells


def _gids(layer: TileLayer) -> Iterator[tuple[int, int, int]]:
    areas = [(tuple(chunk.coordinates), chunk.data) for chunk in layer.chunks or ()]
    for (left, top), rows in areas or [((0, 0), layer.data or [])]:
        for y, row in enumerate(rows, int(top)):
            yield from ((x, y, gid) for x, gid in enumerate(row, int(left)) if gid)


def _encode(
    source: Source,
    tile_sets: TileSets,
    grid: list[Stack],
    columns: int,
    objects: list[dict[str, Any]],
) -> bytes:
    """Keeps Tiled's numbers where that fits, for games compare them and pass them to `set`."""
    stacks = sorted(set(grid) - {_NOTHING})
    if len(stacks) > _MAX_STACKS:
        raise _too_many(source)
    pictures = {stack: _flatten(tile_sets, stack) for stack in stacks}
    gids = [gid for stack in stacks for gid in stack.gids if gid <= MAX_TILES]
    # All of the tile sets; else up to the last tile that is used; else only those that are used.
    for kept in (tile_sets.last_gid(), max(gids, default=0), 0):
        if kept > MAX_TILES:
            continue
        tiles, flags, numbers = _number(tile_sets, pictures, kept)
        width, height = tile_sets.size
        if len(tiles) > MAX_TILES or (kept and len(tiles) * width * height // 4 > HEAP_BYTES):
            continue
        cells = [numbers.get(stack, 0) for stack in grid]
        encoded = encode_grid(
            source, tiles or [tile_sets.blank()], columns, cells, objects, flags or [0]
        )
        if len(encoded) <= HEAP_BYTES or not kept:
            if any(
                numbers[stack] != stack.gids[0] for stack in stacks if _is_plain(tile_sets, stack)
            ):
                source.warnings.append(
                    "its tile sets are too large to keep Tiled's tile numbers, so `get` gives "
                    "others. Tell tiles apart by their flags, or use a smaller tile set."
                )
            return encoded
    raise _too_many(source)


def _number(
    tile_sets: TileSets, pictures: dict[Stack, Image.Image], kept: int
) -> tuple[list[Image.Image], list[int], dict[Stack, int]]:
    """Tiles 1 to `kept` as in Tiled, then one for each flipped or layered look."""
    tiles = [tile_sets.picture(gid, required=False) for gid in range(1, kept + 1)]
    flags = [tile_sets.flags(gid) for gid in range(1, kept + 1)]
    numbers: dict[Stack, int] = {}
    extras: dict[tuple[bytes, int, int], int] = {}
    for stack, picture in pictures.items():
        top = stack.gids[-1] if stack.gids else 0
        if 0 < top <= kept and (tiles[top - 1], flags[top - 1]) == (picture, stack.flags):
            numbers[stack] = top
            continue
        look = (picture.tobytes(), stack.flags, top)
        if look not in extras:
            tiles.append(picture)
            flags.append(stack.flags)
            extras[look] = len(tiles)
        numbers[stack] = extras[look]
    return tiles, flags, numbers


def _flatten(tile_sets: TileSets, stack: Stack) -> Image.Image:
    cell = tile_sets.blank()
    for gid in stack.gids:
        picture = tile_sets.picture(gid)
        cell.paste(picture, mask=picture.getchannel("A"))
    return cell


def _is_plain(tile_sets: TileSets, stack: Stack) -> bool:
    """One tile, neither flipped nor given flags by its layer."""
    gid = stack.gids[0] if len(stack.gids) == 1 else 0
    return 0 < gid <= GID_MASK and stack.flags == tile_sets.flags(gid)


def _too_many(source: Source) -> Exception:
    return source.error(
        f"it uses more than {MAX_TILES} different tiles. A flipped tile counts as another, "
        "and so does each mix of tiles from several layers."
    )
