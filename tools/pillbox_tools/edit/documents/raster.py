"""Which cells a line, a shape or a fill covers. Sprites and maps share these."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Cells = NDArray[Any]  # by row, then column
Mask = NDArray[np.bool_]
Point = tuple[int, int]

# Fixed to the picture, so that strokes which meet continue each other's pattern.
PATTERNS = {
    "Solid": ["#"],
    "Dark": ["####", "#.#.", "####", ".#.#"],
    "Half": ["#.", ".#"],
    "Light": ["#...", "..#."],
    "Striped": ["#", "."],
    "Diagonal": ["#...", "...#", "..#.", ".#.."],
}


def pattern(name: str, shape: Sequence[int]) -> Mask:
    tile = np.array([[mark == "#" for mark in row] for row in PATTERNS[name]])
    repeats = (-(-shape[0] // tile.shape[0]), -(-shape[1] // tile.shape[1]))
    return np.tile(tile, repeats)[: shape[0], : shape[1]]


def box(one: Point, other: Point) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, all included."""
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    return left, top, right, bottom


def path(shape: Sequence[int], points: Sequence[Point]) -> Mask:
    return _drawn(shape, lambda pen: pen.line([*points, points[-1]], 1))


def rectangle(shape: Sequence[int], one: Point, other: Point, filled: bool) -> Mask:
    left, top, right, bottom = box(one, other)
    if left == right or top == bottom:  # Pillow would draw it too thick
        return path(shape, [one, other])
    return _drawn(shape, lambda pen: pen.rectangle(box(one, other), 1 if filled else None, 1))


def ellipse(shape: Sequence[int], one: Point, other: Point, filled: bool) -> Mask:
    if one == other:
        return path(shape, [one])
    return _drawn(shape, lambda pen: pen.ellipse(box(one, other), 1 if filled else None, 1))


def region(cells: Cells, start: Point) -> Mask:
    """The cells like the one at `start` that join it by their sides.

    It takes a run of cells at a time, since Pillow's flood fill takes seconds on a large picture.
    """
    alike = np.pad(cells == cells[start[1], start[0]], 1)
    stride = alike.shape[1]
    left_over = bytearray(alike.tobytes())
    seeds = [(start[1] + 1) * stride + start[0] + 1]
    while seeds:
        seed = seeds.pop()
        if not left_over[seed]:
            continue
        first, end = left_over.rfind(0, 0, seed) + 1, left_over.find(0, seed)
        left_over[first:end] = bytes(end - first)
        for offset in (-stride, stride):
            at = first + offset
            while (at := left_over.find(1, at, end + offset)) >= 0:
                seeds.append(at)
                at = left_over.find(0, at)
    reached: Mask = alike & ~np.frombuffer(left_over, np.bool_).reshape(alike.shape)
    return reached[1:-1, 1:-1]


def pasted(cells: Cells, piece: Cells, corner: Point, clear: int | None = None) -> Cells:
    """A copy with `piece` on it, cut off at the edges. Its cells that are `clear` are left out."""
    result, (x, y) = cells.copy(), corner
    piece = piece[max(0, -y) :, max(0, -x) :]
    target = result[max(0, y) :, max(0, x) :][: piece.shape[0], : piece.shape[1]]
    piece = piece[: target.shape[0], : target.shape[1]]
    np.copyto(target, piece, where=True if clear is None else piece != clear)
    return result


def resized(cells: Cells, width: int, height: int, clear: int) -> Cells:
    return pasted(np.full((height, width), clear, cells.dtype), cells, (0, 0))


def _drawn(shape: Sequence[int], draw: Callable[[ImageDraw.ImageDraw], None]) -> Mask:
    image = Image.new("L", (shape[1], shape[0]))
    draw(ImageDraw.Draw(image))
    return np.asarray(image).view(np.bool_)
