"""What the page's worker calls: the SDK's mixer, by way of text and numbers. See jack.py."""

import gc
from array import array

from pillbox._sound import mixer
from pillbox._sound.mixer import beep, pause, stop, tone  # noqa: F401
from pillbox._sound.waves import FADE, MOST_SAMPLES, TAIL
from pillbox.sound import Tune

_ring = array("H", bytes(2 * (MOST_SAMPLES + TAIL)))
_effects: "dict[int, Tune]" = {}  # by number, those that a voice holds
_was_heard = False

gc.threshold(256 * 1024)  # the default would collect on every frame


def reset() -> None:
    """The console has been reset."""
    global _was_heard
    stop(True, True)
    mixer.beeper.is_playing = _was_heard = False
    _effects.clear()


def play_music(data: str, loop: bool) -> None:
    mixer.play_music(Tune(bytes.fromhex(data)), loop)


def play_effect(data: str, number: int) -> None:
    if number not in _effects:
        for other, tune in list(_effects.items()):
            if not any(voice.data is tune._data for voice in mixer.effects):
                del _effects[other]
        _effects[number] = Tune(bytes.fromhex(data))
    mixer.play_effect(_effects[number])


def mix(count: int, gain: int, with_music: bool, with_effects: bool, is_held: bool) -> str:
    """A frame's samples and then their fade, in hexadecimal, or "" for silence.

    With a count of 0 the voices only keep time.
    """
    global _was_heard
    if count and not _was_heard:
        mixer.restart()
    _was_heard = count > 0
    is_busy = mixer.mix(count, with_music, with_effects, is_held)
    if not (count and is_busy):
        return ""
    mixer.write(_ring, 0, count, gain)
    return bytes(_ring)[: 2 * (count + FADE)].hex()
