"""Reads a .tune file as words, and writes words out again.

An octave, a length, a tempo and an instrument hold until the next is given, so a word means more
than it says. Each word therefore carries what the SDK's parser held as it read it, and spells
that out only where a change before it makes that necessary.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pillbox._sound import notation
from pillbox._sound.instruments import SETTINGS
from pillbox._sound.sequencer import WAVE
from pillbox_tools.edit.documents.notes import (
    DRUMS,
    FIRST_INSTRUMENT,
    INSTRUMENTS,
    WHOLE,
    Instrument,
    Note,
    at_volume,
    duration,
    milliseconds,
    note_of,
    volume_of,
)
from pillbox_tools.edit.documents.text_lines import split_lines

COMMENT = re.compile(r"#[^\r\n]*")
LOOP = Note(0)  # stands among a track's notes where the word `loop` does

_NOTE = re.compile(notation.NOTE, re.IGNORECASE)
_BARS_IN_A_LINE = 4
_FULL_LINE = 60  # no new bar starts beyond this column
_LONGEST_LINE = 120


class Word(NamedTuple):
    gap: str  # the spaces, bar lines and comments in front of it
    text: str = ""  # none, where a word has gone and left its gap
    tempo: int = 0
    octave: int = 0
    length: str = ""
    time: int = 0  # how long it lasts, if it is a note, a rest or a tie
    instrument: Instrument = FIRST_INSTRUMENT  # a note's own, or else that of the note before
    opens_bar: bool = False  # it is new, and wants a bar line in front of it

    @property
    def is_tempo(self) -> bool:
        return self.text[1:].isdigit() and self.text[0] in "tT"

    @property
    def is_setting(self) -> bool:
        return self.text[:1] == "@" or "=" in self.text


@dataclass
class Phrase:
    """A note with its ties, a whole repeat, or any other word."""

    words: list[Word]
    notes: list[Note] = field(default_factory=list)
    body: list["Phrase"] = field(default_factory=list)  # of a repeat
    times: int = 0


class Reading:
    """`tracks` has the phrases of each, and `tail` is what follows the last word."""

    def __init__(self, text: str) -> None:
        self.tracks: list[list[Phrase]] = [[]]
        self.has_whole_bars = True  # no bar line stands within a whole note, as it does in a waltz
        self._parser = notation.Parser()
        self._open: list[list[Phrase]] = []  # the phrases of each open repeat, from its [
        self._time = 0
        self._instrument = FIRST_INSTRUMENT
        line_start = done = 0
        for line, end in split_lines(text):
            for word in notation.words(line):
                at = text.index(word, max(done, line_start))
                self._read(text[done:at], word)
                done = at + len(word)
            line_start += len(line) + len(end)
        self.tail = text[done:]
        self.tempo = self._parser.first_tempo

    def _read(self, gap: str, text: str) -> None:
        parser, lower = self._parser, text.lower()
        if self._time % WHOLE and "|" in COMMENT.sub("", gap):
            self.has_whole_bars = False
        octave = parser.octave
        parser.read(lower, 0)
        if len(parser.score.tracks) > len(self.tracks):
            self.tracks.append([])
            self._time, self._instrument = 0, FIRST_INSTRUMENT
        time = 0
        if _NOTE.match(text):
            time = time_of(parser.length, parser.tempo, parser.first_tempo)
            self._time += time
            if text[0] != "-":
                self._instrument = parser.instrument
        word = Word(gap, text, parser.tempo, octave, parser.length, time, self._instrument)
        if text == "[":
            self._open.append([Phrase([word])])
        elif text[0] == "]":
            self._close_repeat(word)
        elif text[0] == "-":
            self._tie(word)
        elif time:
            self._phrases.append(Phrase([word], [note_of(parser.notes[-1], time, word.instrument)]))
        else:
            self._phrases.append(Phrase([word], [LOOP] if lower == "loop" else []))

    @property
    def _phrases(self) -> list[Phrase]:
        return self._open[-1] if self._open else self.tracks[-1]

    def _close_repeat(self, word: Word) -> None:
        opening, *body = self._open.pop()
        times, notes = int(word.text[1:] or 2), [note for each in body for note in each.notes]
        self._time += duration(notes) * (times - 1)
        words = [*opening.words, *words_of(body), word]
        self._phrases.append(Phrase(words, notes * times, body, times))

    def _tie(self, word: Word) -> None:
        """The note's phrase takes in all the words since."""
        since: list[Phrase] = []
        while not duration(self._phrases[-1].notes):
            since.insert(0, self._phrases.pop())
        held = self._phrases[-1]
        held.words += [*words_of(since), word]
        last = held.notes[-1]
        if any(phrase.notes for phrase in since):  # the loop point, at which it is struck again
            held.notes += [LOOP, last.lasting(word.time)]
        else:
            held.notes[-1] = last.lasting(last.length + word.time)


def words_of(phrases: Iterable[Phrase]) -> list[Word]:
    return [word for phrase in phrases for word in phrase.words]


def time_of(length: str, tempo: int, first_tempo: int) -> int:
    """Of a length such as "/4." or ":50"."""
    number = int(length[1:].rstrip("."))
    if length[0] == ":":
        return milliseconds(number, first_tempo)
    whole = WHOLE * 3 // 2 if length[-1] == "." else WHOLE
    return whole * first_tempo // (tempo * number)


def written(tracks: Iterable[Sequence[Word]], line_end: str) -> str:
    """Raises ValueError if the parser does."""
    parser, page = notation.Parser(), _Page(line_end)
    for words in tracks:
        page.start_track()
        for word in _with_instruments(words):
            text = _explicit(word, parser) if word.time else word.text
            for each in text.lower().split():
                parser.read(each, 0)
            page.add(word, text)
    return page.text()


class _Page:
    """Joins words, and gives new ones their spaces, bar lines and line ends."""

    def __init__(self, line_end: str) -> None:
        self._line_end = line_end
        self._lines: list[str] = []
        self._line = self._last_word = self._gap = ""
        self._is_at_bar_line = True
        self._wants_bar_line = False

    def start_track(self) -> None:
        self._is_at_bar_line = True

    def add(self, word: Word, text: str) -> None:
        if self._gap and not word.gap.strip(" "):
            word = word._replace(gap="")
        self._gap = self._gap + word.gap if self._gap.strip(" ") else word.gap or self._gap
        self._wants_bar_line |= word.opens_bar
        if not text:
            return
        gap = self._gap
        if gap.strip(" "):
            self._is_at_bar_line = True
        elif self._wants_bar_line and not self._is_at_bar_line:
            is_full = len(self._line) > _FULL_LINE or self._line.count("|") >= _BARS_IN_A_LINE - 1
            gap, self._is_at_bar_line = " |" + (self._line_end if is_full else " "), True
        elif not gap and self._last_word not in ("", "[") and text[0] not in "[]":
            gap = self._line_end if len(self._line) > _LONGEST_LINE else " "
        self._write(gap)
        self._line += text
        self._last_word, self._gap, self._wants_bar_line = text, "", False
        if word.time:
            self._is_at_bar_line = False

    def text(self) -> str:
        self._write(self._gap)
        return "".join(self._lines) + self._line

    def _write(self, gap: str) -> None:
        if gap[:1] == "#" and self._last_word not in ("", "["):
            gap = " " + gap  # or it would be a sharp
        cut = max(gap.rfind("\n"), gap.rfind("\r")) + 1
        if cut:
            self._lines.append(self._line + gap[:cut])
            self._line = ""
        self._line += gap[cut:]


def _explicit(word: Word, parser: notation.Parser) -> str:
    """A note, with whatever the parser would not assume at this point."""
    text = word.text
    if (word.octave, word.length) != (parser.octave, parser.length):
        match = _NOTE.match(text)
        assert match
        noise, name, slide, length = match.groups("")
        lacks_octave = name.lower() not in ("r", "-", *DRUMS) and not name[-1].isdigit()
        if lacks_octave and word.octave != parser.octave:
            name += str(word.octave)
        if word.length != parser.length:
            length = length or word.length
        text = noise + name + slide + length
    return text if word.tempo == parser.tempo else f"t{word.tempo} {text}"


def _with_instruments(words: Sequence[Word]) -> Iterator[Word]:
    """A track's words, with the settings before each note made to give it its instrument."""
    current, waiting = FIRST_INSTRUMENT, []
    for word in words:
        waiting.append(word)
        if word.time and word.text[0] != "-":
            if len(waiting) > 1 or word.instrument != current:
                waiting = _leading_to(waiting, current)
            yield from waiting
            current, waiting = word.instrument, []
    yield from waiting


def _leading_to(words: list[Word], current: Instrument) -> list[Word]:
    """The words since the note before, of which the last is a note."""
    *others, note = words
    wanted, typed = note.instrument, [word for word in others if word.is_setting]
    if not typed:
        if wanted == current:
            return words
        settings = Word(note.gap, " ".join(_settings(current, wanted)), opens_bar=note.opens_bar)
        return [*others, settings, note._replace(gap="")]
    are_idle = wanted == current != typed[0].instrument  # through an edit, and not as typed
    if _after(current, typed) == wanted and not are_idle:
        return words
    kept = [word for word in typed if not word.text.lower().startswith("volume")]
    if wanted == current or at_volume(_after(current, kept), volume_of(wanted)) != wanted:
        kept = []
    changed = []
    for word in words:
        if word.is_setting:
            texts = [word.text] if word in kept else []
            if word is typed[-1]:
                texts += _settings(_after(current, kept), wanted)
            word = word._replace(text=" ".join(texts))
        changed.append(word)
    return changed


def _after(instrument: Instrument, settings: Iterable[Word]) -> Instrument:
    parser = notation.Parser()
    parser.instrument = instrument
    for word in settings:
        parser.read(word.text.lower(), 0)
    return parser.instrument


def _settings(current: Instrument, wanted: Instrument) -> list[str]:
    """The fewest words that turn one instrument into another."""
    volume = volume_of(current)
    starts = [([f"@{name}"], at_volume(each, volume)) for name, each in INSTRUMENTS.items()]
    ways = (
        words
        + [f"{name}={wanted[at]}" for name, (at, *_) in SETTINGS.items() if start[at] != wanted[at]]
        for words, start in (*starts, ([], current))
        if start[WAVE] == wanted[WAVE]
    )
    return min(ways, key=len)
