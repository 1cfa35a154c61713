"""Writes notes into a .tune file, and leaves its comments, bar lines and other notes as typed.

An octave, a length and a tempo hold until the next is given, so a word means more than it says.
Each word therefore carries what the SDK's parser held as it read it, and spells that out only
where a change before it makes that necessary.
"""

import bisect
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pillbox import _notation
from pillbox_tools.edit.documents.notes import MILLISECOND, Note, duration, notes_in, timed
from pillbox_tools.edit.documents.text_lines import line_end_of, split_lines

_LINE_LENGTH = 90
_TICKS = 192  # in a whole note: both 64ths and triplets are whole numbers of them
_LENGTHS = {
    f"/{part}{dot}": _TICKS // part * (3 if dot else 2) // 2
    for dot in (".", "")  # a plain length wins over a dotted one that is the same
    for part in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
    if not (dot and (part % 3 == 0 or part == 64))
}
_LONGEST_REST = 20_000 * MILLISECOND


class Word(NamedTuple):
    before: str  # the spaces, bar lines and comments in front of it
    text: str
    tempo: int = 0
    octave: int = 0
    length: str = ""
    is_new: bool = False


@dataclass
class _Phrase:
    """A note with its ties, or a whole repeat."""

    words: list[Word] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @property
    def repeats(self) -> bool:
        return bool(self.notes) and self.words[0].text == "["


class TuneText:
    def __init__(self, text: str) -> None:
        self._end = line_end_of(text)
        self._phrases, self._tail = _read(text)
        self.notes = [note for phrase in self._phrases for note in phrase.notes]
        self._words = [word for phrase in self._phrases for word in phrase.words]
        self.tempo = next(word.tempo for word in self._words if _is_note(word))

    def with_notes(self, notes: Sequence[Note]) -> str:
        """Each phrase takes the notes that start in its time. A changed repeat is written out."""
        shares = self._shared_out(notes)
        if any(phrase.repeats and share != phrase.notes for phrase, share in shares):
            words = [
                word
                for phrase, share in shares
                for word in (
                    _unrolled(phrase) if phrase.repeats and share != phrase.notes else phrase.words
                )
            ]
            return TuneText(self._written(words)).with_notes(notes)
        return self._written([word for each in shares for word in _respelled(*each)])

    def with_tempo(self, tempo: int) -> str:
        """Changes the tempo at the start."""
        words = [word.before + word.text for word in self._words]
        first = next(index for index, word in enumerate(self._words) if _is_note(word))
        given = [index for index in range(first) if _is_tempo(self._words[index])]
        if given:
            words[given[-1]] = f"{self._words[given[-1]].before}t{tempo}"
        else:
            words[0] = f"{self._words[0].before}t{tempo} {self._words[0].text}"
        return "".join(words) + self._tail

    def with_only(self, notation: str) -> str:
        """Other words altogether, with the same comments."""
        rest = "".join(word.before for word in self._words[1:]) + self._tail
        comments = "".join(self._end + each for each in re.findall(r"#[^\r\n]*", rest))
        return self._words[0].before + notation + comments + self._end

    def _shared_out(self, notes: Sequence[Note]) -> list[tuple[_Phrase, list[Note]]]:
        shares: list[tuple[_Phrase, list[Note]]] = [(phrase, []) for phrase in self._phrases]
        sounding = [each for each in shares if each[0].notes]
        starts = [at for at, _ in timed([Note(duration(phrase.notes)) for phrase, _ in sounding])]
        for at, note in timed(notes):
            sounding[bisect.bisect(starts, at + MILLISECOND - 1) - 1][1].append(note)
        return shares

    def _written(self, words: Sequence[Word]) -> str:
        parser, column = _notation.Parser(), 0
        parts: list[str] = []
        for word in words:
            before, text = word.before, word.text
            if text and column and not before and text[0] not in "[]" and parts[-1][-1] not in "[ ":
                before = " "
            if word.is_new and before == " " and column > _LINE_LENGTH:
                before = self._end
            if _is_note(word):
                text = f"t{word.tempo} " * (word.tempo != parser.tempo) + _explicit(word, parser)
            for each in text.lower().split():
                parser.read(each, 0)
            if part := before + text:
                parts.append(part)
                last_line = split_lines(part)[-1][0]
                column = len(last_line) + column * (last_line == part)
        return "".join(parts) + self._tail


def _read(text: str) -> tuple[list[_Phrase], str]:
    """The phrases, and what follows the last word."""
    parser, phrases, starts = _notation.Parser(), [_Phrase()], [1]
    line_start = done = 0
    for line, end in split_lines(text):
        for found in _notation.words(line):
            at = text.index(found, max(done, line_start))
            word = Word(text[done:at], found, parser.tempo, parser.octave, parser.length)
            if not parser.repeats and found[0] not in "-tT":
                phrases.append(_Phrase())
                starts.append(len(parser.data))
            parser.read(found.lower(), 0)
            phrases[-1].words.append(word)
            done = at + len(found)
        line_start += len(line) + len(end)
    for phrase, start, stop in zip(phrases, starts, [*starts[1:], None], strict=True):
        phrase.notes = notes_in(parser.data[start:stop])
    return phrases, text[done:]


def _is_tempo(word: Word) -> bool:
    return word.text[:1] in ("t", "T")


def _is_note(word: Word) -> bool:
    return word.text[:1] not in "[]tT"


def _explicit(word: Word, parser: _notation.Parser) -> str:
    """The word, with whatever the parser would not assume at this point."""
    match = re.match(_notation.NOTE, word.text, re.IGNORECASE)
    assert match
    noise, name, slide, length = match.groups("")
    if name not in "rR-" and not name[-1].isdigit() and word.octave != parser.octave:
        name += str(word.octave)
    return noise + name + slide + (length or word.length * (word.length != parser.length))


def _unrolled(phrase: _Phrase) -> list[Word]:
    """Without its outermost brackets."""
    words = phrase.words
    close = max(index for index, word in enumerate(words) if word.text[0] == "]")
    body = words[1:close]
    again = [word._replace(before=" | " if "|" in word.before else " ") for word in body]
    again[0] = again[0]._replace(before=" | ")
    copies = [word._replace(is_new=True) for word in again] * (int(words[close].text[1:] or 2) - 1)
    return [Word(words[0].before, ""), *body, *copies, *_removed(words[close]), *words[close + 1 :]]


def _removed(word: Word) -> list[Word]:
    return [Word(word.before, "")] if word.before.strip(" ") else []


def _respelled(phrase: _Phrase, notes: list[Note]) -> list[Word]:
    if notes == phrase.notes:
        return phrase.words
    first, *others = phrase.words
    words = [word for note in notes for word in _spelled(note, first)]
    words[:1] = [words[0]._replace(before=first.before)] if words else _removed(first)
    return words + [
        each for word in others for each in ([word] if _is_tempo(word) else _removed(word))
    ]


def _spelled(note: Note, place: Word) -> Iterator[Word]:
    while not note.pitch and note.length > _LONGEST_REST + MILLISECOND:
        yield from _spelled(Note(_LONGEST_REST), place)
        note = Note(note.length - _LONGEST_REST)
    text, octave = "r", 0
    if note.pitch:
        name, octave = name_of(note.pitch)
        slide = ">{}{}".format(*name_of(note.slide_to)) * (note.slide_to != note.pitch)
        text = "~" * note.noise + name + slide
    for length in _lengths(note.length, place.tempo):
        yield Word(" ", text, place.tempo, octave, length, is_new=True)
        text = "-" if note.pitch else "r"


def name_of(pitch: int) -> tuple[str, int]:
    """The note's name and its octave."""
    octave, step = divmod(pitch, 12)
    return _notation.SCALE[step].strip() or _notation.SCALE[step - 1] + "#", octave - 1


def _lengths(units: int, tempo: int) -> list[str]:
    """Note values that add up to it, to be tied; or else milliseconds."""
    tick = _notation.WHOLE_NOTE / tempo / _TICKS
    ticks = round(units / tick)
    names = {size: name for name, size in _LENGTHS.items()}
    if abs(units - ticks * tick) < MILLISECOND / 4:
        for family in (1, 3, 4):  # one value, plain ones or triplets
            left, found = ticks, []
            for size in sorted((size for size in names if size % family == 0), reverse=True):
                count, left = divmod(left, size)
                found += [names[size]] * count
            if found and not left and (family > 1 or len(found) == 1):
                return found
    return [f":{max(1, round(units / MILLISECOND))}"]
