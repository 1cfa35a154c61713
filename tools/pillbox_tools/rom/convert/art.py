"""Reads text art: `#` ink, `o` paper, `.` transparent.

Frames stand side by side with spaces between, or below each other with blank lines between.
`[name]` starts a section, and `;` a comment.
"""

import re
from dataclasses import dataclass, field

from PIL import Image

from pillbox_tools.rom.convert.source import Source, read_text

MAX_FRAMES_IN_A_FILE = 4096

_HEADING = re.compile(r"\[(.+?)\]\s*(;.*)?")
_STRANGER = re.compile(r"[^#o.\s]")
_SHADES = bytes.maketrans(b"#o.", b"\x00\xff\xff")
_ALPHAS = bytes.maketrans(b"#o.", b"\xff\xff\x00")


@dataclass
class Section:
    name: str  # "" before the first heading
    line: int
    frames: list[Image.Image] = field(default_factory=list)  # mode "LA"
    frame_lines: list[int] = field(default_factory=list)


def read_art(source: Source) -> list[Section]:
    sections = [Section("", 1)]
    block: list[tuple[int, list[str]]] = []
    room = MAX_FRAMES_IN_A_FILE
    for number, raw in enumerate([*read_text(source.path).split("\n"), ""], 1):
        line = raw.strip()
        heading = _HEADING.fullmatch(line)
        if line and not heading:
            pixels = line.partition(";")[0]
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
            frames = _frames(source, block)
            sections[-1].frames += frames
            sections[-1].frame_lines += [block[0][0]] * len(frames)
            block = []
        if heading:
            sections.append(Section(heading[1].strip(), number))
    if len(sections) > 1 and not sections[0].frames:
        del sections[0]
    for section in sections:
        if not section.frames:
            raise source.error("there is no picture here", section.line)
    return sections


def _frames(source: Source, block: list[tuple[int, list[str]]]) -> list[Image.Image]:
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
    frames = []
    for index, width in enumerate(widths):
        pixels = "".join(row[index] for _, row in block).encode()
        size = (width, len(block))
        bands = [Image.frombytes("L", size, pixels.translate(each)) for each in (_SHADES, _ALPHAS)]
        frames.append(Image.merge("LA", bands))
    return frames


def _listed(widths: list[int]) -> str:
    return " + ".join(map(str, widths[:16])) + " + ..." * (len(widths) > 16)
