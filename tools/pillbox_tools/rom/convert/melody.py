"""A line of notes, one at a time, and its stored form."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pillbox._sound.instruments import INSTRUMENTS
from pillbox._sound.score import MOST_STEPS, SECOND, Score
from pillbox_base.errors import PillboxError


class Note(NamedTuple):
    start: Fraction  # in seconds
    end: Fraction
    pitch: int  # a MIDI note number


class Melody(NamedTuple):
    notes: Sequence[Note]  # in order, and not overlapping
    end: Fraction  # where a loop starts again, which may be after a rest


def scored(melody: Melody) -> Score:
    """Each boundary is rounded by itself, so the errors do not add up along the tune."""
    score = Score()
    (notes,) = score.tracks
    now = 0

    def hold(pitch: int, until: Fraction) -> None:
        nonlocal now
        end = round(until * SECOND)
        if now < end:
            if len(notes) == MOST_STEPS:
                raise PillboxError(f"a tune has at most {MOST_STEPS} notes and rests. Shorten it.")
            notes.append((end - now, pitch, pitch, False, INSTRUMENTS["square"], ""))
            now = end

    for note in melody.notes:
        hold(0, note.start)
        hold(note.pitch, note.end)
    if not melody.notes or not notes:
        raise PillboxError("the tune has no notes")
    hold(0, melody.end)
    return score


def transpose(score: Score, semitones: int) -> None:
    """Rests and drums stay as they are."""
    for notes in score.tracks:
        for index, (length, first, last, is_noisy, instrument, drum) in enumerate(notes):
            if first and not drum:
                first, last = first + semitones, last + semitones
                if min(first, last) < 1 or max(first, last) > 127:
                    raise PillboxError(f"transpose = {semitones} takes a note out of range")
                notes[index] = length, first, last, is_noisy, instrument, drum
