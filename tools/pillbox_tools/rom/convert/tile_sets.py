"""The pictures and properties of the tiles in a Tiled map's tile sets."""

import bisect
import re
from pathlib import Path

from PIL import Image, ImageOps

from pillbox_tools.rom.convert.grid import ONE_WAY, SOLID
from pillbox_tools.rom.convert.pictures import in_ink_and_paper, read_picture
from pillbox_tools.rom.convert.source import Settings, Source
from pillbox_tools.rom.convert.tiled_files import Layer, Tile, TileSet

GID_MASK = 0x0FFFFFFF
FLIP_X = 0x80000000
FLIP_Y = 0x40000000

# In the order in which Tiled applies them.
_FLIPS = (
    (0x20000000, Image.Transpose.TRANSPOSE),
    (FLIP_X, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIP_Y, Image.Transpose.FLIP_TOP_BOTTOM),
)
_FLAGS = {"solid": SOLID, "oneway": ONE_WAY}
_TRANSPARENT = (255, 0)


def flags_of(marked: Tile | Layer, settings: Settings) -> int:
    """From a class or true properties named `solid`, `one_way` or as in rom.toml's `flags`."""
    named = {marked.kind: True, **marked.properties}
    marks = {_bare(name) for name, value in named.items() if str(value).lower() in ("true", "1")}
    flags = 0
    for name, flag in (*_FLAGS.items(), *settings.get("flags", {}).items()):
        if _bare(name) in marks - {""}:
            flags |= flag
    return flags


def _bare(name: str) -> str:
    return re.sub(r"[-_ ]", "", name.lower())


class TileSets:
    """Looks tiles up by gid, the number that Tiled gives them across all of a map's tile sets."""

    def __init__(self, source: Source, tile_sets: list[TileSet], size: tuple[int, int]) -> None:
        self._source = source
        self._settings = source.settings  # slow to look up
        self._sets = tile_sets
        self.size = size
        self._sheets: dict[tuple[Path, str | None], Image.Image] = {}
        self._pictures: dict[int, Image.Image] = {}

    def last_gid(self) -> int:
        """Of the tile sets that are made for this map's grid."""
        return max(
            (
                each.first_gid + max([each.tile_count - 1, *each.tiles])
                for each in self._sets
                if each.tile_size == self.size
            ),
            default=0,
        )

    def tile_set(self, gid: int) -> TileSet:
        index = bisect.bisect(self._sets, gid & GID_MASK, key=lambda each: each.first_gid)
        if not index:
            raise self._missing(gid)
        return self._sets[index - 1]

    def details(self, gid: int) -> Tile:
        tile_set = self.tile_set(gid)
        return tile_set.tiles.get((gid & GID_MASK) - tile_set.first_gid, Tile("", {}))

    def flags(self, gid: int) -> int:
        return flags_of(self.details(gid), self._settings)

    def blank(self) -> Image.Image:
        return Image.new("LA", self.size, _TRANSPARENT)

    def suits_grid(self, gid: int | None) -> bool:
        """Whether this is a tile of a set that is made for the map's cells."""
        return bool(gid and self.tile_set(gid).tile_size == self.size)

    def picture(self, gid: int) -> Image.Image:
        """The tile at its own size, flipped as the gid says."""
        if gid not in self._pictures:
            picture = self._cut(gid)
            if picture is None:
                raise self._missing(gid)
            for bit, flip in _FLIPS:
                if gid & bit:
                    picture = picture.transpose(flip)
            self._pictures[gid] = self._scaled(picture, self.tile_set(gid))
        return self._pictures[gid]

    def alone(self, gid: int) -> Image.Image:
        """The tile as `set` puts it in a cell: blank if there is none, or it is too large."""
        cell = self.blank()
        if self._cut(gid) is not None:
            picture = self.picture(gid)
            if picture.width <= cell.width and picture.height <= cell.height:
                cell.paste(picture, (0, cell.height - picture.height))
        return cell

    def _scaled(self, picture: Image.Image, tile_set: TileSet) -> Image.Image:
        if not tile_set.scaling:
            return picture
        if tile_set.scaling == "stretch":
            return picture.resize(self.size, Image.Resampling.NEAREST)
        return ImageOps.pad(picture, self.size, Image.Resampling.NEAREST, _TRANSPARENT)

    def _cut(self, gid: int) -> Image.Image | None:
        tile_set, tile = self.tile_set(gid), self.details(gid)
        if tile.image:
            sheet = self._sheet(tile_set.file, tile.image, None)
            (x, y), (width, height) = tile.corner, tile.size
            right = min(x + (width or sheet.width), sheet.width)
            bottom = min(y + (height or sheet.height), sheet.height)
            return sheet.crop((max(x, 0), max(y, 0), right, bottom))
        if not tile_set.image:
            return None
        sheet = self._sheet(tile_set.file, tile_set.image, tile_set.transparent)
        (width, height), margin = tile_set.tile_size, tile_set.margin
        lefts = range(margin, sheet.width - width + 1, width + tile_set.spacing)
        tops = range(margin, sheet.height - height + 1, height + tile_set.spacing)
        number = (gid & GID_MASK) - tile_set.first_gid
        if number >= len(lefts) * len(tops):
            return None
        row, column = divmod(number, len(lefts))
        return sheet.crop((lefts[column], tops[row], lefts[column] + width, tops[row] + height))

    def _sheet(self, holder: Source, name: str, transparent: str | None) -> Image.Image:
        key = (holder.path.parent / name, transparent)
        if key not in self._sheets:
            picture = holder.other(key[0])
            frames = read_picture(picture, transparent)[:1]
            self._sheets[key] = in_ink_and_paper(picture, frames)[0]
        return self._sheets[key]

    def _missing(self, gid: int) -> Exception:
        return self._source.error(
            f"it uses tile {gid & GID_MASK}, which is in none of its tile sets"
        )
