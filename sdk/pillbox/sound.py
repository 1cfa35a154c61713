"""Tones, effects and music, all played in the background.

The buzzer has one voice. An effect interrupts the music, which goes on in time underneath, and a
new effect replaces the one before. Sound changes 60 times a second, so lengths come out to the
nearest 60th of a second.

Attributes:
    music_muted: Set it to True to silence the music, which goes on in time unheard.
    effects_muted: Likewise for tones and effects. Muted ones do not interrupt the music.
        The console remembers both for the game's next start.

Example:
    sound.play_music(assets.tune("theme"))

    def update():
        if buttons.pressed(UP):
            sound.music_muted = not sound.music_muted
"""

from micropython import const

from pillbox._arguments import FINITE, NUMBER, TEXT, Kind, check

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

    def __init__(self, data: bytes) -> None:
        if len(data) < _STEP or len(data) % _STEP != 1 or data[0] != _FORMAT:
            raise ValueError("not a tune")
        self._tune = data

    @staticmethod
    def read(file: "BinaryIO") -> "Tune":
        """Load a converted tune from an open file. Games call `assets.tune` instead."""
        return Tune(file.read())


_TUNE = Kind("a Tune, from assets.tune() or sound.tune()", Tune)
_PITCH = Kind("a number of hertz (sound.tune plays notes by name)", NUMBER.types)


class _Voice:
    """The music or the effect, and how far it has got."""

    def __init__(self) -> None:
        self.data: bytes | None = None  # None when it has nothing to play
        self.loop = self.paused = self.noisy = False
        self.next = 0  # where the next step is in `data`
        self.length = self.left = 0  # of this step
        self.gap = 0  # how much of it is silent, at its end
        self.last_hz = 0
        self.slide = 0  # the first frequency less the last

    def start(self, data: bytes, loop: bool) -> None:
        self.data = data
        self.loop = loop
        self.paused = False
        self.gap = 0
        self.next = 1
        self.left = -_HALF_FRAME  # a frame sounds what falls at its middle

    def advance(self) -> int:
        """Move on by a frame. Return the frequency, or -1 if it is paused or has ended."""
        global _static
        if self.paused:
            return -1
        while self.left <= 0:
            if not self.data or self.next >= len(self.data):
                self.data = None
                return -1
            self._take_step(self.data, self.next)
        left = self.left
        self.left = left - _FRAME
        if left <= self.gap:
            return 0
        hz = self.last_hz
        if self.slide:
            # The shifts keep the product a small integer, which needs no heap.
            hz += self.slide * (left >> 10) // (self.length + 1023 >> 10)
        if self.noisy:
            _static = _static * 75 % 65537  # not `random`: muting must not change a game
            hz = hz * (128 + (_static & 255)) >> 8
        return hz

    def _take_step(self, data: bytes, at: int) -> None:
        self.length = ((data[at + 2] << 8 | data[at + 1]) << 8 | data[at]) + 1
        self.left += self.length  # adding keeps what the last note overran, so nothing drifts
        first, last = data[at + 3], data[at + 4]
        self.last_hz = _hz(last)
        self.slide = _hz(first) - self.last_hz if first != last else 0
        self.noisy = first >= _NOISE
        at += _STEP
        self.next = at = 1 if at == len(data) and self.loop else at
        # Two equal notes would merge into one, so the first gives up its last frame.
        is_repeated = at < len(data) and data[at + 3] == last
        self.gap = _FRAME if is_repeated and self.length >= 2 * _FRAME else 0


_music = _Voice()
_effect = _Voice()
music_muted = effects_muted = _suspended = False
_static = 1
_sounding = 0
_buzzer: "Any"


def _hz(pitch: int) -> int:
    pitch &= _NOISE - 1
    return pitch and (_TOP_OCTAVE[pitch % 12] >> 10 - pitch // 12) + 1 >> 1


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
    try:
        if ms > 0:
            _effect.start(b"", False)
            _effect.length = max(int(ms * _MILLISECOND), _FRAME)
            _effect.left += _effect.length
            _effect.last_hz = int(min(max(hz if slide_to is None else slide_to, 0), _HIGHEST_HZ))
            _effect.slide = int(min(max(hz, 0), _HIGHEST_HZ)) - _effect.last_hz
            _effect.noisy = noise
    except Exception as error:
        check(_PITCH, "hz", hz)
        check(FINITE, "ms", ms)
        check(_PITCH, "slide_to", hz if slide_to is None else slide_to)
        raise error


def tune(text: str) -> Tune:
    """Make a tune from the notation in docs/make/sound.md, or raise ValueError with the place.

    This takes time, so do it once, as the game starts. The same text in a `.tune` file under
    `assets/` is converted and checked by the builder instead.

    Example:
        fanfare = sound.tune("t160 c5/8 e g c6/4 g5/8 c6/2")
        sound.play_effect(fanfare)
    """
    from pillbox._notation import parse

    check(TEXT, "text", text)
    return Tune(parse(text))


def play_effect(tune: Tune) -> None:
    """Play a tune once, over the music and in place of any other effect.

    Example:
        sound.play_effect(sound.tune("b5:60 e6:200"))
    """
    try:
        _effect.start(tune._tune, False)
    except Exception as error:
        check(_TUNE, "tune", tune)
        raise error


def play_music(tune: Tune, loop: bool = True) -> None:
    """Start a tune as the music, from its beginning even if it is already playing.

    Args:
        loop: Whether it starts again each time that it ends.

    Example:
        sound.play_music(assets.tune("theme"))
    """
    try:
        _music.start(tune._tune, loop)
    except Exception as error:
        check(_TUNE, "tune", tune)
        raise error


def pause() -> None:
    """Hold the music and the current effect where they are. Sounds started later still play."""
    _music.paused = _effect.paused = True


def resume() -> None:
    """Go on from where `pause` held the sound."""
    _music.paused = _effect.paused = False


def stop(music: bool = True, effect: bool = True) -> None:
    """End the music and the current effect. `stop(effect=False)` ends the music alone."""
    if music:
        _music.data = None
    if effect:
        _effect.data = None


def playing(music: bool = True, effect: bool = True) -> bool:
    """Whether the music or an effect has yet to end, even if it is muted or paused.

    `playing(music=False)` asks about the effect alone.
    """
    return (music and _music.data is not None) or (effect and _effect.data is not None)


def _attach(buzzer: "Any") -> None:
    global _buzzer
    _buzzer = buzzer


def _suspend(on: bool) -> bool:
    """Make all sound stand still, or go on. Returns whether it stood still before."""
    global _suspended
    before, _suspended = _suspended, on
    if on:
        _tick()
    return before


def _tick() -> None:
    """Move on by a sixtieth of a second."""
    global _sounding
    hz = 0
    if not _suspended:
        music = -1 if _music.data is None else _music.advance()
        effect = -1 if _effect.data is None else _effect.advance()
        if effect >= 0 and not effects_muted:
            hz = effect
        elif music > 0 and not music_muted:
            hz = music
    if hz != _sounding:
        _sounding = hz
        _buzzer.play(hz)
