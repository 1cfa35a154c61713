"""Makes a tile map from rows of characters, whose meanings stand in rom.toml."""

from typing import Any, NamedTuple

from pillbox_tools.rom.convert.grid import ONE_WAY, SOLID, check_size, encode_grid
from pillbox_tools.rom.convert.source import Settings, Source
from pillbox_tools.rom.convert.sprites import read_frames

EMPTY = ". "


class TextMap(NamedTuple):
    lines: list[int]  # the number of each row that is written
    rows: list[str]  # may be fewer and shorter than the map
    columns: int
    row_count: int


def convert_text_map(source: Source) -> dict[str, bytes]:
    settings = source.settings
    tiles = read_frames(tile_set_of(source))
    text_map = read_text_map(source, len(tiles))
    types: dict[str, str] = settings.get("objects", {})
    numbers = tile_numbers(settings)
    width, height = tiles[0].size
    cells: list[int] = []
    objects: list[dict[str, Any]] = []
    for y, row in enumerate(text_map.rows):
        for x, character in enumerate(row.ljust(text_map.columns)):
            cells.append(numbers[character])
            if character in types:
                place = {"x": x * width, "y": y * height, "width": width, "height": height}
                objects.append({"name": "", "type": types[character], **place})
    cells += [0] * (text_map.columns * text_map.row_count - len(cells))
    flags = [0] * len(tiles)
    for key, flag in (("solid", SOLID), ("one_way", ONE_WAY)):
        for character in settings.get(key, ""):
            flags[numbers[character] - 1] |= flag
    return {"": encode_grid(source, tiles, text_map.columns, cells, objects, flags)}


def tile_set_of(source: Source) -> Source:
    if "tiles" not in source.settings or "legend" not in source.settings:
        raise source.error(
            'a text map needs tiles = "tiles.art" and legend = "#=" in its table in rom.toml. '
            "To pack the file as data, set raw = true there."
        )
    return source.other(source.path.parent / source.settings["tiles"])


def tile_numbers(settings: Settings) -> dict[str, int]:
    """For each character that a map may hold."""
    numbers = dict.fromkeys([*EMPTY, *settings.get("objects", {})], 0)
    return numbers | {character: number for number, character in enumerate(settings["legend"], 1)}


def read_text_map(source: Source, tile_count: int) -> TextMap:
    settings = source.settings
    flagged = settings.get("solid", "") + settings.get("one_way", "")
    _check_legend(source, settings["legend"], flagged, tile_count)
    rows = _rows(source)
    columns, row_count = settings.get("grid") or (max(len(row) for _, row in rows), len(rows))
    check_size(source, columns, row_count)
    _check_fit(source, rows, columns, row_count)
    known = "".join(tile_numbers(settings))
    for line, row in rows:
        if rest := row.lstrip(known):
            column, signs = len(row) - len(rest) + 1, " ".join(known.replace(" ", ""))
            reason = f"{rest[0]!r} in column {column} is in neither legend nor objects"
            raise source.error(f"{reason}. Use one of: {signs}", line)
    return TextMap([line for line, _ in rows], [row for _, row in rows], columns, row_count)


def _check_legend(source: Source, legend: str, flagged: str, tile_count: int) -> None:
    if len(legend) > tile_count:
        raise source.error(
            f"its legend has {len(legend)} characters, but {source.settings['tiles']} has "
            f"{tile_count} frames. A sheet needs frame_width and frame_height in its own table."
        )
    if len(set(legend)) < len(legend) or ";" in legend:
        raise source.error("its legend may hold each character once, and no semicolon")
    for character in flagged:
        if character not in legend:
            raise source.error(f"{character!r} is solid or one_way, but is not in its legend")


def _check_fit(source: Source, rows: list[tuple[int, str]], columns: int, row_count: int) -> None:
    for y, (line, row) in enumerate(rows):
        if y == row_count:
            reason = f"there is room for {row_count} rows, and a blank line between rows is one"
            raise source.error(reason, line)
        if len(row) > columns:
            reason = f"this row has {len(row)} cells, spaces included, but {columns} fit"
            raise source.error(reason, line)


def _rows(source: Source) -> list[tuple[int, str]]:
    """The rows with their line numbers. Blank lines count only between other rows."""
    rows = [
        (number, line.partition(";")[0].rstrip())
        for number, line in enumerate(source.text().split("\n"), 1)
        if not line.lstrip().startswith(";")
    ]
    filled = [index for index, (_, row) in enumerate(rows) if row]
    if not filled:
        raise source.error("there is no map here")
    return rows[filled[0] : filled[-1] + 1]
