"""Turns the objects of a Tiled map into the plain dicts that a game reads."""

from typing import Any

from pillbox_tools.rom.convert.tile_sets import FLIP_X, FLIP_Y, GID_MASK, TileSets
from pillbox_tools.rom.convert.tiled_files import SHAPES, kind_of
from pillbox_tools.rom.convert.tiled_xml import Table


def describe(thing: Table, layer: str, offset: tuple[float, float], tile_sets: TileSets) -> Table:
    x, y, width, height, rotation = (
        float(thing.get(key, 0)) for key in ("x", "y", "width", "height", "rotation")
    )
    x, y = x + offset[0], y + offset[1]
    kind, properties = kind_of(thing), thing["properties"]
    shape = next((key for key in SHAPES if thing.get(key)), "rectangle")
    extras: Table = {}
    if shape == "gid":
        shape, gid = "tile", int(thing["gid"])
        tile, tile_set = tile_sets.details(gid), tile_sets.tile_set(gid)
        kind, properties = kind or tile.kind, tile.properties | properties
        own_width = tile.size[0] or tile_set.tile_size[0]
        own_height = tile.size[1] or tile_set.tile_size[1]
        width, height = width or own_width, height or own_height
        extras = {
            "tile": gid & GID_MASK,
            "flip_x": bool(gid & FLIP_X),
            "flip_y": bool(gid & FLIP_Y),
        }
        if rotation:
            extras["pivot"] = _plain([x, y])
        right, down = tile_set.offset
        x, y = x + right * width / own_width, y + down * height / own_height
        alignment = tile_set.alignment
        x -= width * (0 if "left" in alignment else 1 if "right" in alignment else 0.5)
        y -= height * (0 if "top" in alignment else 1 if "bottom" in alignment else 0.5)
    elif shape in ("polygon", "polyline"):
        extras["points"] = _plain([[float(each["x"]), float(each["y"])] for each in thing[shape]])
    elif shape == "text":
        extras["text"] = thing["text"].get("text", "")
    if rotation:
        extras["rotation"] = _plain(rotation)
    if not int(thing.get("visible", 1)):
        extras["visible"] = False
    return {
        "id": int(thing.get("id", 0)),
        "name": thing.get("name", ""),
        "type": kind,
        "layer": layer,
        "shape": shape,
        "x": _plain(x),
        "y": _plain(y),
        "width": _plain(width),
        "height": _plain(height),
        "properties": _plain(properties),
        **extras,
    }


def _plain(value: Any) -> Any:
    """Whole numbers become integers, which cost the console no memory."""
    if isinstance(value, dict):
        return {name: _plain(member) for name, member in sorted(value.items())}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, float) and value == int(value):  # int() refuses NaN and infinity
        return int(value)
    return value
