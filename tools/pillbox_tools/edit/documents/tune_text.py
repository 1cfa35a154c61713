"""Writes notes into a .tune file, and leaves its comments, bar lines and other notes as typed."""

import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pillbox_tools.edit.documents.notes import (
    SLACK,
    WHOLE,
    Note,
    Tune,
    between,
    duration,
    milliseconds,
    name_of,
    timed,
)
from pillbox_tools.edit.documents.text_lines import line_end_of
from pillbox_tools.edit.documents.tune_words import (
    COMMENT,
    LOOP,
    Phrase,
    Reading,
    Word,
    time_of,
    words_of,
    written,
)

Timed = list[tuple[int, Note]]  # notes with their starts

_TICKS = 192  # in a whole note: both 64ths and triplets are whole numbers of them
_TICK = WHOLE // _TICKS
_LENGTHS = {  # by their ticks
    time_of(f"/{part}{dot}", 1, 1) // _TICK: f"/{part}{dot}"
    for dot in (".", "")  # a plain length wins over a dotted one that is the same
    for part in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
    if not (dot and (part % 3 == 0 or part == 64))
}
_LONGEST_REST_MS = 20_000


class TuneText:
    """Of a text that the parser accepts. Its methods give other texts."""

    def __init__(self, text: str) -> None:
        self._line_end = line_end_of(text)
        self._read = Reading(text)
        self.tempo = self._read.tempo
        self.words = [word for track in self._read.tracks for word in words_of(track)]
        tracks = [[note for each in track for note in each.notes] for track in self._read.tracks]
        loop = next((at for at, note in timed(tracks[0]) if note is LOOP), None)
        self.tune = Tune([[note for note in each if note.length] for each in tracks if each], loop)

    def with_tune(self, tune: Tune) -> str:
        """It has the same tracks, and perhaps more."""
        return self._with_tracks(self._read.tracks, tune)

    def without_track(self, index: int) -> str:
        """Its comments stay."""
        tracks, tune = list(self._read.tracks), self.tune
        comments = [Phrase([_comments_of(word)]) for word in words_of(tracks.pop(index))]
        if index:
            tracks[index - 1] = tracks[index - 1] + comments
        else:
            start, first, *others = tracks[0]
            words = [first.words[0]._replace(gap=first.words[0].gap.lstrip(" ")), *first.words[1:]]
            comments.append(Phrase([_comments_of(start.words[0])]))
            tracks[0] = [*comments, replace(first, words=words), *others]
        notes = tune.tracks[:index] + tune.tracks[index + 1 :]
        return self._with_tracks(tracks, Tune(notes, tune.loop))

    def with_tempo(self, tempo: int) -> str:
        """Changes the first tempo, wherever it is given."""
        texts = [
            f"t{tempo}" if word.is_tempo and word.tempo == self.tempo else word.text
            for word in self.words
        ]
        if not any(word.is_tempo for word in itertools.takewhile(_is_timeless, self.words)):
            texts[0] = f"t{tempo} {texts[0]}"
        pairs = zip(self.words, texts, strict=True)
        return "".join(word.gap + text for word, text in pairs) + self._read.tail

    def with_only(self, notation: str) -> str:
        """Other words altogether, with the same comments."""
        rest = "".join(word.gap for word in self.words[1:]) + self._read.tail
        comments = "".join(self._line_end + each for each in COMMENT.findall(rest))
        return self.words[0].gap + notation + comments + self._line_end

    def _with_tracks(self, old: list[list[Phrase]], tune: Tune) -> str:
        first, *others = tune.tracks
        if tune.loop is not None and tune.loop < tune.end - SLACK:
            end = duration(first) if duration(first) > tune.loop + SLACK else tune.end
            first = [*between(first, 0, tune.loop), LOOP, *between(first, tune.loop, end)]
        new_track = [Phrase([Word(self._line_end * 2, "track", self.tempo)])]
        tracks = [
            self._rewritten(phrases or new_track, 0, [*timed(notes or [])])
            for phrases, notes in itertools.zip_longest(old, [first, *others])
        ]
        return written(tracks, self._line_end) + self._read.tail

    def _rewritten(self, phrases: Sequence[Phrase], at: int, notes: Timed) -> list[Word]:
        """The words for these notes, in place of phrases that started `at`.

        Each phrase takes the notes that start in its time, and keeps its words if they are its own.
        """
        words: list[Word] = []
        waiting, stretch = deque(notes), _Stretch(self._read, phrases[0].words[0].tempo)
        for phrase in phrases:
            end, share = at + duration(phrase.notes), []
            if phrase.notes and waiting and waiting[0] == (at, LOOP):
                first, *others = phrase.words
                waiting.popleft()
                if phrase.notes == [LOOP]:
                    words += stretch.finished() + phrase.words
                    continue
                words += [*stretch.finished(), Word(first.gap, "loop", first.tempo)]
                phrase = replace(phrase, words=[first._replace(gap=" "), *others])
            while waiting and waiting[0][0] < end:
                share.append(waiting.popleft())
            kept = _kept(phrase, at, share)
            if kept is None and share and phrase.times:
                kept = self._rewritten_repeat(phrase, at, share)
            if kept is None:
                stretch.add(phrase, at, share)
            else:
                words += stretch.finished() + kept
                stretch.tempo = phrase.words[-1].tempo or stretch.tempo
            at = end
        stretch.notes += waiting
        return words + stretch.finished()

    def _rewritten_repeat(self, phrase: Phrase, at: int, notes: Timed) -> list[Word]:
        """The passes that are still alike are still a repeat."""
        inner = len(words_of(phrase.body))
        opening, closing, *ties = phrase.words[0], *phrase.words[inner + 1 :]
        length = sum(duration(each.notes) for each in phrase.body)
        passes: list[tuple[int, Timed]] = []  # each with its start, and its notes' times from there
        for start, its in itertools.groupby(
            notes, lambda each: at + min((each[0] - at) // length, phrase.times - 1) * length
        ):
            own = [(time - start, note) for time, note in its]
            if own[0] == (0, LOOP):
                passes.append((start, [own.pop(0)]))
            passes.append((start, own))
        words: list[Word] = []
        for own, alike in itertools.groupby(passes, lambda each: each[1]):
            start, *later = (start for start, _ in alike)
            if own == [(0, LOOP)]:
                words.append(Word("", "loop", opens_bar=_opens_bar(self._read, start)))
                continue
            body = self._rewritten(phrase.body, start, [(start + time, note) for time, note in own])
            count = len(later) + 1
            brackets = ("[", closing.text if count == phrase.times else f"]{count}")
            first, last = brackets if later else ("", "")
            group = [opening._replace(text=first), *body, closing._replace(text=last)]
            if words:
                group = [word._replace(gap=re.sub(" *#[^\r\n]*", "", word.gap)) for word in group]
                group[0] = Word(" ", first, opens_bar=_opens_bar(self._read, start))
            words += group
        return [*words, *map(_comments_of, ties)]


class _Stretch:
    """Neighbouring phrases that have changed. Their notes are spelled afresh among their marks."""

    def __init__(self, read: Reading, tempo: int) -> None:
        self.tempo = tempo or read.tempo
        self.notes: Timed = []
        self._read = read
        # Bar lines, comments and settings, with their times.
        self._marks: deque[tuple[int, Word]] = deque()

    def add(self, phrase: Phrase, at: int, notes: Timed) -> None:
        self.notes += notes
        for word in phrase.words:
            goes = word.time or word.text.lower() == "loop" or word.text[:1] in ("[", "]")
            self._marks.append((at, Word(word.gap, "", word.tempo) if goes else word))
            at += word.time

    def finished(self) -> list[Word]:
        """Its words. It is then empty, and ready for the next stretch."""
        if not self.notes and not self._marks:
            return []
        words: list[Word] = []
        end = self.notes[0][0] if self.notes else self._marks[0][0]
        for start, note in _with_rests_joined(self.notes):
            words += self._spelled(start, note)
            end = start + note.length
        # What is left lies beyond the last note, where a bar line would part nothing.
        words += [
            word if word.text and at <= end else _comments_of(word) for at, word in self._marks
        ]
        self.notes = []
        self._marks.clear()
        return words

    def _spelled(self, at: int, note: Note) -> Iterator[Word]:
        """Tied across bar lines, line ends and changes of tempo."""
        text, octave = _name(note)
        end = at + note.length
        if note is LOOP:
            yield from self._marks_until(at)
            yield Word("", "loop", self.tempo)
        while at < end:
            yield from self._marks_until(at)
            cut = self._next_cut(at, end, note)
            opens_bar = _opens_bar(self._read, at)
            for length in _lengths(cut - at, self.tempo, self._read.tempo):
                time = time_of(length, self.tempo, self._read.tempo)
                yield Word("", text, self.tempo, octave, length, time, note.instrument, opens_bar)
                text, opens_bar = "-" if note.key else "r", False
            at = cut

    def _marks_until(self, time: int) -> Iterator[Word]:
        while self._marks and self._marks[0][0] <= time + SLACK:
            _, word = self._marks.popleft()
            self.tempo = word.tempo or self.tempo
            yield word

    def _next_cut(self, at: int, end: int, note: Note) -> int:
        for time, word in self._marks:
            if time >= end - SLACK:
                break
            if word.gap.strip(" ") or word.tempo != self.tempo:
                end = time
        is_in_time = self.tempo == self._read.tempo and not at % _TICK and not end % _TICK
        if is_in_time and self._read.has_whole_bars:
            end = min(end, at - at % WHOLE + WHOLE)
        longest = milliseconds(_LONGEST_REST_MS, self._read.tempo)
        return at + longest if not note.key and end - at > longest + SLACK else end


def _is_timeless(word: Word) -> bool:
    return not word.time


def _opens_bar(read: Reading, time: int) -> bool:
    return read.has_whole_bars and not time % WHOLE


def _kept(phrase: Phrase, at: int, notes: Timed) -> list[Word] | None:
    """The phrase's own words, if they serve for these notes. A setting lies between phrases."""
    if not notes or notes[0][0] != at:
        return None
    if [note for _, note in notes] == phrase.notes:
        return phrase.words
    instrument = notes[0][1].instrument
    is_one_note = len(notes) == len(phrase.notes) == 1 and not phrase.times
    if is_one_note and notes[0][1] == phrase.notes[0]._replace(instrument=instrument):
        return [phrase.words[0]._replace(instrument=instrument), *phrase.words[1:]]
    return None


def _comments_of(word: Word) -> Word:
    """What stays of a word that goes with its bar line."""
    if "#" not in word.gap:
        return Word("")
    return Word(re.sub(r"(#[^\r\n]*)|\| *", r"\1", word.gap))


def _with_rests_joined(notes: Iterable[tuple[int, Note]]) -> Timed:
    joined: Timed = []
    for at, note in notes:
        start, last = joined[-1] if joined else (at, LOOP)
        if last.length and note.length and not note.key and last.lasting(note.length) == note:
            joined[-1] = start, last.lasting(last.length + note.length)
        else:
            joined.append((at, note))
    return joined


def _name(note: Note) -> tuple[str, int]:
    """Its word without an octave or a length, and its octave."""
    if not note.pitch:
        return note.drum or "r", 0
    name, octave = name_of(note.pitch)
    if note.slide_to != note.pitch:
        name += ">{}{}".format(*name_of(note.slide_to))
    return f"~{name}" if note.noise else name, octave


def _lengths(time: int, tempo: int, first_tempo: int) -> list[str]:
    """Note values that add up to it, to be tied; or else milliseconds."""
    tick, millisecond = _TICK * first_tempo / tempo, milliseconds(1, first_tempo)
    ticks = round(time / tick)
    error = abs(time - ticks * tick)
    if error < 1 or (time % millisecond and error < SLACK):
        for family in (1, 3, 4):  # one value, plain ones or triplets
            left, found = ticks, []
            for size in sorted((size for size in _LENGTHS if size % family == 0), reverse=True):
                count, left = divmod(left, size)
                found += [_LENGTHS[size]] * count
            if found and not left and (family > 1 or len(found) == 1):
                return found
    part = round(_TICKS * tick / time)
    if time % millisecond and 1 <= part <= 64 and time_of(f"/{part}", tempo, first_tempo) == time:
        return [f"/{part}"]
    return [f":{max(1, round(time / millisecond))}"]
