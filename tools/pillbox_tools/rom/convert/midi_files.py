"""Reads the notes and the tempos of a MIDI file."""

import io
from collections import defaultdict, deque
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import mido
from mido.midifiles.meta import add_meta_spec

from pillbox_tools.rom.convert.source import FileError, read_bytes

MAX_BYTES = 2**20
_DEFAULT_TEMPO = 500_000  # microseconds a beat
_NEEDED_META_EVENTS = (0x2F, 0x51)  # the end of a track, and the tempo


class MidiNote(NamedTuple):
    start: Fraction  # in seconds
    end: Fraction
    pitch: int
    velocity: int
    program: int
    track: int  # these two count from 1, as in music editors
    channel: int


class Song(NamedTuple):
    notes: list[MidiNote]  # by their starts
    tempos: list[tuple[Fraction, Fraction]]  # from each time on, a beat's length in seconds
    track_count: int
    end: Fraction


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


def read_midi(path: Path) -> Song:
    """A note that is never released lasts to the end."""
    file = _open(path)
    events = list(_timed(file))
    end = events[-1][0] if events else Fraction(0)
    notes: list[MidiNote] = []
    tempos = [(Fraction(0), Fraction(_DEFAULT_TEMPO, 10**6))]
    programs: defaultdict[int, int] = defaultdict(int)  # by channel
    held: defaultdict[tuple[int, int, int], deque[int]] = defaultdict(deque)  # places in `notes`
    for now, track, message in events:
        if message.type == "set_tempo" and message.tempo:
            tempos.append((now, Fraction(message.tempo, 10**6)))
        elif message.type == "program_change":
            programs[message.channel + 1] = message.program
        elif message.type in ("note_on", "note_off"):
            pitch, velocity, channel = message.note, message.velocity, message.channel + 1
            sounding = held[track, channel, pitch]
            if message.type == "note_on" and velocity:
                sounding.append(len(notes))
                notes.append(MidiNote(now, end, pitch, velocity, programs[channel], track, channel))
            elif sounding:
                oldest = sounding.popleft()
                notes[oldest] = notes[oldest]._replace(end=now)
    return Song(notes, tempos, len(file.tracks), end)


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
