"""Makes a tile map from a Tiled map, with one tile for each look that a cell has."""

import struct
import zlib
from collections.abc import Sequence
from typing import Any

import zstandard
from PIL import Image

from pillbox_tools.rom.convert.encode import MAX_TILES
from pillbox_tools.rom.convert.grid import check_size, encode_grid
from pillbox_tools.rom.convert.pictures import MAX_PIXELS
from pillbox_tools.rom.convert.source import HEAP_BYTES, Source
from pillbox_tools.rom.convert.tile_sets import GID_MASK, TileSets
from pillbox_tools.rom.convert.tiled_files import TiledFile, read_tiled
from pillbox_tools.rom.convert.tiled_layers import (
    NOTHING,
    Cells,
    Piece,
    Stack,
    chosen,
    leaves_of,
    stack_up,
)
from pillbox_tools.rom.convert.tiled_objects import describe

MAX_LAYERS = 128

# A missing or mistyped attribute ends as one of these.
_MALFORMED = (
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
    *(struct.error, zlib.error, zstandard.ZstdError),
)
_MAX_STACKS = 2 * MAX_TILES  # many may turn out to look alike
# A map carries tiles that it does not use, for `set`, while they are this few or this small.
_SPARE_TILES = 255
_SPARE_BYTES = HEAP_BYTES // 8


def convert_tiled(source: Source) -> dict[str, bytes]:
    try:
        return _convert(source, read_tiled(source))
    except RecursionError:
        raise source.error("its groups or properties are nested too deeply") from None
    except _MALFORMED as error:
        detail = f"{error} is missing" if isinstance(error, KeyError) else error
        raise source.error(f"the map or one of its tile sets is damaged ({detail})") from error


def _convert(source: Source, tiled: TiledFile) -> dict[str, bytes]:
    tile_sets = TileSets(source, tiled.tile_sets, tiled.tile_size)
    leaves = chosen(source, list(leaves_of(tiled.layers, None, source.settings)))
    if len(leaves) > MAX_LAYERS:
        raise source.error(f"it has more than {MAX_LAYERS} layers")
    cells = stack_up(source, tiled, tile_sets, leaves)
    left, top, columns, rows = 0, 0, tiled.columns, tiled.rows
    if tiled.infinite:
        xs, ys = zip((0, 0), *cells, strict=True)
        left, top = min(xs), min(ys)
        columns, rows = max(xs) - left + 1, max(ys) - top + 1
        check_size(source, columns, rows)
    width, height = tiled.tile_size
    objects = [
        describe(thing, leaf.layer.name, (leaf.x - left * width, leaf.y - top * height), tile_sets)
        for leaf in leaves
        for thing in leaf.layer.objects
    ]

    def encode(cells: Cells, objects: list[dict[str, Any]]) -> bytes:
        places = ((left + x, top + y) for y in range(rows) for x in range(columns))
        grid = [cells.get(place, NOTHING) for place in places]
        return _encode(source, tile_sets, grid, columns, objects)

    parts = {"": encode(cells, objects)}
    if source.settings.get("separate_layers"):
        for leaf in leaves:
            if leaf.layer.type == "tilelayer":
                if leaf.layer.name in parts:
                    raise source.error("with separate_layers, each layer needs a name of its own")
                alone = stack_up(source, tiled, tile_sets, [leaf._replace(visible=True)])
                parts[leaf.layer.name] = encode(alone, [])
    return parts


def _encode(
    source: Source,
    tile_sets: TileSets,
    grid: list[Stack],
    columns: int,
    objects: list[dict[str, Any]],
) -> bytes:
    """Keeps Tiled's numbers where that fits, for games compare them and pass them to `set`."""
    stacks = sorted(set(grid) - {NOTHING})
    width, height = tile_sets.size
    if len(stacks) > min(_MAX_STACKS, MAX_PIXELS // (width * height)):
        raise _too_many(source)
    pictures = {stack: _flatten(tile_sets, stack.pieces) for stack in stacks}
    gids = [gid for stack in stacks for gid in stack.gids if gid <= GID_MASK]
    gids += [thing["tile"] for thing in objects if tile_sets.suits_grid(thing.get("tile"))]
    whole, last_used = tile_sets.last_gid(), max(gids, default=0)
    spare = _SPARE_BYTES * 4 // (width * height)
    # All of the tile sets; else up to the last tile that is used; else only those that are used.
    if last_used <= whole <= min(spare, _SPARE_TILES):
        kept = whole
    elif last_used <= min(len(set(gids)) + spare, MAX_TILES // 2):
        kept = last_used
    else:
        kept = 0
        source.warnings.append(
            "its tile sets are too large to keep Tiled's tile numbers, so `get` gives "
            "others. Tell tiles apart by their flags, or use a smaller tile set."
        )
    tiles, flags, numbers = _number(tile_sets, pictures, kept)
    if len(tiles) > MAX_TILES:
        raise _too_many(source)
    cells = [numbers.get(stack, 0) for stack in grid]
    return encode_grid(source, tiles or [tile_sets.blank()], columns, cells, objects, flags or [0])


def _number(
    tile_sets: TileSets, pictures: dict[Stack, Image.Image], kept: int
) -> tuple[list[Image.Image], list[int], dict[Stack, int]]:
    """Tiles 1 to `kept` as in Tiled, then one for each flipped or layered look."""
    tiles = [tile_sets.alone(gid) for gid in range(1, kept + 1)]
    flags = [tile_sets.flags(gid) for gid in range(1, kept + 1)]
    numbers: dict[Stack, int] = {}
    extras: dict[tuple[bytes, int, int], int] = {}
    for stack, picture in pictures.items():
        top = stack.gids[-1] if stack.gids else 0
        if not (top or stack.flags or picture.getchannel("A").getbbox()):
            continue  # under a clear part of a neighbour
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


def _flatten(tile_sets: TileSets, pieces: Sequence[Piece]) -> Image.Image:
    cell = tile_sets.blank()
    for gid, x, y in pieces:
        picture = tile_sets.picture(gid)
        cell.paste(picture, (x, y), picture.getchannel("A"))
    return cell


def _too_many(source: Source) -> Exception:
    return source.error(
        f"it uses too many different tiles: {MAX_TILES:,} is the most, or what fits the heap. "
        "A flipped tile counts as another, and so does each mix of tiles that overlap."
    )
