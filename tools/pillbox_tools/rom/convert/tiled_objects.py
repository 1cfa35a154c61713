"""Turns the objects of a Tiled map into the plain dicts that a game reads."""

import copy
from typing import Any

from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from pillbox_tools.rom.convert.tile_sets import FLIP_X, FLIP_Y, GID_MASK, TileSets


def describe(
    thing: TiledObject,
    layer: str,
    offset: tuple[float, float],
    tile_sets: TileSets,
    template: tuple[TiledObject, set[str]] | None,
) -> dict[str, Any]:
    if template:
        thing = _filled_in(thing, *template)
    x, y = thing.coordinates.x + offset[0], thing.coordinates.y + offset[1]
    width, height = thing.size
    kind, properties = thing.class_, thing.properties
    extras: dict[str, Any] = {}
    if isinstance(thing, tiled_object.Tile):
        # Tiled places a tile by its bottom left corner, unless its tile set says otherwise.
        gid = extras["tile"] = thing.gid & GID_MASK
        tile, (tile_set, _) = tile_sets.details(gid), tile_sets.tile_set(gid)
        kind, properties = kind or tile.class_ or "", {**(tile.properties or {}), **properties}
        own_width, own_height = (
            tile.width or tile_set.tile_width,
            tile.height or tile_set.tile_height,
        )
        width, height = width or own_width, height or own_height
        extras["flip_x"], extras["flip_y"] = bool(thing.gid & FLIP_X), bool(thing.gid & FLIP_Y)
        if thing.rotation:
            extras["pivot"] = [_plain(x), _plain(y)]
        right, down = tile_sets.offset(gid)
        x, y = x + right * width / own_width, y + down * height / own_height
        alignment = (tile_set.alignment or "unspecified").replace("unspecified", "bottomleft")
        x -= width * (0 if "left" in alignment else 1 if "right" in alignment else 0.5)
        y -= height * (0 if "top" in alignment else 1 if "bottom" in alignment else 0.5)
    elif isinstance(thing, tiled_object.Polygon | tiled_object.Polyline):
        extras["points"] = [[_plain(point.x), _plain(point.y)] for point in thing.points]
    elif isinstance(thing, tiled_object.Text):
        extras["text"] = thing.text
    if thing.rotation:
        extras["rotation"] = _plain(thing.rotation)
    if not thing.visible:
        extras["visible"] = False
    return {
        "id": thing.id,
        "name": thing.name,
        "type": kind or "",
        "layer": layer,
        "shape": type(thing).__name__.lower(),
        "x": _plain(x),
        "y": _plain(y),
        "width": _plain(width),
        "height": _plain(height),
        "properties": _plain(properties),
        **extras,
    }


def _filled_in(thing: TiledObject, template: TiledObject, own: set[str]) -> TiledObject:
    has_shape = not isinstance(thing, tiled_object.Rectangle)
    whole = copy.copy(thing if has_shape else template)
    whole.id, whole.coordinates = thing.id, thing.coordinates
    whole.name = (thing if "name" in own else template).name
    whole.class_ = thing.class_ or template.class_
    whole.size = (thing if own & {"width", "height"} else template).size
    whole.rotation = (thing if "rotation" in own else template).rotation
    whole.visible = (thing if "visible" in own else template).visible
    whole.properties = template.properties | thing.properties
    return whole


def _plain(value: Any) -> Any:
    """Whole numbers become integers, which cost the console no memory."""
    if isinstance(value, dict):
        return {name: _plain(member) for name, member in sorted(value.items())}
    if isinstance(value, float) and value == int(value):  # int() refuses NaN and infinity
        return int(value)
    return value
