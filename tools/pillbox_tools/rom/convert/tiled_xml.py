"""Gives Tiled's XML files the shape of its JSON ones, so that one reader serves both.

Attributes stay text, for the reader to make numbers of.
"""

from typing import Any
from xml.etree.ElementTree import Element

Table = dict[str, Any]

MARKED_SHAPES = ("ellipse", "capsule", "point")
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def as_table(node: Element) -> Table:
    if node.tag == "template":
        return {child.tag: as_table(child) for child in node}
    table: Table = dict(node.attrib)
    for child in node:
        if child.tag == "properties":
            table["properties"] = _properties(child)
        elif child.tag in _LISTS:
            table.setdefault(_LISTS[child.tag], []).append(as_table(child))
        elif child.tag in _LAYER_TYPES:
            layer = as_table(child) | {"type": _LAYER_TYPES[child.tag]}
            table.setdefault("layers", []).append(layer)
        elif child.tag == "data":
            table |= _data(child)
        elif child.tag == "image":
            table["image"] = child.attrib["source"]
            table["imagewidth"] = child.get("width", 0)
            table["imageheight"] = child.get("height", 0)
            table["transparentcolor"] = child.get("trans")
        elif child.tag == "tileoffset":
            table["tileoffset"] = child.attrib
        elif child.tag in MARKED_SHAPES:
            table[child.tag] = True
        elif child.tag in ("polygon", "polyline"):
            points = (point.split(",") for point in child.attrib["points"].split())
            table[child.tag] = [{"x": x, "y": y} for x, y in points]
        elif child.tag == "text":
            table["text"] = {"text": child.text or ""}
    return table


def _data(data: Element) -> Table:
    def cells(holder: Element) -> str | list[str]:
        if data.get("encoding") == "csv":
            return (holder.text or "").replace(",", " ").split()
        if data.get("encoding"):
            return holder.text or ""
        return [tile.get("gid", "0") for tile in holder.findall("tile")]

    chunks = [{**chunk.attrib, "data": cells(chunk)} for chunk in data.findall("chunk")]
    return {"compression": data.get("compression"), "data": cells(data), "chunks": chunks}


def _properties(holder: Element) -> Table:
    """As older JSON has them: the values by their names."""
    return {
        each.attrib["name"]: _value(each)
        for each in holder.findall("property")
        # LDtk exports a number that has no value so.
        if not (each.get("type") in ("int", "float") and each.get("value") == "null")
    }


def _value(node: Element) -> Any:
    text = node.get("value", node.text or "")
    match node.get("type"):
        case "class":
            members = node.find("properties")
            return {} if members is None else _properties(members)
        case "list":
            return [_value(item) for item in node.findall("item")]
        case "int" | "object":
            return round(float(text or 0))
        case "float":
            return float(text or 0)
        case "bool":
            return text == "true"
    return text
