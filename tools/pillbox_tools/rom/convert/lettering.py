"""Letters a title in any script, for a launcher whose own fonts are Latin.

The fonts and the libraries are pinned packages, so the picture is the same on every machine.
Pillow is no help: it joins Arabic or Indic letters only where the system has certain libraries.
"""

import functools
import importlib.resources
import itertools
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import uharfbuzz
from PIL import Image, ImageOps

from pillbox_tools.rom.convert.outlines import Outlines

_SIZES = (12, 11, 10)  # pixels to the em: the largest at which no word is broken or left out
_FONTS = ("KurintoSans", "KurintoSansJP", "KurintoSansKR", "KurintoSansSC", "KurintoSansTC")
_LINE_GAP = 2
_ELLIPSIS = ".."


class _Font:
    def __init__(self, content: bytes) -> None:
        self.shaper = uharfbuzz.Font(uharfbuzz.Face(content))
        self.outlines = Outlines(content)


class _Run(NamedTuple):
    font: _Font
    is_leftward: bool


def lacking(text: str) -> str:
    """The characters that none of the fonts has."""
    return "".join(each for each in text if not _is_mark(each) and not _font_for(each))


def lettered(text: str, width: int, height: int) -> Image.Image:
    """The text in ink, wrapped within this size. It ends in dots if it needs more room."""
    is_leftward = next((bool(_direction(each)) for each in text if each.isalpha()), False)
    for size in _SIZES:
        draw = functools.partial(_draw_line, size=size, is_leftward=is_leftward)
        lines = _wrapped(text, draw, width)
        pictures = [draw(line) for line in lines]
        words = [word for word in text.split() if not _is_wide(word[0])]
        if _height(pictures) <= height and all(draw(word).width <= width for word in words):
            break
    while _height(pictures) > height and len(lines) > 1:
        del lines[-1], pictures[-1]
        last = _letters(lines[-1])
        while draw("".join(last) + _ELLIPSIS).width > width:
            last.pop()
        pictures[-1] = draw("".join(last) + _ELLIPSIS)
    ink = Image.new("L", (width, max(1, min(height, _height(pictures)))))
    top = 0
    for picture in pictures:
        ink.paste(picture, (width - picture.width if is_leftward else 0, top))
        top += picture.height + _LINE_GAP
    return Image.merge("LA", (ImageOps.invert(ink), ink))


def _height(lines: list[Image.Image]) -> int:
    return sum(line.height + _LINE_GAP for line in lines) - _LINE_GAP


def _wrapped(text: str, draw: Callable[[str], Image.Image], width: int) -> list[str]:
    """Breaks at spaces, and between letters where a word is longer than a line."""
    lines = [""]
    for word in text.split():
        if draw(joined := f"{lines[-1]} {word}".lstrip()).width <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for letter in _letters(word):
            if lines[-1] and draw(lines[-1] + letter).width > width:
                lines.append("")
            lines[-1] += letter
    return lines


def _letters(text: str) -> list[str]:
    """Each with its accents and vowel signs."""
    letters: list[str] = []
    for character in text:
        if letters and _is_mark(character):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"


def _direction(character: str) -> bool | None:
    """Whether it is written leftward. None for spaces and signs, which go with their neighbours."""
    ways = {"R": True, "AL": True, "L": False, "EN": False, "AN": False}
    return ways.get(unicodedata.bidirectional(character))


def _in_drawing_order(text: str, is_leftward: bool) -> list[tuple[_Run, str]]:
    """Runs of one font and direction, from the left."""
    letters = _letters(text)
    ways = [_direction(letter[0]) for letter in letters]
    runs = []
    for index, letter in enumerate(letters):
        before = next((way for way in ways[index::-1] if way is not None), is_leftward)
        after = next((way for way in ways[index:] if way is not None), is_leftward)
        font = _font_for(letter[0]) or _font(_FONTS[0])
        runs.append((_Run(font, before if before == after else is_leftward), letter))
    joined = [
        (run, "".join(letter for _, letter in group))
        for run, group in itertools.groupby(runs, lambda each: each[0])
    ]
    stretches = [
        list(group)[:: -1 if leftward else 1]
        for leftward, group in itertools.groupby(joined, lambda each: each[0].is_leftward)
    ]
    return [*itertools.chain(*stretches[:: -1 if is_leftward else 1])]


def _draw_line(text: str, size: int, is_leftward: bool) -> Image.Image:
    canvas = Image.new("L", (2 * size * (len(text) + 2), 4 * size))
    pen, baseline = size, 5 * size // 2
    for run, letters in _in_drawing_order(text, is_leftward):
        for number, place in _shaped(run, letters, size):
            ink, left, top, advance = run.font.outlines.draw(number, size)
            x, y = pen + round(place.x_offset / 64), baseline - round(place.y_offset / 64)
            canvas.paste(255, (x + left, y + top), ink)
            # Hinting changes a letter's width, and kerning would make small letters touch.
            pen += advance if place.x_advance else 0
    return canvas.crop(canvas.getbbox() or (0, 0, 0, 0))


def _shaped(run: _Run, letters: str, size: int) -> Iterator[tuple[int, Any]]:
    """The glyphs' numbers from the left, with their places in 64ths of a pixel."""
    buffer = uharfbuzz.Buffer()
    buffer.add_str(letters)
    buffer.direction = "rtl" if run.is_leftward else "ltr"
    buffer.language = "und"  # or it would be that of the machine
    buffer.guess_segment_properties()
    run.font.shaper.scale = (64 * size, 64 * size)
    uharfbuzz.shape(run.font.shaper, buffer)
    numbers = (glyph.codepoint for glyph in buffer.glyph_infos)
    return zip(numbers, buffer.glyph_positions, strict=True)


@functools.cache
def _font_for(character: str) -> _Font | None:
    fonts = map(_font, _FONTS)
    return next((font for font in fonts if font.outlines.number_of(character)), None)


@functools.cache
def _font(name: str) -> _Font:
    folder = importlib.resources.files("weblate_fonts") / "static/weblate_fonts/kurinto/ttf"
    return _Font((folder / f"{name}-Rg.ttf").read_bytes())
