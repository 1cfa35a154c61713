"""Reads a ring tone in RTTTL: `name:d=4,o=5,b=120:8c,8e,g.,p`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from pillbox._sound.score import MOST_STEPS, SECOND, Score
from pillbox_tools.rom.convert.melody import Note, score_of
from pillbox_tools.rom.convert.source import FileError, read_text

_DEFAULTS = {"d": 4, "o": 6, "b": 63}
_RANGES = {"d": ("length", 1, 64), "o": ("octave", 0, 8), "b": ("tempo", 1, 999)}
_IGNORED = "ls"  # the loop count and style of RTX
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11, "h": 11}
_SETTING = re.compile(r"([a-z])(?:pm)?=([0-9]{1,5}|[ncs])")
# Phones and collections differ on where the sharp and the dot stand.
_NOTE = re.compile(r"(?P<d>[0-9]{1,3})?\.?#?(?P<name>[a-hp])[#_]?\.?(?P<o>[0-9])?#?\.{0,2}")


def read_rtttl(path: Path) -> Score:
    # Ring tones are often pasted from source code, with its quotes.
    text = read_text(path).rstrip("\"';\t\n ")
    head, colon, body = text.rpartition(":")
    if not colon:
        raise FileError(path, "expected a ring tone such as name:d=4,o=5,b=120:8c,8e,g", 1)
    name, colon, settings = head.rpartition(":")
    if name.count(":") > 1:  # a name may hold one colon; a ring tone before this one has two
        raise FileError(path, "this holds more than one ring tone. Give each its own file.")
    if not colon and "=" not in settings:
        settings = ""

    defaults = dict(_DEFAULTS)
    for line, word in _words(settings, 1 + name.count("\n")):
        match = _SETTING.fullmatch(word)
        if match and match[1] in _RANGES and match[2].isdigit():
            defaults[match[1]] = _checked(match[1], int(match[2]), path, line)
        elif not match or match[1] not in _IGNORED:
            raise FileError(path, f"'{word[:20]}': expected d=, o= or b= and a number", line)

    words = list(_words(body, 1 + head.count("\n")))
    if sum("p" not in word for _, word in words) > MOST_STEPS:
        raise FileError(path, f"a tune has at most {MOST_STEPS} notes and rests. Shorten it.")
    notes: list[Note] = []
    now = Fraction(0)
    for line, word in words:
        match = _NOTE.fullmatch(word)
        if not match:
            raise FileError(path, f"'{word[:20]}': expected a note such as 8c#6 or 4p", line)
        divisor, octave = (_checked(k, int(match[k] or defaults[k]), path, line) for k in "do")
        dotted = 2 - Fraction(1, 2 ** word.count("."))
        start, now = now, now + Fraction(240, defaults["b"] * divisor) * dotted
        if match["name"] != "p":
            sharp = "#" in word or "_" in word
            notes.append(Note(start, now, 12 * (octave + 1) + _SEMITONES[match["name"]] + sharp))
    score = score_of(notes, now)
    score.tempos = [(0, 60 * SECOND // defaults["b"])]
    return score


def _words(section: str, line: int) -> Iterator[tuple[int, str]]:
    """What stands between commas or line ends, without spaces, each with its line's number."""
    for number, row in enumerate(section.lower().split("\n"), line):
        for item in row.split(","):
            if word := "".join(item.split()):
                yield number, word


def _checked(key: str, value: int, path: Path, line: int) -> int:
    what, least, most = _RANGES[key]
    if not least <= value <= most:
        raise FileError(path, f"the {what} must be from {least} to {most}, not {value}", line)
    return value
