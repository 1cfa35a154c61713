"""Packs pictures into sprite, font and tile map files: see docs/internals/asset-formats.md."""

import json
import struct
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from pillbox_base.errors import PillboxError

MAX_BYTES = 65_535
MAX_SPRITE_BYTES = 2**19 - 4
MAX_TILES = 8192
MAX_TILE_SIZE = 256
MAX_CELLS = 100_000  # each takes three bytes of the heap while the map loads
MAX_SIDE = 65_535
MAX_GLYPH_SIZE = 255

_INK_ONLY, _OPAQUE, _MASKED = range(3)
_SPRITE_HEADER_WORDS = 7
_FALLBACK = "\x7f"


def encode_sprite(frames: Sequence[Image]) -> bytes:
    """Pack "LA" pictures of one size: dark is ink, light is paper, transparent is left alone."""
    if not frames or 0 in frames[0].size:
        raise PillboxError("a sprite needs at least one pixel")
    width, height = frames[0].size
    if any(frame.size != (width, height) for frame in frames):
        raise PillboxError("a sprite's frames must all be of one size")
    _check_size("sprite", len(frames) * width * height // 8, MAX_SPRITE_BYTES)
    pixels = np.stack([np.asarray(frame.convert("LA")) for frame in frames])
    shown = pixels[..., 1] >= 128
    ink = shown & (pixels[..., 0] < 128)
    paper = shown & ~ink
    kind = _INK_ONLY if not paper.any() else _OPAQUE if shown.all() else _MASKED
    planes = np.stack([ink, paper], axis=1).reshape(-1, height, width) if kind == _MASKED else ink
    # A plane never straddles more words than it must.
    stride = 1 << (height - 1).bit_length() if height <= 32 else -(-height // 32) * 32
    strip = np.pad(planes, ((0, 0), (0, stride - height), (0, 0))).reshape(-1, width)
    words = _bands(strip, 32)
    size = _SPRITE_HEADER_WORDS + len(words) // 4 + 1
    _check_size("sprite", size * 4, MAX_SPRITE_BYTES)
    header = struct.pack("<4s6I", b"PBS\1", size, width, height, len(frames), kind, stride)
    return _sealed(header + words)


def encode_font(height: int, glyphs: Mapping[str, Image]) -> bytes:
    """Pack one "L" picture for each character, dark for ink and as wide as its advance."""
    if not 1 <= height <= MAX_GLYPH_SIZE:
        raise PillboxError(f"a font must be 1 to {MAX_GLYPH_SIZE} pixels high, not {height}")
    if not glyphs:
        raise PillboxError("a font needs at least one character")
    inks = {character: _glyph_ink(character, image, height) for character, image in glyphs.items()}
    # The blank column that usually ends every glyph is stored once, as the gap.
    gap = int(all(ink.shape[1] > 0 and not ink[:, -1].any() for ink in inks.values()))
    blank = np.zeros((height, max(2, height // 2)), dtype=bool)
    inks[_FALLBACK] = inks.get("?", _empty_box(height, gap))
    inks.setdefault(" ", blank)
    others = sorted(character for character in inks if character > _FALLBACK)

    start = 200 + 4 * len(others)
    records = bytearray()
    places: dict[bytes, int] = {}

    def place(character: str) -> int:
        ink = inks.get(character, inks[_FALLBACK])
        width = ink.shape[1] - gap
        record = bytes([width]) + _bands(ink[:, :width], 8)
        if record not in places:
            places[record] = start + len(records)
            records.extend(record)
            _check_size("font", start + len(records) + 4)
        return places[record]

    table = [place(chr(code)) for code in range(32, 128)]
    table += [number for character in others for number in (ord(character), place(character))]
    header = struct.pack(f"<4sBBH{len(table)}H", b"PBF\1", height, gap, len(others), *table)
    return _sealed(header + records)


def encode_tilemap(
    tiles: Sequence[Image],
    columns: int,
    rows: int,
    cells: Sequence[int],
    objects: list[dict[str, Any]],
    flags: Sequence[int],
) -> bytes:
    """Pack a map. Cell 0 is empty; cell n shows `tiles[n - 1]` and has `flags[n - 1]`."""
    if not 1 <= len(tiles) <= MAX_TILES:
        raise PillboxError(f"a map needs 1 to {MAX_TILES} different tiles, not {len(tiles)}")
    width, height = tiles[0].size
    if max(width, height) > MAX_TILE_SIZE:
        raise PillboxError(
            f"tiles can be at most {MAX_TILE_SIZE}x{MAX_TILE_SIZE} pixels, not {width}x{height}"
        )
    check_grid(columns, rows)
    if len(cells) != columns * rows or len(flags) != len(tiles):
        raise PillboxError("a map needs a tile for each cell, and flags for each tile")
    if not 0 <= min(cells) <= max(cells) <= len(tiles):
        raise PillboxError(f"a cell names a tile that is not among the map's {len(tiles)}")
    listing = json.dumps(objects, ensure_ascii=False, separators=(",", ":")).encode()
    _check_size("map's list of objects", len(listing))
    version = cell_bytes = 1 if len(tiles) < 256 else 2
    header = struct.pack("<3sB4H", b"PBM", version, columns, rows, len(tiles), len(listing))
    grid = np.array(cells, f"<u{cell_bytes}").tobytes()
    return _sealed(header + bytes([0, *flags]) + grid + listing) + encode_sprite(tiles)


def check_grid(columns: int, rows: int) -> None:
    if not (0 < columns <= MAX_SIDE and 0 < rows <= MAX_SIDE and columns * rows <= MAX_CELLS):
        raise PillboxError(
            f"a map of {columns}x{rows} tiles cannot fit the console's heap, "
            f"which holds from 1 to {MAX_CELLS:,} cells, and {MAX_SIDE:,} in a line"
        )


def _empty_box(height: int, gap: int) -> NDArray[np.bool_]:
    """What a font with no question mark shows for a character that it lacks."""
    box = np.ones((max(1, height - 1), max(3, height // 2)), dtype=bool)
    box[1:-1, 1:-1] = False
    return np.pad(box, ((0, height - len(box)), (0, gap)))


def _glyph_ink(character: str, image: Image, height: int) -> NDArray[np.bool_]:
    if len(character) != 1 or ord(character) > 0xFFFF:
        raise PillboxError(f"a font can hold single characters up to U+FFFF, not {character!r}")
    if image.height != height or image.width > MAX_GLYPH_SIZE:
        raise PillboxError(
            f"the character {character!r} is {image.width}x{image.height} pixels; "
            f"it must be {height} high and at most {MAX_GLYPH_SIZE} wide"
        )
    return np.frombuffer(image.convert("L").tobytes(), np.uint8).reshape(height, image.width) < 128


def _bands(ink: NDArray[np.bool_], depth: int) -> bytes:
    """Cut a bitmap into bands of `depth` rows, each column a number with the top in bit 0."""
    height, width = ink.shape
    count = -(-height // depth)
    bands = np.pad(ink, ((0, count * depth - height), (0, 0))).reshape(count, depth, width)
    return np.packbits(bands.transpose(0, 2, 1), axis=2, bitorder="little").tobytes()


def _sealed(data: bytes) -> bytes:
    return data + struct.pack("<I", zlib.crc32(data))


def _check_size(what: str, size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise PillboxError(f"the {what} needs {size:,} bytes or more; the limit is {limit:,}")
