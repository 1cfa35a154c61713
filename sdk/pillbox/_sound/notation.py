"""The tune notation's parser, for the console and the builder alike. See docs/make/sound.md."""

import re

from pillbox._sound import instruments
from pillbox._sound.instruments import DRUMS, INSTRUMENTS, SETTINGS
from pillbox._sound.score import LONGEST_STEP, MOST_STEPS, MOST_TRACKS, SECOND, Score, duration
from pillbox._sound.sequencer import MILLISECOND, VOLUME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._sound.score import Instrument, Note

WHOLE_NOTE = 240 * SECOND  # at one beat a minute
SCALE = "c d ef g a b"
_PITCH = "[a-g][#b]?[0-8]?"
NOTE = r"(~?)(%s|%s|r|-)(>%s)?(/[0-9]+\.?|:[0-9]+)?$" % ("|".join(DRUMS), _PITCH, _PITCH)


def _number(digits: str, least: int, most: int, what: str) -> int:
    if len(digits) > 5 or not re.match("[0-9]+$", digits) or not least <= int(digits) <= most:
        raise ValueError("%s must be from %d to %d" % (what, least, most))
    return int(digits)


class Parser:
    """Reads words in lower case, one by one, into `score`."""

    def __init__(self) -> None:
        self.score = Score()
        self.notes = self.score.tracks[0]  # of the track that is being read
        self.tempo = self.first_tempo = 120
        self.loop_line = 0
        # Each open [: how many notes and tempos came before it, its time, and its line.
        self.repeats: list[tuple[int, int, int, int]] = []
        self._count = 0  # of notes, in all tracks
        self._begin_track()

    def read(self, word: str, line: int) -> None:
        if word == "track":
            self._next_track()
        elif word == "loop":
            self._mark_loop(line)
        elif word == "[":
            self.repeats.append((len(self.notes), len(self.score.tempos), self._time, line))
        elif word[0] == "]":
            self._repeat(_number(word[1:] or "2", 1, 99, "a repeat"))
        elif word[0] == "@":
            if word[1:] not in INSTRUMENTS:
                raise ValueError("the instruments are @" + ", @".join(sorted(INSTRUMENTS)))
            self.instrument: Instrument = self._at_volume(INSTRUMENTS[word[1:]])
        elif "=" in word:
            setting, _, digits = word.partition("=")
            if setting not in SETTINGS:
                raise ValueError("the settings are " + ", ".join(sorted(SETTINGS)))
            _, least, most = SETTINGS[setting]
            value = _number(digits, least, most, "the " + setting)
            self.instrument = instruments.changed(self.instrument, setting, value)
        elif word[0] == "t" and not word.startswith("tom"):
            self.tempo = _number(word[1:], 1, 999, "the tempo")
        else:
            self._note(word)

    def _begin_track(self) -> None:
        self.tempo = self.first_tempo
        self.octave = 5
        self.length = "/4"
        self.instrument = INSTRUMENTS["square"]
        self._time = 0

    def _next_track(self) -> None:
        if self.repeats:
            raise ValueError("the [ on line %d is not closed" % self.repeats[-1][-1])
        if self.notes:
            if len(self.score.tracks) == MOST_TRACKS:
                raise ValueError("a tune has at most %d tracks" % MOST_TRACKS)
            self.notes = []
            self.score.tracks.append(self.notes)
            self._begin_track()

    def _mark_loop(self, line: int) -> None:
        if self.loop_line or self.repeats or len(self.score.tracks) > 1:
            raise ValueError("it goes once, in the first track, outside any [ ]")
        self.score.loop, self.loop_line = self._time, line

    def _repeat(self, times: int) -> None:
        if not self.repeats:
            raise ValueError("there is no [ before it")
        first_note, first_tempo, start, _ = self.repeats.pop()
        notes, length = self.notes[first_note:], self._time - start
        self._make_room(len(notes) * (times - 1))
        tempos = self.score.tempos[first_tempo:]
        if tempos and tempos[0][0] > start:
            tempos.insert(0, (start, self.score.tempos[first_tempo - 1][1]))
        for _ in range(times - 1):
            for time, beat in tempos:
                self._set_beat(self._time + time - start, beat)
            self.notes.extend(notes)
            self._time += length

    def _note(self, word: str) -> None:
        match = re.match(NOTE, word)
        if not match:
            raise ValueError("expected a note such as c, f#5, bb4/8, c6>c4:200 or kick")
        is_noisy, name, slide = bool(match.group(1)), match.group(2), match.group(3)
        if (slide or is_noisy) and (name in "r-" or name in DRUMS):
            raise ValueError("only a note can slide or be noise")
        self.length = match.group(4) or self.length
        length = self._units()
        if len(self.score.tracks) == 1:
            self.first_tempo = self.first_tempo if self.notes else self.tempo
            self._set_beat(self._time, WHOLE_NOTE // (4 * self.tempo))
        self._time += length
        note: Note = length, 0, 0, False, self.instrument, ""
        if name == "-":
            if len(self.notes) == (self.repeats[-1][0] if self.repeats else 0):
                raise ValueError("there is no note before it to hold")
            held = self.notes.pop()
            note = (held[0] + length,) + held[1:]
        else:
            self._make_room(1)
            if name in DRUMS:
                pitch, drum = DRUMS[name]
                note = length, pitch, pitch, False, self._at_volume(drum), name
            elif name != "r":
                first = self._pitch(name)
                last = self._pitch(slide[1:]) if slide else first
                note = length, first, last, is_noisy, self.instrument, ""
        if note[0] > LONGEST_STEP:
            raise ValueError("a note lasts at most 21 seconds")
        self.notes.append(note)

    def _at_volume(self, instrument: "Instrument") -> "Instrument":
        return instruments.changed(instrument, "volume", self.instrument[VOLUME])

    def _set_beat(self, time: int, beat: int) -> None:
        tempos = self.score.tempos
        if not tempos or tempos[-1][1] != beat:
            tempos.append((time, beat))

    def _pitch(self, name: str) -> int:
        if name[-1].isdigit():
            self.octave = int(name[-1])
        return 12 * self.octave + 12 + SCALE.find(name[0]) + ("#" in name) - ("b" in name[1:])

    def _units(self) -> int:
        digits = self.length[1:].rstrip(".")
        if self.length[0] == ":":
            return _number(digits, 1, 21000, "milliseconds") * MILLISECOND
        whole = WHOLE_NOTE * 3 // 2 if self.length[-1] == "." else WHOLE_NOTE
        return whole // (self.tempo * _number(digits, 1, 64, "a note's length"))

    def _make_room(self, notes: int) -> None:
        self._count += notes
        if self._count > MOST_STEPS:
            raise ValueError("a tune has at most %d notes" % MOST_STEPS)


def words(line: str) -> "list[str]":
    """A line's words, up to its comment."""
    found = []
    for word in line.replace("|", " ").replace("[", " [ ").replace("]", " ]").split():
        if word[0] == "#":
            break
        found.append(word)
    return found


def parse(text: str) -> Score:
    """A ValueError's message begins `line N: `."""
    parser = Parser()
    number = 0
    for line in text.split("\n"):
        number += 1
        for word in words(line):
            try:
                parser.read(word.lower(), number)
            except ValueError as error:
                raise ValueError("line %d: '%s': %s" % (number, word[:20], error))
    score = parser.score
    if parser.repeats:
        raise ValueError("line %d: '[' is never closed" % parser.repeats[-1][-1])
    if not parser.notes:
        score.tracks.pop()
    if not score.tracks:
        raise ValueError("line 1: the tune has no notes")
    if score.loop == duration(score.tracks[0]):
        raise ValueError("line %d: 'loop' has no notes after it" % parser.loop_line)
    return score
