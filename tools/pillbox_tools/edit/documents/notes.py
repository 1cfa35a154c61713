"""A tune as notes and rests that follow each other, and the edits of a piano roll."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pillbox import _notation

MILLISECOND = _notation.UNITS_PER_SECOND // 1000  # the parser rounds, so nearer times are the same
LOWEST, HIGHEST = 12, 119  # c0 and b8


class Note(NamedTuple):
    length: int  # in the stored form's units
    pitch: int = 0  # a MIDI note number, or 0 for a rest
    slide_to: int = 0  # the same as `pitch` for a steady note
    noise: bool = False

    def moved(self, semitones: int) -> "Note":
        ends = (self.pitch, self.slide_to)
        semitones = max(LOWEST - min(ends), min(semitones, HIGHEST - max(ends)))
        return self._replace(pitch=self.pitch + semitones, slide_to=self.slide_to + semitones)


def notes_in(steps: bytes | bytearray) -> list[Note]:
    """From the stored form, without its first byte."""
    notes = []
    for at in range(0, len(steps), _notation.STEP):
        *length, first, last = steps[at : at + _notation.STEP]
        noise, pitch = divmod(first, _notation.NOISE)
        units = int.from_bytes(length, "little") + 1
        notes.append(Note(units, pitch, last % _notation.NOISE, bool(noise)))
    return notes


def stored(notes: Sequence[Note]) -> bytes:
    """As the SDK plays them."""
    steps = [bytes([_notation.FORMAT])]
    for length, pitch, slide_to, noise in notes:
        flag = _notation.NOISE * noise
        steps.append(_notation.step(length, pitch | flag, slide_to | flag))
    return b"".join(steps)


def timed(notes: Sequence[Note]) -> Iterator[tuple[int, Note]]:
    """Each note with its start."""
    starts = itertools.accumulate((note.length for note in notes), initial=0)
    return zip(starts, notes, strict=False)


def duration(notes: Sequence[Note]) -> int:
    return sum(note.length for note in notes)


def placed(notes: Sequence[Note], start: int, note: Note) -> list[Note]:
    """There is one voice, so the note cuts into what was there. Nothing else moves."""
    after = _between(notes, start + note.length, duration(notes))
    return [*ended_at(notes, start), note, *after]


def ended_at(notes: Sequence[Note], end: int) -> list[Note]:
    """Cut short, or filled out with a rest."""
    kept = _between(notes, 0, end)
    missing = end - duration(kept)
    return [*kept, Note(missing)] if missing >= MILLISECOND else kept


def _between(notes: Sequence[Note], start: int, end: int) -> list[Note]:
    kept = []
    for at, note in timed(notes):
        length = min(at + note.length, end) - max(at, start)
        if length >= MILLISECOND:
            whole = note.length - length < MILLISECOND
            kept.append(note if whole else note._replace(length=length))
    return kept
