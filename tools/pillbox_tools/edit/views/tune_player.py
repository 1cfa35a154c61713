"""Listening to the tune that is being edited."""

from pillbox_tools.edit.documents.notes import Note, milliseconds
from pillbox_tools.edit.documents.tune_document import TuneDocument
from pillbox_tools.edit.playback import Playback

_LONGEST_SAMPLE_MS = 300


class TunePlayer:
    def __init__(self, playback: Playback, document: TuneDocument) -> None:
        self.looping = False
        self.muted: set[int] = set()
        self.solo: int | None = None
        self._playback = playback
        self._document = document
        self._heard: object = None  # what the playback was last given, while the tune plays

    @property
    def is_playing(self) -> bool:
        return self._heard is not None

    @property
    def time(self) -> float | None:
        """Where it is in the tune."""
        seconds = self._playback.position if self.is_playing else None
        return None if seconds is None else seconds * self._second

    def is_heard(self, track: int) -> bool:
        return track not in self.muted if self.solo is None else track == self.solo

    def load(self, document: TuneDocument) -> None:
        if len(document.tune.tracks) < len(self._document.tune.tracks):
            self.muted, self.solo = set(), None  # the tracks may have other numbers now
        self._document = document

    def play(self, time: int) -> None:
        self._playback.play(self._document.stored, time / self._second, self.looping, self._silent)
        self._heard = self._state

    def stop(self) -> None:
        self._heard = None
        self._playback.stop()

    def play_note(self, note: Note) -> None:
        if note.key and not self.is_playing:
            longest = milliseconds(_LONGEST_SAMPLE_MS, self._document.tempo)
            self._playback.play(self._document.stored_note(note.lasting(min(note.length, longest))))

    def update(self) -> None:
        """Whatever has changed is heard at once."""
        if self._playback.position is None:
            self._heard = None
        elif self.is_playing and self._heard != self._state:
            self._heard = self._state
            self._playback.change(self._document.stored, self.looping, self._silent)

    @property
    def _second(self) -> int:
        return milliseconds(1000, self._document.tempo)

    @property
    def _silent(self) -> list[int]:
        tracks = range(len(self._document.tune.tracks))
        return [track for track in tracks if not self.is_heard(track)]

    @property
    def _state(self) -> object:
        return self._document.stored, self.looping, self._silent, self._playback.on_buzzer
