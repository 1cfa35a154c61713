"""A cursor and a selection in one track of a tune, and the commands that use them."""

import bisect
from collections.abc import Callable, Sequence

from pillbox_tools.edit.documents import notes as editing
from pillbox_tools.edit.documents.notes import SLACK, WHOLE, Instrument, Key, Note, Tune

_FREE_STEP = WHOLE // 200  # 10 ms at the usual tempo
_FREE_LENGTH = 5 * _FREE_STEP


class Composer:
    """`tune` shows each change at once. Its owner stores it.

    The selection is the time between `anchor` and `cursor`, in the chosen track.
    """

    def __init__(self, tune: Tune) -> None:
        self.tune = tune
        self.track = 0
        self.cursor = self.anchor = 0
        self.division = 8  # of a whole note, for new notes. With 0 there is next to no grid
        self.dotted = False
        self.noise = False

    @property
    def notes(self) -> list[Note]:
        return self.tune.tracks[self.track]

    @property
    def length(self) -> int:
        """Of a new note."""
        plain = WHOLE // self.division if self.division else _FREE_LENGTH
        return plain * 3 // 2 if self.dotted else plain

    @property
    def step(self) -> int:
        """Of the grid."""
        return WHOLE // max(self.division, 4) if self.division else _FREE_STEP

    @property
    def selection(self) -> tuple[int, int] | None:
        start, end = sorted((self.anchor, self.cursor))
        return (start, end) if end - start > SLACK else None

    @property
    def instrument(self) -> Instrument:
        """The one at the start of the selection, or else at the cursor."""
        return self.note_at(min(self.anchor, self.cursor) + SLACK)[1].instrument

    def load(self, tune: Tune) -> None:
        self.tune, self.track = tune, min(self.track, len(tune.tracks) - 1)
        self.select(self.anchor, self.cursor)

    def go_to_change(self, tune: Tune) -> None:
        """Loads a tune that undo or another program has made, at the first note that differs."""
        old = self.tune.tracks
        if len(tune.tracks) == len(old):
            for index, (before, after) in enumerate(zip(old, tune.tracks, strict=True)):
                if differing := {*_sounding(before)} ^ {*_sounding(after)}:
                    self.track = index
                    self.cursor = self.anchor = min(differing)[0]
                    break
        self.load(tune)

    def note_at(self, time: int) -> tuple[int, Note]:
        """With its start. Beyond the track's end it is the last."""
        starts = [*editing.boundaries(self.notes)][:-1]
        index = max(0, bisect.bisect(starts, time) - 1)
        return starts[index], self.notes[index]

    def selected(self) -> list[Note]:
        return editing.between(self.notes, *self.selection) if self.selection else []

    def select(self, anchor: int, cursor: int) -> None:
        end = self.tune.end
        self.anchor, self.cursor = (max(0, min(time, end)) for time in (anchor, cursor))

    def move_to(self, time: int, selecting: bool = False) -> None:
        self.select(self.anchor if selecting else time, time)

    def next_stop(self, direction: int, by_bars: bool = False) -> int:
        """The nearest line of the grid or end of a note, to the right for 1 or the left for -1."""
        step, beyond = WHOLE if by_bars else self.step, self.cursor + direction * SLACK
        line = beyond - beyond % step
        stops = [line, line + step, *(() if by_bars else editing.boundaries(self.notes))]
        ahead = (time for time in stops if (time - beyond) * direction >= 0)
        return min(ahead, key=lambda time: abs(time - beyond))

    def new_note(self, key: Key, time: int) -> Note:
        """It takes the instrument that the track has there."""
        return self.note_at(time + SLACK)[1].on(key, self.noise).lasting(self.length)

    def type(self, key: Key) -> Note:
        """At the cursor, which moves on. The key 0 is a rest."""
        note = self.new_note(key, self.cursor)
        self.put(self.cursor, [note])
        self.move_to(self.cursor + note.length)
        return note

    def hold(self) -> None:
        """Makes the note before the cursor go on for another length."""
        if self.cursor:
            start, note = self.note_at(self.cursor - SLACK)
            if start + note.length < self.cursor - SLACK:  # the track ends before the cursor
                note = note.on(0)
                start = self.cursor
            end = self.cursor + self.length
            self.put(start, [note.lasting(end - start)])
            self.move_to(end)

    def put(self, start: int, notes: Sequence[Note]) -> None:
        """Music of whole bars grows by whole bars, so that it still loops in time."""
        track = editing.placed(self.notes, start, notes)
        end = editing.duration(track)
        is_in_bars = self.division and (self.tune.end + SLACK) % WHOLE < 2 * SLACK
        if is_in_bars and end > editing.duration(self.notes):
            track = editing.between(track, 0, -(-(end - SLACK) // WHOLE) * WHOLE)
        self._set_notes(track)

    def paste(self, notes: Sequence[Note]) -> None:
        """At the cursor. They are then selected, with the cursor after them."""
        if notes:
            self.put(self.cursor, notes)
            self.select(self.cursor, self.cursor + editing.duration(notes))

    def duplicate(self) -> None:
        if self.selection:
            notes = self.selected()
            self.cursor = self.selection[1]
            self.paste(notes)

    def erase(self, start: int, end: int) -> None:
        self._change(start, end, lambda notes: [note.on(0) for note in notes])

    def delete(self, direction: int) -> None:
        """The selection, or else the note after the cursor for 1, or the one before for -1."""
        if self.selection:
            start, end = self.selection
        elif found := self._note_beside(direction):
            start, end = found
        else:
            start = end = self.next_stop(direction) if direction < 0 else self.cursor
        self.erase(start, end)
        self.move_to(start)

    def transpose(self, semitones: int) -> Note | None:
        """The selection, or else the note before the cursor. Gives the first note that moved."""
        if span := self.selection or self._note_beside(-1):
            self._change(*span, lambda notes: editing.transposed(notes, semitones))
            return next((note for note in editing.between(self.notes, *span) if note.pitch), None)
        return None

    def set_noise(self, noise: bool) -> None:
        """For new notes, and those that are selected."""
        self.noise = noise
        if self.selection:
            self._change(
                *self.selection,
                lambda notes: [
                    each._replace(noise=noise) if each.pitch else each for each in notes
                ],
            )

    def set_instrument(self, name: str) -> None:
        named = editing.INSTRUMENTS[name]
        self._change_instruments(lambda old: editing.at_volume(named, editing.volume_of(old)))

    def set_volume(self, volume: int) -> None:
        self._change_instruments(lambda old: editing.at_volume(old, volume))

    def add_track(self) -> None:
        tracks = [*self.tune.tracks, [Note(min(self.tune.end, WHOLE))]]
        self.tune, self.track = self.tune._replace(tracks=tracks), len(tracks) - 1
        self.move_to(0)

    def set_loop(self, time: int) -> None:
        """One at the start or the end is none."""
        is_within = SLACK < time < self.tune.end - SLACK
        self.tune = self.tune._replace(loop=time if is_within else None)

    def set_end(self, end: int) -> None:
        """Every track is cut there, and the chosen one is filled out to it."""
        tracks = [
            editing.between(notes, 0, end)
            if notes is self.notes or editing.duration(notes) > end
            else notes
            for notes in self.tune.tracks
        ]
        self.load(self.tune._replace(tracks=tracks))

    def _note_beside(self, direction: int) -> tuple[int, int] | None:
        time = self.cursor + direction * SLACK
        start, note = self.note_at(time)
        return (
            (start, start + note.length) if note.key and 0 <= time - start < note.length else None
        )

    def _change_instruments(self, change: Callable[[Instrument], Instrument]) -> None:
        """In the selection, or else in the whole track."""
        self._change(
            *(self.selection or (0, self.tune.end)),
            lambda notes: [note._replace(instrument=change(note.instrument)) for note in notes],
        )

    def _change(self, start: int, end: int, change: Callable[[list[Note]], list[Note]]) -> None:
        old = editing.between(self.notes, start, min(end, editing.duration(self.notes)))
        if (new := change(old)) != old:
            self._set_notes(editing.placed(self.notes, start, new))

    def _set_notes(self, notes: list[Note]) -> None:
        tracks = list(self.tune.tracks)
        tracks[self.track] = notes
        self.tune = self.tune._replace(tracks=tracks)


def _sounding(notes: Sequence[Note]) -> list[tuple[int, Note]]:
    return [(at, note) for at, note in editing.timed(notes) if note.key]
