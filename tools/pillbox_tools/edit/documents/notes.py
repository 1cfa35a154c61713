"""A tune as tracks of notes and rests that follow each other, and the ways to cut them.

Time here is musical: a whole note at the tune's first tempo lasts WHOLE, whatever that tempo is.
It is the SDK's time multiplied by the tempo, so that note values add up exactly.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pillbox._sound import instruments, notation, score, sequencer

Instrument = tuple[int, ...]
Key = int | str  # what a note sounds: a MIDI note number, or a drum's name

WHOLE = notation.WHOLE_NOTE
SLACK = WHOLE // 2000  # lengths in milliseconds are rounded, so nearer times count as the same
LOWEST, HIGHEST = 12, 119  # c0 and b8
MOST_TRACKS = score.MOST_TRACKS
INSTRUMENTS = instruments.INSTRUMENTS
DRUMS = tuple(instruments.DRUMS)
FIRST_INSTRUMENT = INSTRUMENTS["square"]


class Note(NamedTuple):
    length: int
    pitch: int = 0  # a MIDI note number, or 0 for a rest or a drum
    slide_to: int = 0  # the same as `pitch` for a steady note
    noise: bool = False
    instrument: Instrument = FIRST_INSTRUMENT  # rests and drums have the one in force too
    drum: str = ""

    @property
    def key(self) -> Key:
        """0 for a rest."""
        return self.drum or self.pitch

    def on(self, key: Key, noise: bool = False) -> "Note":
        """A steady note, a drum or a rest, of this length and instrument."""
        if isinstance(key, str):
            return Note(self.length, instrument=self.instrument, drum=key)
        return Note(self.length, key, key, noise and key != 0, self.instrument)

    def lasting(self, length: int) -> "Note":
        return self._replace(length=length)


class Tune(NamedTuple):
    tracks: list[list[Note]]
    loop: int | None = None

    @property
    def end(self) -> int:
        return max(map(duration, self.tracks))


def note_of(read: "score.Note", length: int, instrument: Instrument) -> Note:
    _, first, last, noise, _, drum = read
    if drum:
        first = last = 0
    return Note(length, first, last, noise, instrument, drum)


def milliseconds(count: int, tempo: int) -> int:
    return count * sequencer.MILLISECOND * tempo


def volume_of(instrument: Instrument) -> int:
    return instrument[sequencer.VOLUME]


def at_volume(instrument: Instrument, volume: int) -> Instrument:
    return instruments.changed(instrument, "volume", volume)


def instrument_name(instrument: Instrument) -> str:
    """Nothing, if settings have changed it."""
    plain = at_volume(instrument, 100)
    return next((name for name, each in INSTRUMENTS.items() if each == plain), "")


def name_of(pitch: int) -> tuple[str, int]:
    """The note's name and its octave."""
    octave, step = divmod(pitch, 12)
    return notation.SCALE[step].strip() or notation.SCALE[step - 1] + "#", octave - 1


def timed(notes: Sequence[Note]) -> Iterator[tuple[int, Note]]:
    """Each note with its start."""
    return zip(boundaries(notes), notes, strict=False)


def boundaries(notes: Sequence[Note]) -> Iterator[int]:
    return itertools.accumulate((note.length for note in notes), initial=0)


def duration(notes: Sequence[Note]) -> int:
    return sum(note.length for note in notes)


def pitches_in(notes: Sequence[Note]) -> list[int]:
    return [pitch for note in notes if note.pitch for pitch in (note.pitch, note.slide_to)]


def transposed(notes: Sequence[Note], semitones: int) -> list[Note]:
    """All by the same amount, so only as far as all can go. Drums stay as they are."""
    if pitches := pitches_in(notes):
        semitones = max(LOWEST - min(pitches), min(semitones, HIGHEST - max(pitches)))
    return [
        note._replace(pitch=note.pitch + semitones, slide_to=note.slide_to + semitones)
        if note.pitch
        else note
        for note in notes
    ]


def between(notes: Sequence[Note], start: int, end: int) -> list[Note]:
    """What fills this time: cut at both ends, and filled out with a rest."""
    start, end = _nearest(notes, start), _nearest(notes, end)
    kept = []
    for at, note in timed(notes):
        if start <= at <= end - note.length:
            kept.append(note)
        elif (length := min(at + note.length, end) - max(at, start)) > 0:
            kept.append(note.lasting(length))
    if (missing := end - start - duration(kept)) > 0:
        kept.append(notes[-1].on(0).lasting(missing))
    return kept


def placed(notes: Sequence[Note], start: int, new: Sequence[Note]) -> list[Note]:
    """A track plays one note at a time, so the new ones cut into what was there. Nothing moves."""
    start = _nearest(notes, start)
    end = start + duration(new)
    if (length := new[-1].length + _nearest(notes, end) - end) > 0:
        new = [*new[:-1], new[-1].lasting(length)]
    after = between(notes, start + duration(new), duration(notes))
    return [*between(notes, 0, start), *new, *after]


def _nearest(notes: Sequence[Note], time: int) -> int:
    """A cut that all but meets a note's end is made there, so that it leaves no sliver."""
    near = (at for at in boundaries(notes) if abs(at - time) < SLACK)
    return min(near, key=lambda at: abs(at - time), default=time)
