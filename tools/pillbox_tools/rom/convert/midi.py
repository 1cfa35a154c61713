"""Reads a MIDI file, and picks out the one line of it that a buzzer can play."""

import io
from collections import defaultdict, deque
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import mido
from mido.midifiles.meta import add_meta_spec

from pillbox_tools.rom.convert.melody import Melody, Note
from pillbox_tools.rom.convert.source import FileError, read_bytes

MAX_BYTES = 2**20
DRUM_CHANNEL = 10
_DEFAULT_TEMPO = 500_000  # microseconds a beat
_LEGATO = Fraction(1, 3)  # the part of a note that the next may overlap, and still follow it
_NEEDED_META_EVENTS = (0x2F, 0x51)  # the end of a track, and the tempo


class _IgnoredMetaEvent:
    """mido loses the delay before a meta event that it does not know, and refuses a whole file for
    an odd key signature or time code. So it is told to read all that we do not need as this.
    """

    attributes = defaults = ()

    def __init__(self, type_byte: int) -> None:
        self.type_byte, self.type = type_byte, "ignored"

    def decode(self, message: object, data: object) -> None:
        pass


for _type_byte in set(range(256)).difference(_NEEDED_META_EVENTS):
    add_meta_spec(partial(_IgnoredMetaEvent, _type_byte))


def read_midi(path: Path, track: int | None = None, channel: int | None = None) -> Melody:
    """Tracks and channels count from 1, as in music editors. Drums play only if asked for."""
    file = _open(path)
    if track is not None and track > len(file.tracks):
        raise FileError(path, f"there is no track {track}: the file has {len(file.tracks)}")

    notes: list[Note] = []
    held: defaultdict[tuple[int, int, int], deque[Fraction]] = defaultdict(deque)
    parts: set[tuple[int, int]] = set()
    now = Fraction(0)
    for now, its_track, message in _timed(file):
        if message.type not in ("note_on", "note_off"):
            continue
        its_channel = message.channel + 1
        parts.add((its_track, its_channel))
        wanted = its_channel == channel if channel else its_channel != DRUM_CHANNEL
        if not wanted or track not in (None, its_track):
            continue
        starts = held[its_track, its_channel, message.note]
        if message.type == "note_on" and message.velocity:
            starts.append(now)
        elif starts:
            notes.append(Note(starts.popleft(), now, message.note))
    notes += [Note(start, now, key[2]) for key, starts in held.items() for start in starts]

    line = _top_line([note for note in notes if note.end > note.start])
    if not line:
        found = "; ".join(f"track {t}, channel {c}" for t, c in sorted(parts)[:16]) or "none"
        raise FileError(
            path,
            f"there are no notes to play (channel {DRUM_CHANNEL} is drums, and is left out). "
            f"Parts with notes: {found}.",
        )
    return Melody(line, now)


def _open(path: Path) -> Any:
    content = b"".join(_known_chunks(read_bytes(path, MAX_BYTES)))
    try:
        file = mido.MidiFile(file=io.BytesIO(content), clip=True)
    except EOFError:
        raise FileError(path, "the MIDI file is cut short") from None
    except (OSError, ValueError, LookupError) as error:
        raise FileError(path, f"this is not a MIDI file that can be read: {error}") from None
    if file.type not in (0, 1):
        raise FileError(path, f"this is a type {file.type} MIDI file. Save it as type 0 or 1.")
    if not (file.ticks_per_beat > 0 or file.ticks_per_beat & 255):
        raise FileError(path, "the MIDI file's header gives no time base")
    return file


def _known_chunks(content: bytes) -> Iterator[bytes]:
    """Keyboards add chunks of their own after the header. Readers are to skip them."""
    at = 0
    while at < len(content):
        end = at + 8 + int.from_bytes(content[at + 4 : at + 8])
        if not at or content.startswith(b"MTrk", at):
            yield content[at:end]
        at = end


def _timed(file: Any) -> Iterator[tuple[Fraction, int, Any]]:
    """Every message in order, with its time in seconds and its track's number."""
    events = []
    for number, track in enumerate(file.tracks, 1):
        tick = 0
        for message in track:
            tick += message.time
            events.append((tick, number, message))
    events.sort(key=lambda event: event[0])

    division = file.ticks_per_beat
    if division > 0:
        tick_length = Fraction(_DEFAULT_TEMPO, division * 10**6)
    else:  # frames a second and ticks a frame, whatever the tempo; 29 stands for 29.97
        rate = Fraction(30000, 1001) if division >> 8 == -29 else Fraction(-(division >> 8))
        tick_length = 1 / (rate * (division & 255))
    now, previous = Fraction(0), 0
    for tick, number, message in events:
        if tick > previous:
            now += (tick - previous) * tick_length
            previous = tick
        if message.type == "set_tempo" and division > 0:
            tick_length = Fraction(message.tempo, division * 10**6)
        yield now, number, message


def _top_line(notes: list[Note]) -> list[Note]:
    """The highest note of each chord. What begins under a held note is accompaniment."""
    line: list[Note] = []
    for note in sorted(notes, key=lambda note: (note.start, -note.pitch, -note.end)):
        if line and note.start < line[-1].end:
            last = line[-1]
            shorter = min(last.end - last.start, note.end - note.start)
            follows = last.end - note.start <= shorter * _LEGATO
            if note.start == last.start or not (note.pitch >= last.pitch or follows):
                continue
            line[-1] = last._replace(end=note.start)
        line.append(note)
    return line
