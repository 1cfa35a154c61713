"""Plays tunes in the editor as the console would, with the SDK's own mixer."""

import threading
import time
from array import array
from collections.abc import Collection

import numpy as np

from pillbox._sound import mixer, sequencer
from pillbox._sound.score import SECOND
from pillbox._sound.waves import MOST_SAMPLES, TAIL
from pillbox_emulator.recording.sound import JACK_RATE, Samples
from pillbox_emulator.recording.synth import BUZZER_RATE, Synth
from pillbox_emulator.window.sound_queue import SoundQueue
from pillbox_tools.edit.documents.stored_tune import StoredTune

_FRAME_SAMPLES = JACK_RATE * sequencer.FRAME / SECOND
_LOUDEST_GAIN = 8
_TO_16_BITS = 16


class Playback(SoundQueue):
    """What the speaker plays: the editor's tune, or else the game while it has the keys.

    Samples are mixed only as the speaker's thread asks for them. So a tune of any length starts at
    once, and goes on while the window is busy.
    """

    def __init__(self, game: SoundQueue) -> None:
        super().__init__(JACK_RATE)
        self.game_is_heard = False
        self.on_buzzer = False
        self._game = game
        self._mixing = threading.Lock()
        self._tune: StoredTune | None = None
        self._looping = False
        self._began = 0.0  # by the clock, had it played from its start
        self._mixed = 0  # of the tune's time
        self._frames = 0
        self._is_busy = False
        self._buzzer, self._synth = sequencer.Track(), Synth()
        self._levels = array("H", bytes(2 * (MOST_SAMPLES + TAIL)))

    @property
    def position(self) -> float | None:
        """In seconds, while it plays. By the clock, so that it moves with no sound card too."""
        if self._tune is None:
            return None
        place = self._place(round((time.monotonic() - self._began) * SECOND))
        return place / SECOND if place < self._tune.length else None

    def play(
        self,
        tune: StoredTune,
        seconds: float = 0,
        looping: bool = False,
        silent: Collection[int] = (),
    ) -> None:
        """`silent` has the numbers of the tracks to leave out."""
        with self._mixing:
            self.hush()
            mixer.restart()
            self._began, self._frames = time.monotonic() - seconds, 0
            self._start(tune, round(seconds * SECOND), looping, silent)

    def change(self, tune: StoredTune, looping: bool, silent: Collection[int]) -> None:
        """Goes on from where it is, with no break."""
        with self._mixing:
            if (seconds := self.position) is not None:
                self._began = time.monotonic() - seconds
                self._start(tune, self._place(self._mixed), looping, silent)

    def stop(self) -> None:
        with self._mixing:
            self._tune, self._is_busy = None, False
            self.hush()

    def take(self, count: int) -> Samples:
        with self._mixing:
            # With some to spare, since the queue fades out what it takes for its last samples.
            while self._is_busy and len(self._samples) < count + _FRAME_SAMPLES:
                self.add(self._next_frame())
            mine = super().take(count)
        games = self._game.take(count)
        return games if self.game_is_heard and self.position is None else mine

    def _place(self, played: int) -> int:
        """Where the tune is, after playing for so long from its start."""
        tune = self._tune
        if tune and self._looping and played >= tune.length:
            return tune.loop + (played - tune.loop) % (tune.length - tune.loop)
        return played

    def _start(self, tune: StoredTune, at: int, looping: bool, silent: Collection[int]) -> None:
        self._tune, self._mixed, self._looping, self._is_busy = tune, at, looping, True
        mixer.stop(True, True)
        self._buzzer.is_playing = False
        voices = [self._buzzer] if self.on_buzzer else mixer.music
        lines = tune.lines[1:] if tune.is_clip and not self.on_buzzer else tune.lines
        for track, (voice, line) in enumerate(zip(voices, lines, strict=False)):
            if track not in silent:
                voice.start(line, looping)
                while voice.left < at and voice.take_step():  # each step adds to what is left
                    pass
                voice.left -= at

    def _next_frame(self) -> Samples:
        count = int((self._frames + 1) * _FRAME_SAMPLES) - int(self._frames * _FRAME_SAMPLES)
        self._frames += 1
        self._mixed += sequencer.FRAME
        is_mixing = mixer.mix(count, True, False, False)
        mixer.write(self._levels, 0, count, _LOUDEST_GAIN)
        jack = (np.array(self._levels[:count], np.int16) - mixer.SILENCE) * _TO_16_BITS
        hz = self._buzzer.buzz() if self._buzzer.is_playing else 0
        faster = BUZZER_RATE // JACK_RATE
        buzzer = self._synth.render(hz, 1, faster * count).reshape(count, faster).mean(axis=1)
        # Silent tracks keep no time, so it goes on until the tune has ended.
        is_within = self._tune and self._place(self._mixed) < self._tune.length
        self._is_busy = bool(is_mixing or buzzer.any() or is_within)
        return np.asarray(jack + buzzer, np.int16)
