"""The headphone jack. Its mixer runs in a worker, on a second MicroPython: see mixing.py.

As bytecode, four voices take a fifth of a frame on a PC, which a phone's game cannot spare.
Nothing comes back from the worker, so a game plays the same whether or not it is heard.
"""

import sys

from pillbox._runtime import mix_sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TWO_TICKS = 735  # samples, at 22,050 a second
_GAINS = (0, 1, 2, 4, 8)

_browser = sys.modules["pillbox_browser"]
_tell = _browser.tellMixer  # of a function of mixing.py, and its arguments
_mix = _browser.mix


class Jack:
    def __init__(self) -> None:
        self.mixer = _RemoteMixer()
        self._count = _TWO_TICKS // 2

    def set_level(self, level: int) -> None:
        self.mixer.gain = _GAINS[level]

    def feed(self, ticks: int, late_us: int) -> None:
        """No frame is late by the console's clock. The page's speaker watches the real one."""
        for _ in range(ticks):
            self._count = _TWO_TICKS - self._count
            mix_sound(self._count)


class _RemoteMixer:
    """It takes the calls of pillbox._sound.mixer, and passes them on."""

    def __init__(self) -> None:
        self.gain = 0
        self._effects = 0
        _tell("reset")

    def play_music(self, tune: "Any", loop: bool) -> None:
        _tell("play_music", tune._data.hex(), bool(loop))

    def play_effect(self, tune: "Any") -> None:
        """An effect is known again by its number, as its address may be reused."""
        if not hasattr(tune, "_number"):
            self._effects += 1
            tune._number = self._effects
        _tell("play_effect", tune._data.hex(), tune._number)

    def tone(self, first: int, last: int, length: int, is_noisy: bool) -> None:
        _tell("tone", first, last, length, is_noisy)

    def pause(self, is_paused: bool) -> None:
        _tell("pause", is_paused)

    def stop(self, the_music: bool, the_effects: bool) -> None:
        _tell("stop", bool(the_music), bool(the_effects))

    def beep(self, frequency: int, length: int) -> None:
        _tell("beep", frequency, length)

    def mix(self, count: int, with_music: bool, with_effects: bool, is_held: bool) -> None:
        _mix(count if self.gain else 0, self.gain, with_music, with_effects, is_held)
