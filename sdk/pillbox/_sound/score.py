"""A tune as lists of notes, and its stored form: see docs/internals/asset-formats.md.

The builder uses this too, so it needs nothing that only MicroPython has.
"""

from struct import pack

from pillbox._sound.sequencer import (
    FORMAT,
    HEADER,
    MILLISECOND,
    NOISE,
    NOISY,
    PLAIN,
    SETTINGS,
    TEMPO,
    VOLUME,
    WAVE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    Instrument = tuple[int, ...]  # indexed by the sequencer's WAVE, WIDTH and so on
    # Its length, its first and last pitch, whether it is noise, its instrument, and its name if it
    # is a drum. A pitch is a MIDI note number, or 0 for a rest.
    Note = tuple[int, int, int, bool, Instrument, str]

SECOND = 1000 * MILLISECOND
LONGEST_STEP = 1 << 24
MOST_STEPS = 40_000
MOST_TRACKS = 4
MOST_INSTRUMENTS = 256
CLIP_RATE = 11_025

_INSTRUMENT = "<%dH" % SETTINGS
_STEP_BYTES = 6


def rest(length: int) -> "Note":
    return length, 0, 0, False, tuple(PLAIN), ""


def duration(notes: "Iterable[Note]") -> int:
    return sum(note[0] for note in notes)


class Score:
    def __init__(self) -> None:
        self.tracks: list[list[Note]] = [[]]  # the first is the melody, which the buzzer plays
        self.loop = 0  # the time that a loop goes back to
        self.tempos: list[tuple[int, int]] = []  # from each time on, a beat's length
        self.clip = b""  # unsigned samples, which the jack plays in place of the first track

    def stored(self) -> bytes:
        """Raises ValueError past a limit."""
        length, longest = duration(self.tracks[0]), max(map(duration, self.tracks))
        if longest - length >= MILLISECOND:  # less is rounding, which must not move the melody
            length = longest
        instruments: dict[Instrument, int] = {}
        steps = bytearray()
        offsets = []
        for notes in self.tracks:
            for start, end in ((0, self.loop), (self.loop, length)):
                offsets.append(len(steps))
                for its_length, note in _between(notes, start, end):
                    _add_steps(steps, its_length, note, instruments)
            offsets.append(len(steps))
        tables = bytearray()
        for instrument in sorted(instruments, key=lambda each: instruments[each]):
            tables.extend(pack(_INSTRUMENT, *instrument))
        tempos = self.tempos or [(0, SECOND // 2)]
        beats, (before, beat) = 0, tempos[0]  # in 1,024ths
        for time, next_beat in tempos:
            beats += ((time - before) * 1024 + beat // 2) // beat
            before, beat = time, next_beat
            tables.extend(pack(TEMPO, time, beat, beats))
        counts = len(self.tracks), len(instruments), len(tempos), len(self.clip)
        head = pack(HEADER, FORMAT, *(counts + (length, self.loop)))
        first_step = len(head) + 4 * len(offsets) + len(tables)
        head += b"".join(pack("<I", first_step + offset) for offset in offsets)
        return head + tables + steps + self.clip


def _between(notes: "list[Note]", start: int, end: int) -> "Iterator[tuple[int, Note]]":
    """The notes that fill just this time, each with its length there.

    Tracks round their notes' lengths apart, so a note that ends within a millisecond of either time
    is taken to end there.
    """
    time, done = 0, start
    for note in notes:
        time += note[0]
        stop = end if time > end - MILLISECOND else time
        if stop > done and time >= start + MILLISECOND:
            yield stop - done, note
            done = stop
    if done < end:
        yield end - done, rest(0)


def _add_steps(steps: bytearray, length: int, note: "Note", known: "dict[Instrument, int]") -> None:
    _, first, last, is_noisy, instrument, _ = note
    if not first or not instrument[VOLUME]:
        first = last = 0
    elif is_noisy or instrument[WAVE] == NOISE:
        first, last = first | NOISY, last | NOISY
    index = known.setdefault(instrument, len(known))
    if index == MOST_INSTRUMENTS:
        raise ValueError("a tune has at most %d instruments and volumes" % MOST_INSTRUMENTS)
    while length:
        # The rests that fill a short track out, and the notes that a loop cuts, are not counted.
        if len(steps) >= (MOST_STEPS + 1000) * _STEP_BYTES:
            raise ValueError("a tune has at most %d notes and rests" % MOST_STEPS)
        part = min(length, LONGEST_STEP)
        steps.extend((part - 1).to_bytes(3, "little") + bytes((first, last, index)))
        length -= part
