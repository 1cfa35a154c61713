"""Compares the screen with ASCII art and reference pictures."""

import re
from functools import lru_cache
from pathlib import Path

from PIL import Image

from pillbox_base.errors import PillboxError
from pillbox_base.files import replacing
from pillbox_emulator.console import run_script
from pillbox_emulator.picture import HEIGHT, WIDTH, Picture
from pillbox_tools.rom.convert.pictures import in_two_colours, read_picture
from pillbox_tools.rom.convert.source import Source

Rows = list[str]

_CONTEXT = 4  # pixels shown around a difference
_MARKS = {("#", "."): "-", (".", "#"): "+"}
_INVERTED = str.maketrans("#.", ".#")
_RENDER = """
from pillbox import screen
from pillbox._draw.canvas import to_pages
pages = bytearray(1024)
for font in (None, screen.TINY):
    screen.clear()
    screen.text({text!r}, 0, 0, screen.INK, font)
    to_pages(pages)
    print(pages.hex())
"""


def parse_art(art: str) -> Rows:
    rows = art.split()
    if not rows or any(len(row) != len(rows[0]) or row.strip("#.?") for row in rows):
        raise ValueError("Art is rows of one length, made of # (ink), . (paper) and ? (either).")
    return rows


def read_reference(file: Path) -> Rows:
    """Dark is ink, light is paper, and transparent is either."""
    picture = in_two_colours(read_picture(Source(file))[0], {})
    if picture.size != (WIDTH, HEIGHT):
        raise PillboxError(f"{file}: it is {picture.width}x{picture.height}, not {WIDTH}x{HEIGHT}")
    shades, alphas = (band.tobytes() for band in picture.split())
    pixels = "".join("#."[s > 0] if a else "?" for s, a in zip(shades, alphas, strict=True))
    return [pixels[start : start + WIDTH] for start in range(0, len(pixels), WIDTH)]


def save_png(screen: Picture, file: Path, scale: int) -> None:
    with replacing(file) as output:
        size = (WIDTH * scale, HEIGHT * scale)
        screen.image().resize(size, Image.Resampling.NEAREST).save(output, "PNG")


def find(screen: Picture, rows: Rows) -> list[tuple[int, int]]:
    if len(rows[0]) > WIDTH:
        return []
    next_row = f"(?s:.{{{WIDTH + 1 - len(rows[0])}}})"
    pattern = next_row.join(row.replace(".", r"\.").replace("?", ".") for row in rows)
    starts = (match.start() for match in re.finditer(f"(?={pattern})", _art(screen)))
    return [divmod(start, WIDTH + 1)[::-1] for start in starts]


def difference(screen: Picture, expected: Rows, x: int, y: int) -> str:
    """Empty if the screen shows `expected` with its top left corner at (x, y)."""
    width, height = len(expected[0]), len(expected)
    if not (0 <= x <= WIDTH - width and 0 <= y <= HEIGHT - height):
        raise ValueError(f"Art of {width}x{height} at ({x}, {y}) does not lie on the screen.")
    shown = [list(row) for row in _art(screen).split()]
    wrong = []
    for row, wanted in enumerate(expected, y):
        for column, pixel in enumerate(wanted, x):
            if mark := _MARKS.get((pixel, shown[row][column])):
                shown[row][column] = mark
                wrong.append((column, row))
    if not wrong:
        return ""
    columns, rows = (
        range(max(min(places) - _CONTEXT, 0), min(max(places) + _CONTEXT + 1, end))
        for places, end in zip(zip(*wrong, strict=True), (WIDTH, HEIGHT), strict=True)
    )
    return "\n".join(
        [
            f"The screen differs in {len(wrong)} pixel{'s' * (len(wrong) > 1)}, first at "
            f"{wrong[0]}. + is ink that should not be there, - is ink that is missing.",
            f"     x={columns.start}",
            *(f"y={row:<3}{''.join(shown[row][columns.start : columns.stop])}" for row in rows),
        ]
    )


@lru_cache(maxsize=256)
def renderings(text: str) -> list[Rows]:
    """The ways in which the SDK's own fonts can show `text`, each cropped to its ink."""
    found = []
    for pages in run_script(_RENDER.format(text=str(text)), "host")[0].split():
        rows = _cropped(Picture(bytes.fromhex(pages)).art().split())
        if not rows:
            raise ValueError(f"{text!r} has nothing to look for.")
        for scale in range(1, 5):
            large = ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]
            found += [large, [row.translate(_INVERTED) for row in large]]
    return found


def _cropped(rows: Rows) -> Rows:
    inked = [number for number, row in enumerate(rows) if "#" in row]
    if not inked:
        return []
    left = min(rows[number].index("#") for number in inked)
    right = max(rows[number].rindex("#") for number in inked)
    return [row[left : right + 1] for row in rows[inked[0] : inked[-1] + 1]]


_art = lru_cache(maxsize=1)(Picture.art)
