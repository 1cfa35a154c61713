"""Turns the objects of a Tiled map into the plain dicts that a game reads."""

from typing import Any

from pytiled_parser import tiled_object

from pillbox_tools.convert.tile_sets import GID_MASK, TileSets


def describe(
    thing: tiled_object.TiledObject,
    layer: str,
    offset: tuple[float, float],
    tile_sets: TileSets,
    own_gids: set[int],
) -> dict[str, Any]:
    x, y = thing.coordinates.x + offset[0], thing.coordinates.y + offset[1]
    width, height = thing.size
    kind, properties = thing.class_, thing.properties
    extras: dict[str, Any] = {}
    if isinstance(thing, tiled_object.Tile):
        # Tiled places a tile by its bottom left corner, unless its tile set says otherwise.
        alignment = "bottomleft"
        if gid := _gid(thing, tile_sets, own_gids):
            tile, (tile_set, _) = tile_sets.details(gid), tile_sets.tile_set(gid)
            kind, properties = kind or tile.class_, {**(tile.properties or {}), **properties}
            width, height = width or tile_set.tile_width, height or tile_set.tile_height
            if tile_set.alignment not in (None, "unspecified"):
                alignment = str(tile_set.alignment)
            extras["tile"] = gid
        x -= width * (0 if "left" in alignment else 1 if "right" in alignment else 0.5)
        y -= height * (0 if "top" in alignment else 1 if "bottom" in alignment else 0.5)
    elif isinstance(thing, tiled_object.Polygon | tiled_object.Polyline):
        extras["points"] = [[_plain(point.x), _plain(point.y)] for point in thing.points]
    elif isinstance(thing, tiled_object.Text):
        extras["text"] = thing.text
    if thing.rotation:
        extras["rotation"] = _plain(thing.rotation)
    return {
        "id": thing.id,
        "name": thing.name,
        "type": kind or "",
        "layer": layer,
        "x": _plain(x),
        "y": _plain(y),
        "width": _plain(width),
        "height": _plain(height),
        "properties": {name: _plain(value) for name, value in sorted(properties.items())},
        **extras,
    }


def _gid(thing: tiled_object.Tile, tile_sets: TileSets, own_gids: set[int]) -> int | None:
    """A template counts from its own tile set, which the map need not have."""
    gid = thing.gid & GID_MASK
    of_template: Any = thing.new_tileset
    if of_template is None or thing.id in own_gids:
        return gid
    first = tile_sets.first_gid(of_template.get("name"))
    return first + gid - 1 if first else None


def _plain(value: Any) -> Any:
    """Whole numbers become integers, which cost the console no memory."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
