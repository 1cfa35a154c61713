"""Writes frames into text art, in the places where the builder's parser found the old ones."""

import re
from collections.abc import Sequence

import numpy as np

from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.edit.documents.text_lines import TextLines
from pillbox_tools.rom.convert.art import Section

_BETWEEN = "  "
_LINE_LENGTH = 100

Rows = tuple[str, ...]


def pixels_of(section: Section) -> Cells:
    """By frame, row and column. Each pixel is its character's code."""
    first = section.blocks[0].frames[0]
    text = "".join("".join(rows) for block in section.blocks for rows in block.frames)
    return np.frombuffer(text.encode(), np.uint8).reshape(-1, len(first), len(first[0]))


def new_art(frames: Cells) -> bytes:
    return "".join(f"{row}\n" for row in _laid_out([_rows(frame) for frame in frames])).encode()


def with_frames(content: bytes, section: Section, frames: Cells) -> bytes:
    """Each block of frames keeps its place, and the last makes room for more."""
    text, old = TextLines(content), pixels_of(section)
    start = 0
    for block in section.blocks:
        count = len(block.frames)
        end = len(frames) if block is section.blocks[-1] else start + count
        if not np.array_equal(frames[start:end], old[start : start + count]):
            mine = [_rows(frame) for frame in frames[start:end]]
            if len(mine) == count and frames.shape[1] == old.shape[1]:
                pieces = zip(block.lines, zip(*mine, strict=True), strict=True)
                rows = [_swapped(text.row(number), row) for number, row in pieces]
            else:
                stacked = count == 1 and len(section.blocks) > 1
                rows = _laid_out(mine, 1 if stacked else count, stacked)
            text.replace(block.lines, rows)
        start += count
    return text.content()


def _rows(frame: Cells) -> Rows:
    text, width = frame.tobytes().decode(), frame.shape[1]
    return tuple(text[at : at + width] for at in range(0, len(text), width))


def _swapped(row: str, pieces: Sequence[str]) -> str:
    """With the same spaces between the pieces."""
    following = iter(pieces)
    return re.sub(r"\S+", lambda _: next(following), row)


def _laid_out(frames: Sequence[Rows], least_across: int = 1, stacked: bool = False) -> list[str]:
    rows: list[str] = []
    if frames:
        fitting = _LINE_LENGTH // (len(frames[0][0]) + len(_BETWEEN))
        across = 1 if stacked else max(least_across, fitting)
        for at in range(0, len(frames), across):
            rows += ["", *map(_BETWEEN.join, zip(*frames[at : at + across], strict=True))]
    return rows[1:]
