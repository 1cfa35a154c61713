"""Shares the jack's four voices among the music and the effects, and makes 12-bit samples of them.

An effect takes a free voice, or else the music's last. The music's track goes on in time unheard.
"""

from pillbox import compiled
from pillbox._sound.sequencer import FRAME, NO_STEPS
from pillbox._sound.voice import FADE, Voice, sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import Uint16Array, uint16
    from pillbox.sound import Tune

VOICES = 4
SILENCE = 2048
FULL_GAIN = 256  # four voices then swing by 1,792: the DAC cannot come nearer its rails
TAIL = 2 * FADE

music = [Voice() for _ in range(VOICES)]
effects = [Voice() for _ in range(VOICES)]
beeper = Voice()  # the system menu's, while the game's sound stands still
_ALL = music + effects + [beeper]


def play_music(tune: "Tune", loop: bool) -> None:
    stop(True, False)
    for index in range(len(tune._voices)):
        music[index].start(tune._voices[index], loop)


def play_effect(tune: "Tune") -> None:
    _end_effect(tune._data)
    for line in tune._voices:
        voice = _voice_for(tune._frames)
        if voice:
            voice.start(line, False)


def tone(first: int, last: int, length: int, is_noisy: bool) -> None:
    """All tones count as one effect, and each runs on from the last with no break."""
    voice = _end_effect(NO_STEPS)
    if voice:
        voice.frames_left = length // FRAME
    else:
        voice = _voice_for(length // FRAME)
        if not voice:
            return
        voice.cut(0)
    voice.hold(first, last, length, is_noisy)


def pause(is_paused: bool) -> None:
    for index in range(VOICES):
        music[index].is_paused = effects[index].is_paused = is_paused


def stop(the_music: bool, the_effects: bool) -> None:
    for index in range(VOICES):
        if the_music:
            music[index].is_playing = False
        if the_effects:
            effects[index].is_playing = False


def beep(frequency: int, length: int) -> None:
    beeper.hold(frequency, frequency, length, False)


@compiled
def _end_effect(data: bytes) -> "Voice | None":
    """End this effect, which is about to start again, and any that is paused. Gives its voice."""
    its_voice = None
    for voice in effects:
        if voice.is_playing and voice.data is data:
            its_voice = voice
        if voice is its_voice or voice.is_paused:
            voice.is_playing = False
    return its_voice


@compiled
def _voice_for(frames: int) -> "Voice | None":
    """A free one; or else that of the effect which ends first, if this one would outlast it."""
    room: int = VOICES - 1 if music[0].is_playing else VOICES  # the melody keeps its voice
    free = shortest = None
    least: int = frames
    for voice in effects:
        if voice.is_playing:
            room -= 1
            frames_left: int = voice.frames_left
            if frames_left < least:
                shortest, least = voice, frames_left
        else:
            free = voice
    chosen = free if room > 0 else shortest
    if chosen is not None:
        chosen.frames_left = frames
    return chosen


@compiled
def mix(count: "uint16", with_music: bool, with_effects: bool, is_held: bool) -> bool:
    """Move on by a frame of `count` samples, unless the game's sound is held.

    Gives whether anything is playing or fading.
    """
    free: int = VOICES
    is_busy = _advance(beeper, count, True, False)
    for voice in effects:
        if _advance(voice, count, with_effects, is_held):
            is_busy = True
            if with_effects and voice.is_playing:
                free -= 1
                voice.frames_left -= 1
    for voice in music:
        if _advance(voice, count, with_music and free > 0, is_held):
            is_busy = True
        free -= 1
    return is_busy or sums[0] != 0


@compiled
def _advance(voice: "Voice", count: "uint16", is_heard: bool, is_held: bool) -> bool:
    if voice.is_playing and not (is_held or voice.is_paused):
        voice.play(count, is_heard and count > 0)
        return True
    if voice.level or voice.sample:
        voice.cut(0)
    return False


@compiled
def write(ring: "Uint16Array", at: "uint16", count: "uint16", gain: "uint16") -> None:
    """Put the frame's samples in a ring whose length is a power of two, from `at`.

    A TAIL that fades to silence follows them, in case the next frame does not come in time.
    """
    mask: uint16 = len(ring) - 1
    for index in range(count):
        ring[at + index & mask] = SILENCE + (sums[index] * gain + 1024 >> 11)
    last = sums[count - 1] * gain
    for index in range(TAIL):
        ring[at + count + index & mask] = SILENCE + (last * max(FADE - index, 0) // FADE >> 11)
    for index in range(FADE):  # what fades on past the frame's end
        sums[index] = sums[count + index]
    for index in range(FADE, len(sums)):
        sums[index] = 0


@compiled
def silence(ring: "Uint16Array") -> None:
    for index in range(len(ring)):
        ring[index] = SILENCE


@compiled
def restart() -> None:
    """The samples have run out, so every voice must fade in again."""
    for voice in _ALL:
        voice.level = voice.sample = 0
    for index in range(len(sums)):
        sums[index] = 0
