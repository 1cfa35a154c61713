"""Shares the jack's four voices among the music and the effects, and makes 12-bit samples of them.

An effect takes a free voice, or else the music's last. The music's track goes on in time unheard.
"""

from array import array

from pillbox import compiled
from pillbox._sound.sequencer import FRAME, NO_STEPS
from pillbox._sound.voice import Voice, cut, play_frame
from pillbox._sound.waves import FADE, MIDDLE, TAIL, add_fade, sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import Uint16Array, int16, uint8, uint16
    from pillbox.sound import Tune

VOICES = 4
SILENCE = 2048

music = [Voice(number) for number in range(VOICES)]
effects = [Voice(VOICES + number) for number in range(VOICES)]
beeper = Voice(2 * VOICES)  # the system menu's, while the game's sound stands still
_carried = memoryview(array("H", bytes(2 * FADE)))
_ALL = music + effects + [beeper]
may_sound = False  # if not, there is no need to `mix`


def play_music(tune: "Tune", loop: bool) -> None:
    _wake()
    stop(True, False)
    for index in range(len(tune._voices)):
        music[index].start(tune._voices[index], loop)


def play_effect(tune: "Tune") -> None:
    _wake()
    _end_effect(tune._data)
    for line in tune._voices:
        voice = _voice_for(tune._frames)
        if voice:
            voice.start(line, False)


def tone(first: int, last: int, length: int, is_noisy: bool) -> None:
    """All tones count as one effect, and each runs on from the last with no break."""
    _wake()
    voice = _end_effect(NO_STEPS)
    if voice:
        voice.frames_left = length // FRAME
    else:
        voice = _voice_for(length // FRAME)
        if not voice:
            return
        cut(voice, 0)
    voice.hold(first, last, length, is_noisy)


def pause(is_paused: bool) -> None:
    _wake()
    for index in range(VOICES):
        music[index].is_paused = effects[index].is_paused = is_paused


def stop(the_music: bool, the_effects: bool) -> None:
    for index in range(VOICES):
        if the_music:
            music[index].is_playing = False
        if the_effects:
            effects[index].is_playing = False


def beep(frequency: int, length: int) -> None:
    _wake()
    beeper.hold(frequency, frequency, length, False)


def _wake() -> None:
    global may_sound
    may_sound = True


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
    global may_sound
    free: int = VOICES - 1 if music[0].is_playing else VOICES  # besides the melody's
    is_busy = _advance_voice(beeper, count, True, False)
    for voice in effects:
        is_heard = with_effects and free > 0
        if _advance_voice(voice, count, is_heard, is_held):
            is_busy = True
            voice.frames_left -= 1
            if is_heard:
                free -= 1
    for voice in music:
        if _advance_voice(voice, count, with_music and free >= 0, is_held):
            is_busy = True
        free -= 1
    may_sound = is_busy = is_busy or sums[0] != MIDDLE
    return is_busy


@compiled
def _advance_voice(voice: "Voice", count: "uint16", is_heard: bool, is_held: bool) -> bool:
    if voice.is_playing and not (is_held or voice.is_paused):
        play_frame(voice, count, is_heard and count > 0)
        return True
    if voice.level or voice.sample:
        cut(voice, 0)
    return False


@compiled
def write(ring: "Uint16Array", at: "uint16", count: "uint16", gain: "uint8") -> None:
    """Put the frame's samples in a ring, from `at`.

    A TAIL that fades to silence follows them, in case the next frame does not come in time.
    At a `gain` of 8, the highest, four voices swing by 1,792: the DAC cannot come nearer its rails.
    """
    for index in range(FADE):  # what fades on past the frame's end
        _carried[index] = sums[count + index]
        sums[count + index] = MIDDLE
    add_fade(count, sums[count - 1] - MIDDLE)
    first: uint16 = min(count + TAIL, len(ring) - at)
    _move_to_ring(ring, at, 0, first, gain)
    _move_to_ring(ring, -first, first, count + TAIL, gain)
    for index in range(FADE):
        sums[index] = _carried[index]


@compiled
def _move_to_ring(
    ring: "Uint16Array", shift: "int16", start: "uint16", end: "uint16", gain: "uint8"
) -> None:
    for index in range(start, end):
        ring[shift + index] = (sums[index] - MIDDLE) * gain + (SILENCE << 6) + 32 >> 6 & 4095
        sums[index] = MIDDLE


@compiled
def silence(ring: "Uint16Array") -> None:
    for index in range(len(ring)):
        ring[index] = SILENCE


@compiled
def restart() -> None:
    """Call at first, and when the samples have run out: every voice then fades in."""
    for voice in _ALL:
        voice.level = voice.sample = 0
    for index in range(len(sums)):
        sums[index] = MIDDLE
