"""Reads text art: `#` ink, `o` paper, `.` transparent.

Frames stand side by side with spaces between, or below each other with blank lines between.
`[name]` starts a section, and `;` a comment.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from pillbox_tools.rom.convert.source import Source

MAX_FRAMES_IN_A_FILE = 4096
INK, PAPER, CLEAR = b"#o."
COMMENT = ";"

_HEADING = re.compile(r"\[(.+?)\]\s*(;.*)?")
_STRANGER = re.compile(r"[^#o.\s]")
_SHADES = bytes.maketrans(b"#o.", b"\x00\xff\xff")
_ALPHAS = bytes.maketrans(b"#o.", b"\xff\xff\x00")


class Block(NamedTuple):
    """Frames that stand side by side."""

    lines: list[int]  # each row's line number
    frames: list[tuple[str, ...]]  # each frame's rows


@dataclass
class Section:
    name: str  # "" before the first heading
    line: int
    blocks: list[Block] = field(default_factory=list)

    @cached_property
    def frames(self) -> list[Image.Image]:
        """In mode "LA"."""
        return [
            picture_of("".join(rows).encode(), (len(rows[0]), len(rows)))
            for block in self.blocks
            for rows in block.frames
        ]

    @property
    def frame_lines(self) -> list[int]:
        return [block.lines[0] for block in self.blocks for _ in block.frames]


def picture_of(pixels: bytes, size: tuple[int, int]) -> Image.Image:
    bands = [Image.frombytes("L", size, pixels.translate(each)) for each in (_SHADES, _ALPHAS)]
    return Image.merge("LA", bands)


def read_art(source: Source) -> list[Section]:
    sections = [Section("", 1)]
    block: list[tuple[int, list[str]]] = []
    room = MAX_FRAMES_IN_A_FILE
    for number, raw in enumerate([*source.text().split("\n"), ""], 1):
        line = raw.strip()
        heading = _HEADING.fullmatch(line)
        if line and not heading:
            pixels = line.partition(COMMENT)[0]
            if stranger := _STRANGER.search(pixels):
                raise source.error(
                    f"{stranger[0]!r} is not a pixel. Use # for ink, o for paper and . for "
                    "transparent; a comment starts with ;",
                    number,
                )
            if pixels:
                block.append((number, pixels.split()))
            continue
        if block:
            room -= len(block[0][1])
            if room < 0:
                raise source.error(f"a file may hold {MAX_FRAMES_IN_A_FILE} frames", block[0][0])
            sections[-1].blocks.append(_checked(source, block))
            block = []
        if heading:
            sections.append(Section(unicodedata.normalize("NFC", heading[1].strip()), number))
    if len(sections) > 1 and not sections[0].blocks:
        del sections[0]
    for section in sections:
        if not section.blocks:
            raise source.error("there is no picture here", section.line)
    return sections


def _checked(source: Source, block: list[tuple[int, list[str]]]) -> Block:
    first_line, first_row = block[0]
    widths = [len(piece) for piece in first_row]
    for number, row in block:
        found = [len(piece) for piece in row]
        if found != widths:
            raise source.error(
                f"this row is {_listed(found)} pixels wide, "
                f"but line {first_line} is {_listed(widths)}",
                number,
            )
    rows = (row for _, row in block)
    return Block([number for number, _ in block], list(zip(*rows, strict=True)))


def _listed(widths: list[int]) -> str:
    return " + ".join(map(str, widths[:16])) + (" + ..." if len(widths) > 16 else "")
