"""A tune in the form that the SDK plays: see docs/internals/asset-formats.md."""

import struct
from collections.abc import Iterator

from pillbox._sound import instruments, score, sequencer
from pillbox_tools.edit.documents.notes import (
    FIRST_INSTRUMENT,
    WHOLE,
    Note,
    Tune,
    at_volume,
    volume_of,
)

_DRUM_NAMES = {sound: name for name, sound in instruments.DRUMS.items()}


class StoredTune:
    """Its times are the SDK's. A clip has two lines: the buzzer's, and then the jack's."""

    def __init__(self, data: bytes) -> None:
        self.lines, self.is_clip, self.length, self.loop, tempos = sequencer.contents(data)
        _, beat, _ = struct.unpack_from(sequencer.TEMPO, tempos)
        self.tempo: int = max(1, round(WHOLE / 4 / beat))

    @classmethod
    def of_note(cls, note: Note, tempo: int) -> "StoredTune":
        first, last, instrument = note.pitch, note.slide_to, note.instrument
        if note.drum:
            first, drum = instruments.DRUMS[note.drum]
            last, instrument = first, at_volume(drum, volume_of(instrument))
        alone = score.Score()
        alone.tracks = [[(max(1, note.length // tempo), first, last, note.noise, instrument, "")]]
        return cls(alone.stored())

    def tune(self) -> Tune:
        """For showing, and for copying from. Of a clip, it is what the buzzer plays."""
        lines = self.lines[:1] if self.is_clip else self.lines
        return Tune([[*self._notes(line)] for line in lines], self.loop * self.tempo or None)

    def _notes(self, line: "sequencer.Line") -> Iterator[Note]:
        data, settings, size, start, _, end = line
        in_force = FIRST_INSTRUMENT
        for at in range(start, end, size):
            *length, first, last, number = data[at : at + size]
            time = (int.from_bytes(length, "little") + 1) * self.tempo
            own = tuple(settings[sequencer.SETTINGS * number : sequencer.SETTINGS * (number + 1)])
            noise, pitch = divmod(first, sequencer.NOISY)
            drum = _DRUM_NAMES.get((pitch, at_volume(own, 100)), "")
            if pitch:
                in_force = at_volume(in_force, volume_of(own)) if drum else own
            if drum:
                yield Note(time, instrument=in_force, drum=drum)
            else:
                yield Note(time, pitch, last % sequencer.NOISY, bool(noise), in_force)
