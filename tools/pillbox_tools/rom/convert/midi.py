"""Arranges a MIDI file for four voices: its melody, bass, drums and harmony."""

import bisect
import itertools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction

from pillbox._sound.instruments import DRUMS, INSTRUMENTS, changed
from pillbox._sound.score import LONGEST_STEP, MOST_TRACKS, SECOND, Score
from pillbox._sound.sequencer import SUSTAIN
from pillbox_tools.rom.convert.melody import PITCHES, Note, score_of, track_of
from pillbox_tools.rom.convert.midi_files import MidiNote, Song, read_midi
from pillbox_tools.rom.convert.source import Source

DRUM_CHANNEL = 10
MOST_ARRANGED_STEPS = 10_000  # 60 KB of the heap. Only the melody may take a tune past that
MOST_TEMPOS = 500

_MIDDLE_C = 60
_LEGATO = Fraction(1, 3)  # the part of a note that the next may overlap, and still follow it
_TOGETHER = Fraction(30, 1000)  # seconds: a drummer's two hands are this far apart
_LONGEST_DRUM = 1  # second, by which every drum has died away
_MOST_BEATS = 2**21  # a stored tempo has 22 bits for those before it
_VOLUMES = 8  # so few keep a tune within its 256 instruments
_LEAST_MELODY_SUSTAIN = 20  # the buzzer would cut short a note that dies away
_PERCENTS = {"melody": 100, "bass": 100, "drums": 75, "harmony": 50}

# General MIDI's sixteen families, of eight programs each.
_FAMILIES = (
    *("piano", "bell", "pulse", "pluck"),  # pianos, mallets, organs, guitars
    *("bass", "strings", "strings", "brass"),  # basses, strings, ensembles, brass
    *("pulse", "flute", "square", "strings"),  # reeds, pipes, synth leads, pads
    *("triangle", "pluck", "bell", "thin"),  # synth effects, folk, percussive, sound effects
)
# General MIDI's keys for each drum. Of drums that are struck together, the first here is played.
_DRUM_KEYS = {
    "snare": (37, 38, 39, 40),
    "kick": (35, 36),
    "tom": (41, 43, 45, 47, 48, 50, *range(60, 67)),
    "cymbal": (49, 52, 55, 57),
    "hat": (42, 44, 46, 51, 53, 54, 59, 69, 70),
}
_DRUM_BY_KEY = {key: drum for drum, keys in _DRUM_KEYS.items() for key in keys}


def arrange_midi(source: Source) -> Score:
    """Effects take the last track's voice first, so the parts stand in the order of their worth."""
    song = read_midi(source.path)
    melody = _melody(source, song)
    loudest = max(note.velocity for note in song.notes)
    score = score_of([_voiced(note, "melody", loudest) for note in melody], song.end)
    score.tempos = _tempo_map(song.tempos)
    others = _accompaniment(song, melody, source.settings.get("transpose", 0))
    for part, line in itertools.islice(others, source.settings.get("parts", MOST_TRACKS) - 1):
        track = track_of([_voiced(note, part, loudest) for note in line], song.end)
        lengths = (step[0] for steps in (*score.tracks, track) for step in steps)
        if sum(math.ceil(length / LONGEST_STEP) for length in lengths) > MOST_ARRANGED_STEPS:
            source.warnings.append(
                f"with its {part} it would pass {MOST_ARRANGED_STEPS:,} notes and rests, so that "
                f"and any further part are left out. In rom.toml, parts = {len(score.tracks)} "
                "for it says that this is meant."
            )
            break
        score.tracks.append(track)
    return score


def _melody(source: Source, song: Song) -> list[MidiNote]:
    track, channel = source.settings.get("track"), source.settings.get("channel")
    if track and track > song.track_count:
        raise source.error(f"there is no track {track}: the file has {song.track_count}")
    tracks = [note for note in song.notes if track in (None, note.track)]
    if channel:
        melody = _line([note for note in tracks if note.channel == channel], _height)
    else:
        melody = _line([note for note in tracks if note.channel != DRUM_CHANNEL], _height)
    if not melody:
        parts = sorted({(note.track, note.channel) for note in song.notes})
        found = "; ".join(f"track {t}, channel {c}" for t, c in parts[:16]) or "none"
        raise source.error(
            f"there are no notes for a melody (channel {DRUM_CHANNEL} is drums). "
            f"Parts with notes: {found}."
        )
    return melody


def _accompaniment(
    song: Song, melody: list[MidiNote], semitones: int
) -> Iterator[tuple[str, list[MidiNote]]]:
    """Each of the other parts that has notes, with its name."""
    others = _left_by(melody, song.notes)
    pitched = [
        note
        for note in others
        if note.channel != DRUM_CHANNEL and note.pitch + semitones in PITCHES
    ]
    if bass := _line([note for note in pitched if note.pitch < _MIDDLE_C], _depth):
        yield "bass", bass
    if drums := _drums([note for note in others if note.channel == DRUM_CHANNEL], song.end):
        yield "drums", drums
    if harmony := _line(_left_by(bass, pitched), _height):
        yield "harmony", harmony


def _height(note: MidiNote) -> int:
    return note.pitch


def _depth(note: MidiNote) -> int:
    return -note.pitch


def _line(notes: list[MidiNote], rank: Callable[[MidiNote], int]) -> list[MidiNote]:
    """The note of each chord that ranks highest. A lesser one does not interrupt it."""
    line: list[MidiNote] = []
    sounding = (note for note in notes if note.end > note.start)
    for note in sorted(sounding, key=lambda note: (note.start, -rank(note), -note.end)):
        if line and note.start < line[-1].end:
            last = line[-1]
            shorter = min(last.end - last.start, note.end - note.start)
            follows = last.end - note.start <= shorter * _LEGATO
            if note.start == last.start or not (rank(note) >= rank(last) or follows):
                continue
            line[-1] = last._replace(end=note.start)
        line.append(note)
    return line


def _left_by(line: list[MidiNote], notes: list[MidiNote]) -> list[MidiNote]:
    """Those of which the line plays less than half. Instruments in unison count as one."""

    def key(note: MidiNote) -> tuple[Fraction, int, bool]:
        return note.start, note.pitch, note.channel == DRUM_CHANNEL

    ends = {key(note): note.end for note in line}
    return [
        note
        for note in notes
        if (end := ends.get(key(note))) is None or end - note.start < note.end - end
    ]


def _drums(notes: list[MidiNote], end: Fraction) -> list[MidiNote]:
    """Each rings until the next, however soon its key was released."""
    order = list(_DRUM_KEYS)
    hits: list[MidiNote] = []
    for note in notes:
        if note.pitch not in _DRUM_BY_KEY:
            continue
        if not hits or note.start - hits[-1].start > _TOGETHER:
            hits.append(note)
        else:
            hits[-1] = min(hits[-1], note, key=lambda hit: order.index(_DRUM_BY_KEY[hit.pitch]))
    starts = [*(hit.start for hit in hits), end]
    return [
        hit._replace(end=min(following, hit.start + _LONGEST_DRUM))
        for hit, following in zip(hits, starts[1:], strict=True)
    ]


def _voiced(note: MidiNote, part: str, loudest: int) -> Note:
    if part == "drums":
        drum = _DRUM_BY_KEY[note.pitch]
        pitch, instrument = DRUMS[drum]
    else:
        drum, pitch, instrument = "", note.pitch, INSTRUMENTS[_FAMILIES[note.program // 8]]
    if part == "melody":
        instrument = changed(instrument, "sustain", max(instrument[SUSTAIN], _LEAST_MELODY_SUSTAIN))
    level = math.ceil(_VOLUMES * note.velocity * _PERCENTS[part] / (100 * loudest))
    instrument = changed(instrument, "volume", 100 * level // _VOLUMES)
    return Note(note.start, note.end, pitch, instrument, drum)


def _tempo_map(tempos: list[tuple[Fraction, Fraction]]) -> list[tuple[int, int]]:
    """The tempo changes only on whole beats, which fall where they do in the file.

    A recorded performance may change it many times in a beat, and each change takes heap.
    """
    beats = [Fraction(0)]  # at each change
    for (time, length), (next_time, _) in itertools.pairwise(tempos):
        beats.append(beats[-1] + (next_time - time) / length)

    def time_of(beat: int) -> int:
        index = bisect.bisect(beats, beat) - 1
        time, length = tempos[index]
        return round((time + (beat - beats[index]) * length) * SECOND)

    around = {whole(beat) for beat in beats for whole in (math.floor, math.ceil)}
    marks = sorted(beat for beat in around if beat < _MOST_BEATS)
    marks = [*marks[: -1 : math.ceil(len(marks) / (MOST_TEMPOS - 1))], marks[-1], marks[-1] + 1]
    return [
        (time_of(beat), max(1, round((time_of(next_beat) - time_of(beat)) / (next_beat - beat))))
        for beat, next_beat in itertools.pairwise(marks)
    ]
