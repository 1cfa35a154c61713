"""Makes a tile map from rows of characters, whose meanings stand in rom.toml."""

from pathlib import Path
from typing import Any

from pillbox_tools.rom.convert.grid import ONE_WAY, SOLID, check_size, encode_grid
from pillbox_tools.rom.convert.source import Source, read_text
from pillbox_tools.rom.convert.sprites import read_frames

_EMPTY = ". "


def convert_text_map(source: Source) -> dict[str, bytes]:
    settings = source.settings
    if "tiles" not in settings or "legend" not in settings:
        raise source.error(
            'a text map needs tiles = "tiles.art" and legend = "#=" in its table in rom.toml. '
            "To pack the file as data, set raw = true there."
        )
    legend: str = settings["legend"]
    types: dict[str, str] = settings.get("objects", {})
    solid, one_way = settings.get("solid", ""), settings.get("one_way", "")
    tiles = read_frames(source.other(source.path.parent / Path(settings["tiles"])))
    _check_legend(source, legend, solid + one_way, len(tiles))

    numbers = dict.fromkeys([*_EMPTY, *types], 0)
    numbers |= {character: number for number, character in enumerate(legend, 1)}
    rows = _rows(source)
    columns, row_count = settings.get("grid") or (max(len(row) for _, row in rows), len(rows))
    check_size(source, columns, row_count)
    _check_fit(source, rows, columns, row_count)
    width, height = tiles[0].size
    cells: list[int] = []
    objects: list[dict[str, Any]] = []
    for y, (line, row) in enumerate(rows):
        for x, character in enumerate(row.ljust(columns)):
            if character not in numbers:
                signs = " ".join(sign for sign in numbers if sign != " ")
                reason = f"{character!r} in column {x + 1} is in neither legend nor objects"
                raise source.error(f"{reason}. Use one of: {signs}", line)
            cells.append(numbers[character])
            if character in types:
                place = {"x": x * width, "y": y * height, "width": width, "height": height}
                objects.append({"name": "", "type": types[character], **place})
    cells += [0] * (columns * row_count - len(cells))
    marks = [*legend, *[None] * (len(tiles) - len(legend))]
    flags = [SOLID * (mark in [*solid]) | ONE_WAY * (mark in [*one_way]) for mark in marks]
    return {"": encode_grid(source, tiles, columns, cells, objects, flags)}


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
        for number, line in enumerate(read_text(source.path).split("\n"), 1)
        if not line.lstrip().startswith(";")
    ]
    filled = [index for index, (_, row) in enumerate(rows) if row]
    if not filled:
        raise source.error("there is no map here")
    return rows[filled[0] : filled[-1] + 1]
