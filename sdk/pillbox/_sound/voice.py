"""Plays one track on the jack: it follows each note's pitch and loudness, a piece at a time."""

from pillbox import compiled
from pillbox._sound import waves
from pillbox._sound.sequencer import (
    ATTACK,
    CLIP,
    DECAY,
    FRAME,
    MILLISECOND,
    NOISE,
    PUNCH,
    RELEASE,
    SUSTAIN,
    VIBRATO,
    VOLUME,
    WAVE,
    WIDTH,
    Track,
)
from pillbox._sound.waves import CYCLE, FADE, sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import Uint16Array, int16, uint16, uint24

_PERCENT = 9175  # of the highest level, at which a sample swings by 3,584
_STEEPEST = 100 * _PERCENT // FADE
_HIGHEST_STEP = CYCLE // 2  # a higher note would fold back as a lower
_FADE_TIME = 3 * MILLISECOND
_PUNCH_TIME = 1 << 15


class Voice(Track):
    def __init__(self, shape: int) -> None:
        Track.__init__(self)
        self.shape = shape  # its number in `waves`
        self.drawn = 0  # what that was last drawn from
        self.frames_left = 0  # of the whole effect
        self.phase = self.level = self.sample = 0


@compiled
def play_frame(voice: "Voice", count: "uint16", is_heard: bool) -> None:
    """Move on by a frame, which is `count` samples long."""
    if not is_heard:
        cut(voice, 0)
    time: uint16 = 0
    at: uint16 = 0
    while time < FRAME:
        if not voice.left:
            cut(voice, at)
            if not Track.take_step(voice):  # an inherited method is slow to find
                return
            voice.phase = 0
        # The pitch is worked out for each piece, and the level goes straight to its end's.
        left: int = voice.left
        length: int = voice.length
        fading_in: int = _FADE_TIME - (length - left)
        piece: uint16 = min(left, FRAME - time, fading_in if fading_in > 0 else FRAME)
        voice.left = left - piece
        time += piece
        end: uint16 = time * count // FRAME
        if is_heard and end > at:
            _add_piece(voice, at, end, length, left - piece, piece)
        at = end


@compiled
def cut(voice: "Voice", at: "uint16") -> None:
    """Fall silent: the last sample fades away from `at`."""
    sample: int16 = voice.sample
    voice.level = voice.sample = 0
    if sample:
        waves.add_fade(at, sample)


@compiled
def _add_piece(
    voice: "Voice", at: "uint16", end: "uint16", length: int, left: int, piece: "uint16"
) -> None:
    """Add a piece of the note, after which `left` is left of it."""
    settings: Uint16Array = voice.instruments
    its: uint16 = voice.instrument
    wave = NOISE if voice.is_noisy else settings[its + WAVE]
    step = _phase_step(settings, its, voice.first, voice.last, length, left + piece // 2)
    if wave != CLIP and (not step or (wave != NOISE and step >= _HIGHEST_STEP)):
        cut(voice, at)
        return
    target = _loudness(settings, its, length, left)
    level: uint24 = voice.level
    if not level and not target:
        return
    count: uint16 = end - at
    slope = max(-_STEEPEST, -(level // count), min((target - level) // count, _STEEPEST))
    before = sums[end - 1]
    phase: uint24 = voice.phase
    if wave == CLIP:
        step = 1
        if not level:  # it may have gone on unheard
            played: uint24 = length - left - piece
            phase = (played >> 2) * 147 // 1280
        start: uint24 = voice.end
        waves.add_clip(at, end, level, slope, voice.data, 2 * start + phase)
    elif wave == NOISE:
        step = min(step >> 11, 256)  # eight heights in a cycle, and at most one a sample
        waves.add_noise(at, end, level, slope, phase, step)
    else:
        # An edge takes about two samples. A sharper one would add stray pitches to high notes.
        edge = 1
        for _ in range(5):
            if edge * CYCLE // 128 < step * 3 // 4:
                edge = edge * 2 & 63
        width = settings[its + WIDTH]
        if voice.drawn != (drawn := (wave & 7) << 24 | width << 8 | edge):
            voice.drawn = drawn
            waves.draw_shape(voice.shape, wave, width, edge)
        waves.add_shape(at, end, level, slope, phase, step, voice.shape)
    voice.phase = phase + step * count & 0x7FFFFF
    voice.level = level + slope * count
    voice.sample = sums[end - 1] - before


@compiled
def _phase_step(
    settings: "Uint16Array", its: "uint16", first: "uint24", last: "uint24", length: int, left: int
) -> "uint24":
    """How far the phase moves in a sample, with the slide, the punch and the vibrato."""
    to_go: uint16 = left // ((length >> 10) + 1)  # in 1,024ths
    hertz: uint24 = max(last + ((first - last >> 2) * to_go >> 8), 0)
    step: uint24 = hertz * 761 >> 8
    age: int = length - left
    if age < _PUNCH_TIME:
        rise: uint16 = settings[its + PUNCH] * (_PUNCH_TIME - age & 0xFFFF) // 12800  # in 256ths
        step += (step >> 8) * rise
    swing = abs((age + 0x8000 & 0x1FFFF) - 0x10000) - 0x8000 >> 9  # 64 each way, at 5.9 Hz
    bend: int = (step >> 8) * swing * settings[its + VIBRATO]
    return step + bend // 433


@compiled
def _loudness(settings: "Uint16Array", its: "uint16", length: int, left: int) -> "uint24":
    """The envelope's level."""
    attack, decay = settings[its + ATTACK], settings[its + DECAY]
    age: int = (length - left) // (MILLISECOND // 256)  # in 256ths of a millisecond
    share: uint16 = settings[its + SUSTAIN] * 256 // 100
    if age < attack * 256:
        share = age // attack
    elif age < (attack + decay) * 256:
        to_go: uint16 = 256 - (age - attack * 256) // decay
        share += (256 - share) * to_go * to_go >> 16
    release = min(settings[its + RELEASE] * MILLISECOND, length >> 1)
    if left < release:
        share = share * (left // ((release >> 8) + 1)) >> 8
    return settings[its + VOLUME] * _PERCENT * share >> 8
