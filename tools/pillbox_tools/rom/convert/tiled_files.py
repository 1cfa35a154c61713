"""Reads Tiled's maps, tile sets and templates, in XML or JSON."""

import base64
import functools
import json
import struct
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

import zstandard

from pillbox_tools.rom.convert.encode import MAX_CELLS, MAX_TILE_SIZE
from pillbox_tools.rom.convert.grid import check_size
from pillbox_tools.rom.convert.source import Source, read_text
from pillbox_tools.rom.convert.tiled_xml import MARKED_SHAPES, Table, as_table

MAX_DOCUMENT_BYTES = 16 * 2**20
MAX_CELLS_IN_ALL_LAYERS = 32 * MAX_CELLS
SHAPES = ("gid", *MARKED_SHAPES, "polygon", "polyline", "text")  # a rectangle has none of these

_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


class Tile(NamedTuple):
    kind: str  # its class
    properties: Table
    image: str | None = None  # in a collection of pictures
    corner: tuple[int, int] = (0, 0)  # of its part of that
    size: tuple[int, int] = (0, 0)


class TileSet(NamedTuple):
    file: Source  # the one that holds it
    name: str
    first_gid: int
    tile_count: int
    tile_size: tuple[int, int]
    tiles: dict[int, Tile]  # those of which more is said, counted from 0
    image: str | None
    transparent: str | None
    margin: int
    spacing: int
    offset: tuple[int, int]  # how far Tiled moves each tile, wherever it draws it
    alignment: str  # the corner by which an object is placed
    scaling: str | None  # to the map's grid: "stretch" or "preserve-aspect-fit"


class Chunk(NamedTuple):
    left: int
    top: int
    columns: int
    gids: list[int]


class Layer(NamedTuple):
    type: str  # "tilelayer", "objectgroup" or "group"
    name: str
    kind: str  # its class
    properties: Table
    offset: tuple[float, float]
    visible: bool
    chunks: list[Chunk]
    objects: list[Table]  # as in Tiled's JSON, with their templates filled in
    layers: list["Layer"]


class TiledFile(NamedTuple):
    columns: int
    rows: int
    tile_size: tuple[int, int]
    infinite: bool
    render_order: str  # such as "right-down"
    tile_sets: list[TileSet]
    layers: list[Layer]


def read_tiled(source: Source) -> TiledFile:
    table = _read_table(source)
    if "tilewidth" not in table or "width" not in table:
        raise source.error("this is not a Tiled map")
    if (orientation := table.get("orientation", "orthogonal")) != "orthogonal":
        raise source.error(f"the map is {orientation}, and only orthogonal maps can be drawn")
    columns, rows = _pair(table, "width", "height")
    width, height = _pair(table, "tilewidth", "tileheight")
    infinite = bool(int(table.get("infinite", 0)))
    if not infinite:
        check_size(source, columns, rows)
    if not (0 < width <= MAX_TILE_SIZE and 0 < height <= MAX_TILE_SIZE):
        raise source.error(f"tiles of {width}x{height} cannot be drawn")
    tile_sets = [_read_tile_set(source, each) for each in table.get("tilesets", ())]
    tile_sets.sort(key=lambda each: each.first_gid)
    layers = _LayerReader(source, tile_sets, infinite).layers_in(table)
    order = table.get("renderorder", "right-down")
    return TiledFile(columns, rows, (width, height), infinite, order, tile_sets, layers)


def kind_of(table: Table) -> str:
    """The class of a tile or an object. Only Tiled 1.9 calls it that."""
    return str(table.get("class") or table.get("type") or "")


def _read_table(source: Source) -> Table:
    text = read_text(source.path, MAX_DOCUMENT_BYTES).strip()
    if not text:
        raise source.error("the file is empty")
    if "<!ENTITY" in text:
        raise source.error("it defines XML entities, which Tiled never writes")
    try:
        table = as_table(ElementTree.fromstring(text)) if text[0] == "<" else json.loads(text)
    except ElementTree.ParseError as error:
        reason = str(error).partition(":")[0]
        raise source.error(f"this is not valid XML: {reason}", error.position[0]) from None
    except json.JSONDecodeError as error:
        raise source.error(f"this is not valid JSON: {error.msg}", error.lineno) from None
    if not isinstance(table, dict):
        raise source.error("this is not one of Tiled's files")
    return table


def _pair(table: Table, first: str, second: str) -> tuple[int, int]:
    return int(table.get(first, 0)), int(table.get(second, 0))


def _properties(table: Table) -> Table:
    listed = table.get("properties", {})
    if isinstance(listed, dict):
        return listed
    return {each["name"]: _untyped(each["value"]) for each in listed}


def _untyped(value: Any) -> Any:
    """In JSON each item of a list stands in a table, beside its type."""
    if isinstance(value, list):
        return [_untyped(item["value"]) for item in value]
    if isinstance(value, dict):
        return {name: _untyped(member) for name, member in value.items()}
    return value


def _read_tile_set(source: Source, table: Table) -> TileSet:
    first_gid = int(table["firstgid"])
    if name := table.get("source"):
        source = source.other(source.path.parent / name)
        table = _read_table(source)
    tiles = table.get("tiles", {})
    if isinstance(tiles, list):  # older JSON has them by their ids already
        tiles = {each["id"]: each for each in tiles}
    colour = table.get("transparentcolor")
    return TileSet(
        file=source,
        name=table.get("name", ""),
        first_gid=first_gid,
        tile_count=int(table.get("tilecount", 0)),
        tile_size=(int(table["tilewidth"]), int(table["tileheight"])),
        tiles={int(number): _tile(each) for number, each in tiles.items()},
        image=table.get("image"),
        transparent=f"#{colour[-6:]}" if colour else None,
        margin=int(table.get("margin", 0)),
        spacing=int(table.get("spacing", 0)),
        offset=_pair(table.get("tileoffset", {}), "x", "y"),
        alignment=table.get("objectalignment", "unspecified").replace("unspecified", "bottomleft"),
        scaling=table.get("fillmode", "stretch") if table.get("tilerendersize") == "grid" else None,
    )


def _tile(table: Table) -> Tile:
    width, height = (
        int(table.get(key) or table.get(f"image{key}", 0)) for key in ("width", "height")
    )
    corner = _pair(table, "x", "y")
    return Tile(kind_of(table), _properties(table), table.get("image"), corner, (width, height))


class _LayerReader:
    def __init__(self, source: Source, tile_sets: list[TileSet], infinite: bool) -> None:
        self._source = source
        self._tile_sets = tile_sets
        self._infinite = infinite
        self._room = MAX_CELLS_IN_ALL_LAYERS
        self._template = functools.cache(self._read_template)

    def layers_in(self, group: Table) -> list[Layer]:
        return [
            Layer(
                type=table["type"],
                name=table.get("name", ""),
                kind=table.get("class", ""),
                properties=_properties(table),
                offset=(float(table.get("offsetx", 0)), float(table.get("offsety", 0))),
                visible=bool(int(table.get("visible", 1))),
                chunks=list(self._chunks(table)),
                objects=[self._filled_in(each) for each in table.get("objects", ())],
                layers=self.layers_in(table),
            )
            for table in group.get("layers", ())
            if table["type"] != "imagelayer"
        ]

    def _chunks(self, layer: Table) -> Iterator[Chunk]:
        """Unpacks no more cells than a chunk claims to hold."""
        whole: list[Table] = [layer | {"x": 0, "y": 0}] if "data" in layer else []
        for area in layer.get("chunks", whole) if self._infinite else whole:
            columns, rows = _pair(area, "width", "height")
            check_size(self._source, columns, rows)
            count, gids = columns * rows, area["data"]
            self._room -= count
            if self._room < 0:
                raise self._source.error(f"its layers hold over {MAX_CELLS_IN_ALL_LAYERS:,} cells")
            if isinstance(gids, str):
                packed = self._inflate(base64.b64decode(gids), layer, 4 * count + 4)
                gids = [gid for (gid,) in struct.iter_unpack("<I", packed)]
            if len(gids) != count:
                raise self._source.error(f"a layer of {columns}x{rows} does not hold {count} cells")
            yield Chunk(*_pair(area, "x", "y"), columns, [int(gid) for gid in gids])

    def _inflate(self, packed: bytes, layer: Table, limit: int) -> bytes:
        compression = layer.get("compression")
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_GZIP_OR_ZLIB).decompress(packed, limit)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(limit)
        if compression:
            raise self._source.error(f'a layer has the unknown compression "{compression}"')
        return packed[:limit]

    def _filled_in(self, own: Table) -> Table:
        template = self._template(own["template"]) if own.get("template") else {}
        if own.keys() & SHAPES:
            template = {key: value for key, value in template.items() if key not in SHAPES}
        merged = {
            "class": kind_of(own) or kind_of(template),
            "properties": _properties(template) | _properties(own),
        }
        return template | own | merged

    def _read_template(self, name: str) -> Table:
        file = self._source.other(self._source.path.parent / name)
        table = _read_table(file)
        thing: Table = table["object"]
        if "gid" in thing:  # it counts from the template's own first gid
            own = _read_tile_set(file, table["tileset"])
            firsts = [each.first_gid for each in self._tile_sets if each.name == own.name]
            if not firsts:
                raise self._source.error(f'it lacks the tile set "{own.name}", which {name} uses')
            thing["gid"] = int(thing["gid"]) + firsts[0] - own.first_gid
        return thing
