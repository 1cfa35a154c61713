"""Reads Tiled's files into pytiled-parser's objects.

Its own `parse_map` unpacks layers without limit, misses the XML encoding, and stumbles over
attributes that Tiled may leave out. So each document is tidied here and handed over in pieces.
"""

import base64
import functools
import json
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import zstandard
from pytiled_parser import Layer, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as tmx_layer
from pytiled_parser.parsers.tmx import properties as tmx_properties
from pytiled_parser.parsers.tmx import tiled_object as tmx_object
from pytiled_parser.parsers.tmx import tileset as tmx_tileset
from pytiled_parser.tiled_object import Tile, TiledObject

from pillbox_tools.rom.convert.encode import MAX_CELLS, MAX_TILE_SIZE
from pillbox_tools.rom.convert.grid import check_size
from pillbox_tools.rom.convert.source import Source, read_text

MAX_DOCUMENT_BYTES = 16 * 2**20
MAX_CELLS_IN_ALL_LAYERS = 32 * MAX_CELLS

_ENCODING = "utf-8-sig"
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_XML_LAYERS = ("layer", "objectgroup", "group")
_BARE_OBJECT = {
    "id": 0,
    "name": "",
    "x": 0,
    "y": 0,
    "width": 0,
    "height": 0,
    "rotation": 0,
    "visible": 1,
}

Document = Element | dict[str, Any]


@dataclass
class TiledFile:
    columns: int
    rows: int
    tile_size: tuple[int, int]
    infinite: bool
    render_order: str  # such as "right-down"
    tile_sets: list[tuple[Tileset, Source]]  # each with the file that holds it
    layers: list[Layer] = field(default_factory=list)
    # By object id: its template, and the names of the attributes that the object sets itself.
    templates: dict[int, tuple[TiledObject, set[str]]] = field(default_factory=dict)


def read_tiled(source: Source) -> TiledFile:
    document = _read_document(source)
    if document.get("tilewidth") is None or document.get("width") is None:
        raise source.error("this is not a Tiled map")
    if (orientation := document.get("orientation", "orthogonal")) != "orthogonal":
        raise source.error(f"the map is {orientation}, and only orthogonal maps can be drawn")
    columns, rows, width, height = (
        int(document.get(key, 0)) for key in ("width", "height", "tilewidth", "tileheight")
    )
    infinite = bool(int(document.get("infinite", 0)))
    if not infinite:
        check_size(source, columns, rows)
    if not (0 < width <= MAX_TILE_SIZE and 0 < height <= MAX_TILE_SIZE):
        raise source.error(f"tiles of {width}x{height} cannot be drawn")
    references = (
        document.findall("tileset") if isinstance(document, Element) else document["tilesets"]
    )
    tile_sets = [_read_tile_set(source, reference) for reference in references]
    tile_sets.sort(key=lambda each: each[0].firstgid)
    order = document.get("renderorder", "right-down")
    tiled = TiledFile(columns, rows, (width, height), infinite, order, tile_sets)

    unpacker = _Unpacker(source)
    folder = source.path.parent
    if isinstance(document, Element):
        _unpack_xml(document, unpacker)
        objects: list[Any] = document.findall(".//objectgroup/object")
    else:
        objects = list(_unpack_json(document, unpacker))
    template_named = functools.cache(lambda name: _read_template(source, name, tile_sets))
    for each in objects:
        attributes = _attributes(each)
        if name := attributes.pop("template", None):
            tiled.templates[int(attributes["id"])] = template_named(name), set(attributes)
        attributes.update(_BARE_OBJECT | attributes)
    if isinstance(document, Element):
        layers = [each for each in document if each.tag in _XML_LAYERS]
        tiled.layers = [tmx_layer.parse(each, _ENCODING, folder) for each in layers]
    else:
        tiled.layers = [json_layer.parse(each, _ENCODING, folder) for each in document["layers"]]
    return tiled


def _read_document(source: Source) -> Document:
    text = read_text(source.path, MAX_DOCUMENT_BYTES).strip()
    if not text:
        raise source.error("the file is empty")
    if "<!ENTITY" in text:
        raise source.error("it defines XML entities, which Tiled never writes")
    try:
        if text.startswith("<"):
            return _tidy_xml(ElementTree.fromstring(text))
        document = json.loads(text, object_hook=_tidy_json)
    except ElementTree.ParseError as error:
        reason = str(error).partition(":")[0]
        raise source.error(f"this is not valid XML: {reason}", error.position[0]) from None
    except json.JSONDecodeError as error:
        raise source.error(f"this is not valid JSON: {error.msg}", error.lineno) from None
    if not isinstance(document, dict):
        raise source.error("this is not one of Tiled's files")
    return document


def _attributes(node: Document) -> dict[str, Any]:
    return node.attrib if isinstance(node, Element) else node


def _tidy_xml(root: Element) -> Element:
    for node in reversed(list(root.iter())):  # children first
        unused = ("objectgroup",) if node.tag == "tile" else ("imagelayer", "wangsets")
        node[:] = [child for child in node if child.tag not in unused and not _is_unset(child)]
        defaults: dict[str, Any] = {}
        if node.tag in _XML_LAYERS:
            defaults = {"offsetx": "0", "offsety": "0"}
        elif node.tag == "tileset":
            defaults = {"name": "", "tilecount": "0", "columns": "0"}
        elif node.tag == "image":
            defaults = {"width": "0", "height": "0"}
        elif node.tag == "property" and node.get("type") == "class":
            members = node.find("properties")
            defaults = {"value": {} if members is None else tmx_properties.parse(members)}
        elif node.tag == "property":
            defaults = {"value": node.text or ""}
            _tidy_property(node.attrib)
        node.attrib = defaults | node.attrib
    return root


def _is_unset(node: Element) -> bool:
    """LDtk exports a number that has no value so."""
    return node.get("type") in ("int", "float") and node.get("value") == "null"


def _tidy_json(table: dict[str, Any]) -> dict[str, Any]:
    table.pop("wangsets", None)
    if "id" in table:
        table.pop("objectgroup", None)  # a tile's collision shapes
    if isinstance(table.get("layers"), list):
        table["layers"] = [each for each in table["layers"] if each.get("type") != "imagelayer"]
    if isinstance(table.get("properties"), list):
        for each in table["properties"]:
            _tidy_property(each)
    if table.get("type") in ("tilelayer", "objectgroup", "group"):
        shown = {"opacity": 1, "visible": True, "draworder": "topdown"}
        return {"name": "", "offsetx": 0, "offsety": 0, **shown} | table
    elif "tilewidth" in table and "layers" not in table:
        return {"name": "", "tilecount": 0, "columns": 0, "margin": 0, "spacing": 0} | table
    return table


def _tidy_property(attributes: dict[str, Any]) -> None:
    """Gives each property a type that JSON can hold, and the same one in both formats."""
    kind = attributes.get("type", "string")
    attributes["type"] = {"color": "string", "file": "string", "object": "int"}.get(kind, kind)


def _read_tile_set(source: Source, reference: Any) -> tuple[Tileset, Source]:
    first_gid, document = int(reference.get("firstgid")), reference
    if name := reference.get("source"):
        source = source.other(source.path.parent / name)
        document = _read_document(source)
    if isinstance(document, Element):
        return tmx_tileset.parse(document, first_gid, _ENCODING), source
    return json_tileset.parse(document, first_gid, _ENCODING), source


def _read_template(
    source: Source, name: str, tile_sets: list[tuple[Tileset, Source]]
) -> TiledObject:
    template = source.other(source.path.parent / name)
    document = _read_document(template)
    find: Any = document.find if isinstance(document, Element) else document.get
    raw = find("object")
    _attributes(raw).update(_BARE_OBJECT | _attributes(raw))
    parser = tmx_object if isinstance(raw, Element) else json_object
    thing: TiledObject = parser.parse(raw, _ENCODING)
    if isinstance(thing, Tile):  # it counts from the template's own first gid
        own, _ = _read_tile_set(template, find("tileset"))
        firsts = [each.firstgid for each, _ in tile_sets if each.name == own.name]
        if not firsts:
            raise source.error(f'it lacks the tile set "{own.name}", which {name} uses')
        thing.gid += firsts[0] - own.firstgid
    return thing


class _Unpacker:
    """Decodes the cells of layers and chunks, never making more than they claim to hold."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._room = MAX_CELLS_IN_ALL_LAYERS

    def cells(self, area: Any, data: str | list[Any], compression: str | None) -> list[int]:
        """`data` is base64 text, or a list of numbers."""
        columns, rows = int(area.get("width")), int(area.get("height"))
        check_size(self._source, columns, rows)
        count = columns * rows
        self._room -= count
        if self._room < 0:
            raise self._source.error(f"its layers hold over {MAX_CELLS_IN_ALL_LAYERS:,} cells")
        if isinstance(data, str):
            packed = self._inflate(base64.b64decode(data), compression, 4 * count + 4)
            data = [gid for (gid,) in struct.iter_unpack("<I", packed)]
        if len(data) != count:
            raise self._source.error(f"a layer of {columns}x{rows} does not hold {count} cells")
        return [int(gid) for gid in data]

    def _inflate(self, packed: bytes, compression: str | None, limit: int) -> bytes:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_GZIP_OR_ZLIB).decompress(packed, limit)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(limit)
        if compression:
            raise self._source.error(f'a layer has the unknown compression "{compression}"')
        return packed[:limit]


def _unpack_xml(document: Element, unpacker: _Unpacker) -> None:
    for layer in document.iter("layer"):
        for data in layer.findall("data"):
            encoding = data.get("encoding")
            is_infinite = document.get("infinite") == "1"
            for area, holder in (
                [(chunk, chunk) for chunk in data.findall("chunk")]
                if is_infinite
                else [(layer, data)]
            ):
                cells: str | list[str] = holder.text or ""
                if encoding == "csv":
                    cells = (holder.text or "").replace(",", " ").split()
                elif encoding is None:
                    cells = [tile.get("gid", "0") for tile in holder.findall("tile")]
                holder.text = ",".join(
                    map(str, unpacker.cells(area, cells, data.get("compression")))
                )
            data.attrib = {"encoding": "csv"}
            if is_infinite and not data.findall("chunk"):
                layer.remove(data)


def _unpack_json(group: dict[str, Any], unpacker: _Unpacker) -> Iterator[dict[str, Any]]:
    """Yields the objects that it meets on the way."""
    for layer in group.get("layers", ()):
        layer.pop("encoding", None)
        compression = layer.pop("compression", None)
        for area in layer.get("chunks", [layer] if "data" in layer else []):
            area["data"] = unpacker.cells(area, area["data"], compression)
        yield from layer.get("objects", ())
        yield from _unpack_json(layer, unpacker)
