"""What the converters of Tiled maps and of text maps share."""

from collections.abc import Sequence
from typing import Any

from PIL import Image

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.encode import check_grid, encode_tilemap
from pillbox_tools.rom.convert.source import HEAP_BYTES, Source

SOLID = 1
ONE_WAY = 2

_BYTES_PER_OBJECT = 80  # the least that a dict of six keys takes on the console


def check_size(source: Source, columns: int, rows: int) -> None:
    try:
        check_grid(columns, rows)
    except PillboxError as error:
        raise source.error(str(error)) from None


def encode_grid(
    source: Source,
    tiles: Sequence[Image.Image],
    columns: int,
    cells: Sequence[int],
    objects: list[dict[str, Any]],
    flags: Sequence[int],
) -> bytes:
    if 2 * len(cells) + _BYTES_PER_OBJECT * len(objects) > HEAP_BYTES:
        raise source.error(
            f"its {len(objects):,} objects cannot fit the console's heap. Make some of them tiles."
        )
    source.maps.append((tiles, columns, cells))
    return encode_tilemap(tiles, columns, len(cells) // columns, cells, objects, flags)
