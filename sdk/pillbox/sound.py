"""Tones, effects and music, all played in the background.

The headphone jack has four voices. An effect takes a free one, or else one of the music's, but
never the melody's. The buzzer has one voice, which plays the latest effect or else the melody.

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

from struct import unpack_from

from micropython import const

from pillbox._arguments import FINITE, NUMBER, TEXT, Kind, check
from pillbox._sound.sequencer import FRAME, HERTZ, MILLISECOND, TEMPO, TEMPO_BYTES, Track, contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

_HIGHEST_HZ = const(20000)
_LONGEST_MS = const(1_200_000)


class Tune:
    """Music or an effect, ready to play. It comes from `assets.tune` or `sound.tune`."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        lines, is_clip, self._length, self._loop, self._tempos = contents(data)
        self._frames = self._length // FRAME
        self._melody = lines[0]
        self._voices = lines[1:] if is_clip else lines

    @staticmethod
    def read(file: "BinaryIO") -> "Tune":
        """Load a converted tune from an open file. Games call `assets.tune` instead."""
        return Tune(file.read())


_TUNE = Kind("a Tune, from assets.tune() or sound.tune()", Tune)
_PITCH = Kind("a number of hertz (sound.tune plays notes by name)", NUMBER.types)


_music = Track()  # these two are what the buzzer plays
_effect = Track()
_music_tune: Tune
music_muted = effects_muted = _suspended = False
_hz = _beep_frames = 0  # what the buzzer was last told; how long the system's note has left
_buzzer: "Any"
_mixer: "Any" = None  # if the console has a jack


def tone(hz: float, ms: float, slide_to: "float | None" = None, noise: bool = False) -> None:
    """Play one note as an effect, in place of the last tone.

    Args:
        hz: The pitch, up to 20,000; 0 is silence. A small buzzer is loudest from 1,000 to 4,000.
        ms: How long it lasts. Anything above 0 sounds for at least a frame, and at most 20 minutes.
        slide_to: A pitch to glide to over that time.
        noise: Jump about the pitch at random, for hits and explosions.

    Example:
        sound.tone(880, 50)
        sound.tone(2000, 300, slide_to=200, noise=True)
    """
    try:
        if ms > 0:
            length = max(int(ms * MILLISECOND), FRAME)
            length = min(length, _LONGEST_MS * MILLISECOND)
            first = last = int(min(max(hz, 0), _HIGHEST_HZ)) * HERTZ
            if slide_to is not None:
                last = int(min(max(slide_to, 0), _HIGHEST_HZ)) * HERTZ
            _effect.hold(first, last, length, bool(noise))
            if _mixer:
                _mixer.tone(first, last, length, bool(noise))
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
    from pillbox._sound.notation import parse

    check(TEXT, "text", text)
    return Tune(parse(text).stored())


def play_effect(tune: Tune) -> None:
    """Play a tune or a clip once, over the music. If it is playing already, it starts again.

    On the jack up to three effects sound with the music, or four without. One more replaces the
    one that is nearest its end, but only if it would outlast that one.

    Example:
        sound.play_effect(sound.tune("b5:60 e6:200"))
    """
    try:
        _effect.start(tune._melody, False)
    except Exception as error:
        check(_TUNE, "tune", tune)
        raise error
    if _mixer:
        _mixer.play_effect(tune)


def play_music(tune: Tune, loop: bool = True) -> None:
    """Start a tune as the music, from its beginning even if it is already playing.

    Args:
        loop: Whether it goes back to its loop point, or its start, each time that it ends.

    Example:
        sound.play_music(assets.tune("theme"))
    """
    global _music_tune
    try:
        _music.start(tune._melody, loop)
    except Exception as error:
        check(_TUNE, "tune", tune)
        raise error
    _music_tune = tune
    if _mixer:
        _mixer.play_music(tune, loop)


def position() -> float:
    """How many seconds into its tune the music is, or 0.0 if there is none.

    It goes back as the tune loops, and is counted in frames, so a replay finds it the same.

    Example:
        sound.play_music(assets.tune("theme"))

        def draw():
            screen.clear()
            screen.text(f"{sound.position():.1f} s", 4, 4)
    """
    return _music_time() / (1000 * MILLISECOND)


def beat() -> float:
    """The same in quarter notes, through any changes of tempo: 2.5 is halfway through the third.

    Example:
        sound.play_music(assets.tune("theme"))

        def draw():
            screen.clear()
            screen.fill_circle(64, 32, 20 - 10 * (sound.beat() % 1))
    """
    time = _music_time()
    if not time:
        return 0.0
    tempos = _music_tune._tempos
    low, high = 0, len(tempos) // TEMPO_BYTES
    while high - low > 1:
        middle = (low + high) // 2
        if unpack_from(TEMPO, tempos, middle * TEMPO_BYTES)[0] > time:
            high = middle
        else:
            low = middle
    start, length, before = unpack_from(TEMPO, tempos, low * TEMPO_BYTES)
    whole, part = divmod(time - start, length)
    beats: float = before / 1024 + whole + part / length
    return beats


def _music_time() -> int:
    if not _music.is_playing:
        return 0
    time, length, loop = _music.frames * FRAME, _music_tune._length, _music_tune._loop
    if time >= length and _music.again < _music.end:
        time = loop + (time - loop) % (length - loop)
    return min(time, length)


def pause() -> None:
    """Hold the music and the effects where they are. Sounds started later still play."""
    _pause(True)


def resume() -> None:
    """Go on from where `pause` held the sound. An effect started meanwhile ends those held."""
    _pause(False)


def _pause(is_paused: bool) -> None:
    _music.is_paused = _effect.is_paused = is_paused
    if _mixer:
        _mixer.pause(is_paused)


def stop(music: bool = True, effect: bool = True) -> None:
    """End the music and the effects. `stop(effect=False)` ends the music alone."""
    if music:
        _music.is_playing = False
    if effect:
        _effect.is_playing = False
    if _mixer:
        _mixer.stop(music, effect)


def playing(music: bool = True, effect: bool = True) -> bool:
    """Whether the music or the latest effect has yet to end, even if it is muted or paused.

    `playing(music=False)` asks about that effect alone.
    """
    return (music and _music.is_playing) or (effect and _effect.is_playing)


def _attach(buzzer: "Any", mixer: "Any") -> None:
    global _buzzer, _mixer
    _buzzer, _mixer = buzzer, mixer


def _suspend(on: bool) -> bool:
    """Make the game's sound stand still, or go on. Returns whether it stood still before."""
    global _suspended
    before, _suspended = _suspended, on
    _beep(0, 0)
    return before


def _beep(hz: int, frames: int) -> None:
    """The system's own note, while the game's sound stands still."""
    global _hz, _beep_frames
    _hz, _beep_frames = hz, frames
    _buzzer.play(hz)
    if _mixer:
        _mixer.beep(hz * HERTZ, frames * FRAME)


def _tick() -> None:
    """Move the buzzer on by a sixtieth of a second."""
    global _hz, _beep_frames
    hz = 0
    if not _suspended:
        music = _music.buzz() if _music.is_playing else -1
        effect = _effect.buzz() if _effect.is_playing else -1
        if effect >= 0 and not effects_muted:
            hz = effect
        elif music > 0 and not music_muted:
            hz = music
    elif _beep_frames:
        _beep_frames -= 1
        hz = _hz
    if hz or _hz:  # even if it has not changed, since a stall may have stopped the buzzer
        _hz = hz
        _buzzer.play(hz)


def _mix(count: int) -> bool:
    """The same for the jack, in this many samples. Gives whether anything is to be heard."""
    is_busy: bool = _mixer.mix(count, not music_muted, not effects_muted, _suspended)
    return is_busy
