"""Notes that are timed in seconds, as MIDI and RTTTL give them, and the tracks made of them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from pillbox._sound.instruments import INSTRUMENTS
from pillbox._sound.score import MOST_STEPS, SECOND, Score, rest
from pillbox_base.errors import PillboxError

if TYPE_CHECKING:
    from pillbox._sound.score import Instrument
    from pillbox._sound.score import Note as Step

PITCHES = range(1, 128)  # MIDI's note numbers, but for 0, which is a rest


class Note(NamedTuple):
    start: Fraction  # in seconds
    end: Fraction
    pitch: int
    instrument: "Instrument" = INSTRUMENTS["square"]
    drum: str = ""


def track_of(line: Iterable[Note], end: Fraction) -> "list[Step]":
    """Notes that do not overlap, with rests between them and up to `end`.

    Each boundary is rounded by itself, so the errors do not add up along the tune.
    """
    track: list[Step] = []
    now = 0
    for note in [*line, Note(end, end, 0)]:
        start, stop = round(note.start * SECOND), round(note.end * SECOND)
        if start > now:
            track.append(rest(start - now))
        if stop > start:
            track.append((stop - start, note.pitch, note.pitch, False, note.instrument, note.drum))
        now = stop
    return track


def score_of(melody: list[Note], end: Fraction) -> Score:
    """A tune of one track. `end` is where a loop starts again, which may be after a rest."""
    score = Score()
    score.tracks = [track_of(melody, end)]
    if not melody or not score.tracks[0]:
        raise PillboxError("the tune has no notes")
    if len(score.tracks[0]) > MOST_STEPS:
        raise PillboxError(f"a tune has at most {MOST_STEPS} notes and rests. Shorten it.")
    return score


def transpose(score: Score, semitones: int) -> None:
    """Rests and drums stay as they are."""
    for notes in score.tracks:
        for index, (length, first, last, is_noisy, instrument, drum) in enumerate(notes):
            if first and not drum:
                first, last = first + semitones, last + semitones
                if first not in PITCHES or last not in PITCHES:
                    raise PillboxError(f"transpose = {semitones} takes a note out of range")
                notes[index] = length, first, last, is_noisy, instrument, drum
