"""Plays notes in the editor as the console would: the SDK's sound code chooses each pitch."""

import time
from collections.abc import Sequence

from pillbox_emulator.console import run_script
from pillbox_emulator.recording.listener import Span
from pillbox_emulator.window.exchange import FRAME_SECONDS
from pillbox_emulator.window.sound_queue import SoundQueue
from pillbox_tools.edit.documents.notes import Note, stored
from pillbox_tools.rom.convert import melody

_MOST_FRAMES = 60 * 60 * 10
_SCRIPT = """
from pillbox import _runtime, sound

class Buzzer:
    hz = 0

    def play(self, hz):
        self.hz = hz

buzzer = Buzzer()
_runtime.attach_buzzer(buzzer)
sound.play_effect(sound.Tune({tune!r}))
pitches = []
while len(pitches) < {most}:
    _runtime.tick_sound()
    if not sound.playing():
        break
    pitches.append(buzzer.hz)
print(*pitches)
"""


def pitches_of(notes: Sequence[Note], transpose: int = 0) -> list[int]:
    """The frequency in each frame, for at most ten minutes."""
    tune = melody.transpose(stored(notes), transpose)
    printed, _ = run_script(_SCRIPT.format(tune=tune, most=_MOST_FRAMES), "host")
    return [int(word) for word in printed.split()]


class Audition(SoundQueue):
    """What the speaker plays: the editor's notes, or else the game while it has the keys."""

    def __init__(self, game: SoundQueue) -> None:
        super().__init__()
        self.game_is_heard = False
        self._game = game
        self._started = self._ends = 0.0

    def play(self, notes: Sequence[Note], transpose: int = 0, from_seconds: float = 0) -> None:
        pitches = pitches_of(notes, transpose)[round(from_seconds / FRAME_SECONDS) :]
        self.hush()
        self.add([*(Span(hz, 1, FRAME_SECONDS) for hz in pitches), Span(0, 0, FRAME_SECONDS)])
        now = time.monotonic()
        self._started, self._ends = now - from_seconds, now + len(pitches) * FRAME_SECONDS

    def stop(self) -> None:
        self.hush()
        self._ends = 0

    @property
    def position(self) -> float | None:
        """In seconds, while it plays. By the clock, so that it moves with no sound card too."""
        now = time.monotonic()
        return now - self._started if now < self._ends else None

    def take(self, seconds: float) -> list[Span]:
        mine, games = super().take(seconds), self._game.take(seconds)
        return games if self.game_is_heard and self.position is None else mine
