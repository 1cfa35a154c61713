"""Tones, effects and music, all played in the background.

The buzzer has one voice. An effect interrupts the music, which goes on in time underneath, and a
new effect replaces the one before. Sound changes once a frame, so lengths come out to the
nearest 60th of a second.

Attributes:
    music_muted: Whether the music is muted. Change it with `mute_music`.
    effects_muted: Whether effects are muted. Change it with `mute_effects`.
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
        self._data = data

    @staticmethod
    def read(file: "BinaryIO") -> "Tune":
        """Load a converted tune from an open file. Games call `assets.tune` instead."""
        return Tune(file.read())


def _hz(pitch: int) -> int:
    pitch &= _NOISE - 1
    return pitch and (_TOP_OCTAVE[pitch % 12] >> 10 - pitch // 12) + 1 >> 1


class _Voice:
    def __init__(self) -> None:
        self.start(b"", False)
        self.note(0, 1)
        self.playing = False

    def start(self, data: bytes, loop: bool) -> None:
        self.data = data
        self.loop = loop
        self.next = 1
        self.left = -_HALF_FRAME  # a frame sounds what falls at its middle
        self.playing = True
        self.paused = False

    def note(self, hz: int, length: int) -> None:
        self.first = self.last = hz
        self.length = length
        self.noise = self.gap = 0
        self.left += length  # adding keeps what the last note overran, so nothing drifts

    def step(self) -> None:
        data = self.data
        at = self.next
        length = data[at] + (data[at + 1] << 8) + (data[at + 2] << 16) + 1
        self.note(_hz(data[at + 3]), length)
        self.last = _hz(data[at + 4])
        self.noise = data[at + 3] & _NOISE
        self.next = 1 if at + _STEP == len(data) and self.loop else at + _STEP
        # Two equal notes would merge into one, so the first gives up its last frame.
        if length >= 2 * _FRAME and self.next < len(data) and data[self.next + 3] == data[at + 4]:
            self.gap = _FRAME

    def advance(self) -> int:
        """Move on by a frame. Return its frequency, or -1 if there is nothing to play."""
        global _static
        if self.paused or not self.playing:
            return -1
        while self.left <= 0:
            if self.next >= len(self.data):
                self.playing = False
                return -1
            self.step()
        left = self.left
        self.left = left - _FRAME
        if left <= self.gap:
            return 0
        # The shifts keep the product a small integer, which needs no heap.
        hz = self.last + (self.first - self.last) * (left >> 10) // (self.length + 1023 >> 10)
        if self.noise:
            _static = _static * 75 % 65537  # not `random`: muting must not change a game
            hz = hz * (128 + (_static & 255)) >> 8
        return hz


music_muted = effects_muted = _suspended = False
_music = _Voice()
_effect = _Voice()
_static = 1
_sounding = 0
_buzzer: "Any" = None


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
        _effect.start(b"", False)
        _effect.note(_audible(hz), max(int(ms * _MILLISECOND), _FRAME))
        _effect.noise = noise
        if slide_to is not None:
            _effect.last = _audible(slide_to)


def _audible(hz: float) -> int:
    return int(min(max(hz, 0), _HIGHEST_HZ))


def tune(text: str) -> Tune:
    """Make a tune from the notation in docs/sound.md, or raise ValueError with the place.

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
    _effect.start(tune._data, False)


def play_music(tune: Tune, loop: bool = True) -> None:
    """Start a tune as the music, from its beginning even if it is already playing.

    Args:
        loop: Whether it starts again each time that it ends.

    Example:
        sound.play_music(assets.tune("theme"))
    """
    _music.start(tune._data, loop)


def pause() -> None:
    """Hold the music and the current effect where they are. Sounds started later still play."""
    _music.paused = _effect.paused = True


def resume() -> None:
    """Go on from where `pause` held the sound."""
    _music.paused = _effect.paused = False


def stop(music: bool = True, effect: bool = True) -> None:
    """End the music and the current effect. `stop(effect=False)` ends the music alone."""
    if music:
        _music.playing = False
    if effect:
        _effect.playing = False


def music_playing() -> bool:
    """Whether there is music that has not ended, even if it is muted or paused."""
    return _music.playing


def effect_playing() -> bool:
    """Whether there is an effect that has not ended, even if it is muted or paused."""
    return _effect.playing


def mute_music(muted: bool = True) -> None:
    """Silence the music, or bring it back. It goes on in time while it is muted.

    Example:
        sound.mute_music(not sound.music_muted)
    """
    global music_muted
    music_muted = muted


def mute_effects(muted: bool = True) -> None:
    """Silence tones and effects, or bring them back. Muted ones do not interrupt the music."""
    global effects_muted
    effects_muted = muted


def _attach(buzzer: "Any") -> None:
    global _buzzer
    _buzzer = buzzer


def _suspend(on: bool) -> None:
    global _suspended
    _suspended = on
    if on:
        _tick()


def _tick() -> None:
    global _sounding
    hz = 0
    if not _suspended:
        music = _music.advance()
        effect = _effect.advance()
        if effect >= 0 and not effects_muted:
            hz = effect
        elif music > 0 and not music_muted:
            hz = music
    if hz != _sounding:  # setting the timer again would click
        _sounding = hz
        _buzzer.play(hz)
