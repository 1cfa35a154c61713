"""Plays the buzzer through the PC's sound card."""

import numpy as np
from pygame._sdl2 import audio, sdl2

from pillbox_emulator.recording.synth import SAMPLE_RATE, Samples, Synth
from pillbox_emulator.window.sound_queue import SoundQueue

_CHUNK = 1024  # SDL asks from a thread that must wait its turn for the interpreter


class Speaker:
    def __init__(self, queue: SoundQueue) -> None:
        self.volume = 0.0  # 0 to 1
        self._queue = queue
        self._synth = Synth()
        self._device: audio.AudioDevice | None = None

    def open(self) -> str | None:
        """Gives the reason if there can be no sound."""
        try:
            sdl2.init_subsystem(sdl2.INIT_AUDIO)
            self._device = audio.AudioDevice(
                devicename=None,
                iscapture=False,
                frequency=SAMPLE_RATE,
                audioformat=audio.AUDIO_S16,
                numchannels=1,
                chunksize=_CHUNK,
                allowed_changes=0,
                callback=self._fill,
            )
        except RuntimeError as error:
            return str(error)
        self._device.pause(0)
        return None

    def close(self) -> None:
        """Only after `pygame.quit()`, which lets go of the interpreter while it stops SDL's thread.

        Closing the device does not, and would wait for ever for a callback that needs it.
        """
        if self._device:
            self._device.close()

    def samples(self, count: int) -> Samples:
        samples = np.zeros(count, np.int16)
        start, seconds = 0, 0.0
        for span in self._queue.take(count / SAMPLE_RATE):
            seconds += span.seconds
            end = round(seconds * SAMPLE_RATE)
            samples[start:end] = self._synth.render(span.hz, span.level * self.volume, end - start)
            start = end
        return samples

    def _fill(self, device: audio.AudioDevice, buffer: memoryview) -> None:
        buffer[:] = self.samples(len(buffer) // 2).tobytes()
