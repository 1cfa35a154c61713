"""The tune notation's parser, for the console and the builder alike. See docs/make/sound.md."""

import re

# No const() here: the builder imports this module, and has no `micropython`.
# The stored form, which pillbox.sound describes. Fixed for SDK version 1.
FORMAT = 1
UNITS_PER_SECOND = 768000
LONGEST_STEP = 1 << 24
MOST_STEPS = 40_000
STEP = 5
NOISE = 128

WHOLE_NOTE = 240 * UNITS_PER_SECOND  # at one beat a minute
SCALE = "c d ef g a b"
NOTE = r"(~?)([a-g][#b]?[0-8]?|r|-)(>[a-g][#b]?[0-8]?)?(/[0-9]+\.?|:[0-9]+)?$"


def step(length: int, first: int, last: int) -> bytes:
    """One stored step, which slides from the pitch `first` to `last`."""
    if length > LONGEST_STEP:
        raise ValueError("a note lasts at most 21 seconds")
    return (length - 1).to_bytes(3, "little") + bytes((first, last))


def _number(digits: str, most: int, what: str) -> int:
    if len(digits) > 5 or not re.match("[0-9]+$", digits) or not 0 < int(digits) <= most:
        raise ValueError("%s must be from 1 to %d" % (what, most))
    return int(digits)


class Parser:
    def __init__(self) -> None:
        self.data = bytearray((FORMAT,))
        self.tempo = 120
        self.octave = 5
        self.length = "/4"
        self.repeats: list[tuple[int, int]] = []  # each open [: its offset in data, and its line

    def read(self, word: str, line: int) -> None:
        if word == "[":
            self.repeats.append((len(self.data), line))
        elif word[0] == "]":
            if not self.repeats:
                raise ValueError("there is no [ before it")
            times = _number(word[1:] or "2", 99, "a repeat")
            self.add(bytes(self.data[self.repeats.pop()[0] :]), times - 1)
        elif word[0] == "t":
            self.tempo = _number(word[1:], 999, "the tempo")
        else:
            self.note(word)

    def note(self, word: str) -> None:
        match = re.match(NOTE, word)
        if not match:
            raise ValueError("expected a note such as c, f#5, bb4/8 or c6>c4:200")
        name = match.group(2)
        slide = match.group(3)
        noise = NOISE if match.group(1) else 0
        self.length = match.group(4) or self.length
        length = self.units()
        first = last = 0
        if name not in "r-":
            first = last = self.pitch(name) | noise
            if slide:
                last = self.pitch(slide[1:]) | noise
        elif slide or noise:
            raise ValueError("only a note can slide or be noise")
        elif name == "-":
            if len(self.data) == (self.repeats[-1][0] if self.repeats else 1):
                raise ValueError("there is no note before it to hold")
            length += int.from_bytes(self.data[-STEP:-2], "little") + 1
            self.data[-STEP:] = step(length, self.data[-2], self.data[-1])
            return
        self.add(step(length, first, last), 1)

    def pitch(self, name: str) -> int:
        if name[-1].isdigit():
            self.octave = int(name[-1])
        return 12 * self.octave + 12 + SCALE.find(name[0]) + ("#" in name) - ("b" in name[1:])

    def units(self) -> int:
        digits = self.length[1:].rstrip(".")
        if self.length[0] == ":":
            return _number(digits, 21000, "milliseconds") * (UNITS_PER_SECOND // 1000)
        whole = WHOLE_NOTE * 3 // 2 if self.length[-1] == "." else WHOLE_NOTE
        return whole // (self.tempo * _number(digits, 64, "a note's length"))

    def add(self, steps: bytes, times: int) -> None:
        if len(self.data) + len(steps) * times > 1 + MOST_STEPS * STEP:
            raise ValueError("a tune has at most %d notes" % MOST_STEPS)
        self.data.extend(steps * times)


def words(line: str) -> "list[str]":
    """A line's words, up to its comment."""
    found = []
    for word in line.replace("|", " ").replace("[", " [ ").replace("]", " ]").split():
        if word[0] == "#":
            break
        found.append(word)
    return found


def parse(text: str) -> bytes:
    """The stored form of a tune. A ValueError's message begins `line N: `."""
    parser = Parser()
    number = 0
    for line in text.split("\n"):
        number += 1
        for word in words(line):
            try:
                parser.read(word.lower(), number)
            except ValueError as error:
                raise ValueError("line %d: '%s': %s" % (number, word[:20], error))
    if parser.repeats:
        raise ValueError("line %d: '[' is never closed" % parser.repeats[-1][1])
    if len(parser.data) == 1:
        raise ValueError("line 1: the tune has no notes")
    return bytes(parser.data)
