"""A tile map: its cells in the .map file, and their meanings in rom.toml."""

import string
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from pillbox_tools.edit.documents import png_file, raster
from pillbox_tools.edit.documents.document import Configure, Document
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.map_tables import FLAGS
from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.edit.documents.text_lines import TextLines
from pillbox_tools.rom.convert import TILED, convert
from pillbox_tools.rom.convert.grid import check_size
from pillbox_tools.rom.convert.source import Settings, Source
from pillbox_tools.rom.convert.text_map import EMPTY, read_text_map, tile_numbers

_SPARE_MARKS = "#=+-%&@^~/|:" + string.ascii_lowercase + string.digits + string.ascii_uppercase
_SPARE_MARKS += "".join(map(chr, [*range(0xC0, 0x250), *range(0x4E00, 0x5E00)]))  # more letters


class MapDocument(Document):
    """Each cell is a character's code. `marks` has one for each tile, in the legend or spare."""

    def __init__(self, source: Source, tiles: Cells, cells: Cells, marks: str) -> None:
        super().__init__(source)
        self.tiles = tiles
        self.cells = cells
        self.marks = marks
        self.clear = 0
        self.objects: dict[str, str] = {}  # the type for each character


def open_tiled(source: Source) -> MapDocument:
    convert(source, TILED.function)
    tiles, columns, cells = source.maps[0]
    marks = "".join(map(chr, range(1, len(tiles) + 1)))
    grid = np.array(cells, np.uint32).reshape(-1, columns)
    document = MapDocument(source, png_file.pixels_of(tiles), grid, marks)
    document.read_only = "Its layers and objects cannot be written back from here. Use Tiled."
    return document


def look_alike(one: MapDocument, other: MapDocument) -> bool:
    """Of two Tiled maps, whose cells are tile numbers."""
    if one.cells.shape != other.cells.shape:
        return False
    pairs = np.unique(np.stack([one.cells.ravel(), other.cells.ravel()], axis=1), axis=0).tolist()
    return all(
        np.array_equal(one.tiles[old - 1], other.tiles[new - 1]) if old and new else old == new
        for old, new in pairs
    )


class TextMapDocument(MapDocument):
    """`taken` has the characters that any map uses for objects, as maps may share a legend."""

    def __init__(
        self, source: Source, tiles: Cells, taken: Collection[str], configure: Configure
    ) -> None:
        self._settings = settings = source.settings
        self._configure = configure
        self._text_map = found = read_text_map(source, len(tiles))
        objects, legend = settings.get("objects", {}), settings["legend"]
        blank = next((mark for mark in EMPTY if mark not in legend and mark not in objects), " ")
        rows = [*found.rows, *[""] * (found.row_count - len(found.rows))]
        text = "".join(row.ljust(found.columns) for row in rows)
        if " " not in legend and " " not in objects:
            text = text.replace(" ", blank)
        cells = np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(-1, found.columns)
        self.legend: str = legend
        self._taken = taken
        super().__init__(source, tiles, cells, (legend + "".join(self.spare_marks()))[: len(tiles)])
        self.clear, self.objects = ord(blank), objects

    def spare_marks(self, besides: Collection[str] = ()) -> Iterator[str]:
        """The characters by which the legend may grow."""
        used = {*self.legend, *self._taken, *besides}
        return (mark for mark in _SPARE_MARKS if mark not in used)

    def with_cells(self, cells: Cells) -> Changes:
        """The legend grows to name any tile that is used for the first time."""
        if np.array_equal(cells, self.cells):
            return {}
        used = "".join(map(chr, np.unique(cells)))
        if not set(used) <= {*self.marks, *tile_numbers(self._settings)}:
            raise self.source.error("it has no such tiles or objects")
        values = self._legend_for(used)
        if cells.shape != self.cells.shape and "grid" in self._settings:
            values["grid"] = list(cells.shape[::-1])
        return self._with_settings(values) | {self.path: self._written(cells, values)}

    def with_tile_order(self, order: Sequence[int | None]) -> tuple[bytes, Settings, int]:
        """The file, the settings that change, and the number of cells that lose their tile.

        `order` has each tile's old index, or None for a new tile. Characters move with their tiles.
        """
        named = dict(enumerate(self.legend))
        length = max((at + 1 for at, old in enumerate(order) if old in named), default=0)
        spare = self.spare_marks()
        legend = "".join(named[old] if old in named else next(spare) for old in order[:length])
        values = {"legend": legend} | {
            flag: "".join(mark for mark in self._settings.get(flag, "") if mark in legend)
            for flag in FLAGS
        }
        values = {key: new for key, new in values.items() if new != self._settings.get(key, "")}
        gone = {*self.legend} - {*legend}
        count = int(np.isin(self.cells, [*map(ord, gone)]).sum())
        emptied = np.isin(self.cells, [*map(ord, gone - {*self.objects, *EMPTY})])
        if not emptied.any():
            return self.source.content(), values, count
        return self._written(np.where(emptied, self.clear, self.cells), values), values, count

    def resized(self, columns: int, rows: int) -> Changes:
        check_size(self.source, columns, rows)
        return self.with_cells(raster.resized(self.cells, columns, rows, self.clear))

    def has_flag(self, mark: str, flag: str) -> bool:
        """`flag` is "solid" or "one_way"."""
        return mark in self._settings.get(flag, "")

    def with_flag(self, mark: str, flag: str, on: bool) -> Changes:
        """A tile is solid or one-way, or neither."""
        values = self._legend_for(mark)
        for each in FLAGS:
            marked = self._settings.get(each, "")
            wanted = marked.replace(mark, "") + (mark if on and each == flag else "")
            if set(wanted) != set(marked) and (on or each == flag):
                values[each] = wanted
        return self._with_settings(values)

    def mark_for(self, name: str, besides: Collection[str] = ()) -> str:
        """The character that a new type of object would get."""
        used = {*self.marks, *self.objects, *EMPTY, *besides}
        initials = [letter for letter in name.upper() if letter.isalnum()]
        return next(mark for mark in (*initials, *_SPARE_MARKS) if mark not in used)

    def with_object(self, mark: str, name: str) -> Changes:
        """Adds a type of object, or renames one."""
        return self._with_settings({"objects": {**self.objects, mark: name}})

    def _written(self, cells: Cells, values: Settings) -> bytes:
        text, found = TextLines(self.source.content()), self._text_map
        count = len(cells)
        changed = np.ones(count, bool)
        if cells.shape == self.cells.shape:
            changed = (cells != self.cells).any(axis=1)
            count = max(len(found.rows), int(np.flatnonzero(changed)[-1]) + 1)
        rows = [
            found.rows[y] if y < len(found.rows) and not changed[y] else _row(cells[y])
            for y in range(count)
        ]
        text.replace(found.lines, rows)
        if self.clear == ord(" "):
            self._check_spaces({self.path: text.content()}, values, cells)
        return text.content()

    def _legend_for(self, marks: str) -> dict[str, object]:
        needed = max(self.marks.find(mark) for mark in marks) + 1
        return {"legend": self.marks[:needed]} if needed > len(self.legend) else {}

    def _with_settings(self, values: Settings) -> Changes:
        """It names the map too, so that the map's undo finds the step."""
        return {self.path: self.source.content()} | self._configure(values) if values else {}

    def _check_spaces(self, changes: Changes, values: Settings, cells: Cells) -> None:
        """Where `.` is a tile, empty cells are spaces, and the parser drops those at the edges."""
        settings = {**self._settings, **values}
        source = replace(self.source, drafts=changes, settings_of=lambda _: settings)
        again = TextMapDocument(source, self.tiles, self.objects, self._configure)
        if not np.array_equal(again.cells, np.where(cells == self.clear, again.clear, cells)):
            raise source.error('"." is not empty in this map, so its edges cannot be left empty')


def _row(cells: Cells) -> str:
    return cells.astype("<u4").tobytes().decode("utf-32-le")
