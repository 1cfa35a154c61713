"""A line of notes, one at a time, and its stored form."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pillbox import _notation
from pillbox_base.errors import PillboxError


class Note(NamedTuple):
    start: Fraction  # in seconds
    end: Fraction
    pitch: int  # a MIDI note number


class Melody(NamedTuple):
    notes: Sequence[Note]  # in order, and not overlapping
    end: Fraction  # where a loop starts again, which may be after a rest


def encode(melody: Melody) -> bytes:
    """Each boundary is rounded by itself, so the errors do not add up along the tune."""
    steps: list[bytes] = []
    now = 0

    def hold(pitch: int, until: Fraction) -> None:
        nonlocal now
        end = round(until * _notation.UNITS_PER_SECOND)
        while now < end:
            if len(steps) == _notation.MOST_STEPS:
                raise PillboxError(
                    f"a tune has at most {_notation.MOST_STEPS} notes and rests. Shorten it."
                )
            length = min(end - now, _notation.LONGEST_STEP)
            steps.append(_notation.step(length, pitch, pitch))
            now += length

    for note in melody.notes:
        hold(0, note.start)
        hold(note.pitch, note.end)
    if not melody.notes or not steps:
        raise PillboxError("the tune has no notes")
    hold(0, melody.end)
    return bytes([_notation.FORMAT]) + b"".join(steps)


def transpose(tune: bytes, semitones: int) -> bytes:
    """A stored tune with every pitch moved. Rests stay rests, and noise stays noise."""
    moved = bytearray(tune)
    for step in range(1, len(tune), _notation.STEP):
        for at in range(step + _notation.STEP - 2, step + _notation.STEP):
            if pitch := tune[at] % _notation.NOISE:
                if not 0 < pitch + semitones < _notation.NOISE:
                    raise PillboxError(f"transpose = {semitones} takes a note out of range")
                moved[at] += semitones
    return bytes(moved)
