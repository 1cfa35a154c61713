"""Plays a queue of samples through the PC's sound card."""

import time

import numpy as np
from pygame._sdl2 import audio, sdl2

from pillbox_emulator.recording.sound import Samples
from pillbox_emulator.window.sound_queue import SoundQueue

_CHUNK_SECONDS = 512 / 22_050  # SDL asks from a thread that must wait for the interpreter


class Speaker:
    def __init__(self, queue: SoundQueue) -> None:
        self.volume = 0.0  # 0 to 1
        self._queue = queue
        self._last_volume = 0.0
        self._device: audio.AudioDevice | None = None

    def open(self) -> str | None:
        """Gives the reason if there can be no sound."""
        try:
            sdl2.init_subsystem(sdl2.INIT_AUDIO)
            self._device = audio.AudioDevice(
                devicename=None,
                iscapture=False,
                frequency=self._queue.rate,
                audioformat=audio.AUDIO_S16,
                numchannels=1,
                chunksize=round(_CHUNK_SECONDS * self._queue.rate),
                allowed_changes=0,
                callback=self._fill,
            )
        except RuntimeError as error:
            return str(error)
        self._device.pause(0)
        return None

    def fade_out(self) -> None:
        """Before pygame is shut down, which would cut the sound off with a click."""
        self.volume = 0.0
        if self._device:
            time.sleep(2 * _CHUNK_SECONDS)

    def close(self) -> None:
        """Only after `pygame.quit()`, which lets go of the interpreter while it stops SDL's thread.

        Closing the device does not, and would wait for ever for a callback that needs it.
        """
        if self._device:
            self._device.close()

    def samples(self, count: int) -> Samples:
        before, now = self._last_volume, self.volume
        self._last_volume = now
        volume = now if now == before else np.linspace(before, now, count)  # a step would click
        return np.asarray(self._queue.take(count) * volume, np.int16)

    def _fill(self, device: audio.AudioDevice, buffer: memoryview) -> None:
        buffer[:] = self.samples(len(buffer) // 2).tobytes()
