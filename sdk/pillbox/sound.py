"""Tones, effects and music, all played in the background.

The buzzer has one voice. An effect interrupts the music, which goes on in time underneath, and a
new effect replaces the one before. Sound changes once a frame, so lengths come out to the
nearest 60th of a second.

Attributes:
    music_muted: Set it to True to silence the music, which goes on in time unheard.
    effects_muted: Likewise for tones and effects. Muted ones do not interrupt the music.

Example:
    sound.play_music(assets.tune("theme"))

    def update():
        if buttons.pressed(UP):
            sound.music_muted = not sound.music_muted
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

# Time is counted in 768,000ths of a second: frames and milliseconds are both whole, and the
# rounding of a note is too small to add up, however often it loops.
_MILLISECOND = const(768)
_FRAME = const(12800)
_HALF_FRAME = const(6400)

# A tune is its format's number, then five bytes a step: three for the length less one (low byte
# first), the first pitch and the last. A pitch is a MIDI note number or 0 for a rest, plus _NOISE.
_FORMAT = const(1)
_STEP = const(5)
_NOISE = const(128)

_HIGHEST_HZ = const(20000)
# From C10 up; each octave below is half of the one above.
_TOP_OCTAVE = const(
    (16744, 17740, 18795, 19912, 21096, 22351, 23680, 25088, 26580, 28160, 29834, 31609)
)


class Tune:
    """Music or an effect, ready to play. It comes from `assets.tune` or `sound.tune`."""

    def __init__(self, data: bytes) -> None:  # fixed for SDK version 1
        if len(data) < _STEP or len(data) % _STEP != 1 or data[0] != _FORMAT:
            raise ValueError("not a tune")
        self._tune = data

    @staticmethod
    def read(file: "BinaryIO") -> "Tune":
        """Load a converted tune from an open file. Games call `assets.tune` instead."""
        return Tune(file.read())


# A voice is a list, because the names of a class's attributes would take heap from every game.
_DATA = const(0)  # None when it has nothing to play
_LOOP = const(1)
_PAUSED = const(2)
_NEXT = const(3)
_LEFT = const(4)
_LENGTH = const(5)
_SLIDE = const(6)  # the first frequency less the last
_LAST_HZ = const(7)
_NOISY = const(8)
_GAP = const(9)  # how much of the step is silent, at its end
_END = const(10)

_music: "list[Any]" = [None] * 11
_effect: "list[Any]" = [None] * 11
music_muted = effects_muted = _suspended = False
_static = 1
_sounding = 0
_buzzer: "Any"


def _start(voice: "list[Any]", data: bytes, loop: bool) -> None:
    voice[_DATA] = data
    voice[_END] = len(data)
    voice[_LOOP] = loop
    voice[_PAUSED] = voice[_GAP] = 0
    voice[_NEXT] = 1
    voice[_LEFT] = -_HALF_FRAME  # a frame sounds what falls at its middle


def _hz(pitch: int) -> int:
    pitch &= _NOISE - 1
    return pitch and (_TOP_OCTAVE[pitch % 12] >> 10 - pitch // 12) + 1 >> 1


def _advance(voice: "list[Any]") -> int:
    """Move a voice on by a frame. Return its frequency, or -1 if it is paused or has ended."""
    global _static
    if voice[_PAUSED]:
        return -1
    left: int = voice[_LEFT]
    while left <= 0:
        data = voice[_DATA]
        at = voice[_NEXT]
        end = voice[_END]
        if at >= end:
            voice[_DATA] = None
            return -1
        voice[_LENGTH] = ((data[at + 2] << 8 | data[at + 1]) << 8 | data[at]) + 1
        left += voice[_LENGTH]  # adding keeps what the last note overran, so nothing drifts
        pitch = data[at + 4]
        voice[_LAST_HZ] = _hz(pitch)
        voice[_SLIDE] = data[at + 3] != pitch and _hz(data[at + 3]) - voice[_LAST_HZ]
        voice[_NOISY] = data[at + 3] & _NOISE
        at += _STEP
        voice[_NEXT] = at = 1 if at == end and voice[_LOOP] else at
        # Two equal notes would merge into one, so the first gives up its last frame.
        voice[_GAP] = at < end and data[at + 3] == pitch and voice[_LENGTH] >= 2 * _FRAME and _FRAME
    voice[_LEFT] = left - _FRAME
    if left <= voice[_GAP]:
        return 0
    pitch = voice[_LAST_HZ]  # one more variable would put this function's frame on the heap
    if voice[_SLIDE]:
        # The shifts keep the product a small integer, which needs no heap.
        pitch += voice[_SLIDE] * (left >> 10) // (voice[_LENGTH] + 1023 >> 10)
    if voice[_NOISY]:
        _static = _static * 75 % 65537  # not `random`: muting must not change a game
        pitch = pitch * (128 + (_static & 255)) >> 8
    return pitch  # type: ignore[no-any-return]


def tone(hz: float, ms: float, slide_to: "float | None" = None, noise: bool = False) -> None:
    """Play one note as an effect.

    Args:
        hz: The pitch, up to 20,000; 0 is silence. A small buzzer is loudest from 1,000 to 4,000.
        ms: How long it lasts. Anything above 0 sounds for at least a frame.
        slide_to: A pitch to glide to over that time.
        noise: Jump about the pitch at random, for hits and explosions.

    Example:
        sound.tone(880, 50)
        sound.tone(2000, 300, slide_to=200, noise=True)
    """
    if ms > 0:
        _start(_effect, b"", False)
        _effect[_LENGTH] = max(int(ms * _MILLISECOND), _FRAME)
        _effect[_LEFT] += _effect[_LENGTH]
        _effect[_LAST_HZ] = int(min(max(hz if slide_to is None else slide_to, 0), _HIGHEST_HZ))
        _effect[_SLIDE] = int(min(max(hz, 0), _HIGHEST_HZ)) - _effect[_LAST_HZ]
        _effect[_NOISY] = noise


def tune(text: str) -> Tune:
    """Make a tune from the notation in docs/make/sound.md, or raise ValueError with the place.

    This takes time and heap, so do it once, as the game starts. The same text in a `.tune` file
    under `assets/` is converted by the builder instead, which keeps the parser out of the heap.

    Example:
        fanfare = sound.tune("t160 c5/8 e g c6/4 g5/8 c6/2")
        sound.play_effect(fanfare)
    """
    from pillbox._notation import parse

    return Tune(parse(text))


def play_effect(tune: Tune) -> None:
    """Play a tune once, over the music and in place of any other effect.

    Example:
        sound.play_effect(sound.tune("b5:60 e6:200"))
    """
    _start(_effect, tune._tune, False)


def play_music(tune: Tune, loop: bool = True) -> None:
    """Start a tune as the music, from its beginning even if it is already playing.

    Args:
        loop: Whether it starts again each time that it ends.

    Example:
        sound.play_music(assets.tune("theme"))
    """
    _start(_music, tune._tune, loop)


def pause() -> None:
    """Hold the music and the current effect where they are. Sounds started later still play."""
    _music[_PAUSED] = _effect[_PAUSED] = True


def resume() -> None:
    """Go on from where `pause` held the sound."""
    _music[_PAUSED] = _effect[_PAUSED] = False


def stop(music: bool = True, effect: bool = True) -> None:
    """End the music and the current effect. `stop(effect=False)` ends the music alone."""
    if music:
        _music[_DATA] = None
    if effect:
        _effect[_DATA] = None


def playing(music: bool = True, effect: bool = True) -> bool:
    """Whether the music or an effect has yet to end, even if it is muted or paused.

    `playing(music=False)` asks about the effect alone.
    """
    return (music and _music[_DATA] is not None) or (effect and _effect[_DATA] is not None)


def _attach(buzzer: "Any") -> None:
    global _buzzer
    _buzzer = buzzer


def _suspend(on: bool) -> None:
    global _suspended
    _suspended = on
    if on:
        _tick()


def _tick(music: "Any" = _music, effect: "Any" = _effect) -> bool:
    """Move on by a frame. Return whether the pitch has stayed the same.

    The voices are parameters because those are quicker to reach than globals.
    """
    global _sounding
    hz = 0
    if not _suspended:
        music = -1 if music[_DATA] is None else _advance(music)
        effect = -1 if effect[_DATA] is None else _advance(effect)
        if effect >= 0 and not effects_muted:
            hz = effect
        elif music > 0 and not music_muted:
            hz = music
    if hz == _sounding:  # setting the timer again would click
        return True
    _sounding = hz
    _buzzer.play(hz)
    return False
