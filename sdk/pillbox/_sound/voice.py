"""Makes the samples of one track, and adds them to `sums`.

No product here passes 30 bits, so that the page's MicroPython needs no heap for it.
"""

from array import array

from pillbox import compiled
from pillbox._sound.sequencer import (
    ATTACK,
    CLIP,
    DECAY,
    FRAME,
    MILLISECOND,
    PUNCH,
    RELEASE,
    SAW,
    SUSTAIN,
    TRIANGLE,
    VIBRATO,
    VOLUME,
    WAVE,
    WIDTH,
    Track,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import Uint16Array, int16, uint16, uint24

MOST_SAMPLES = 512  # in a frame
FADE = 64  # samples, or 3 ms: a sound that starts or stops any quicker clicks
sums = memoryview(array("h", bytes(2 * (MOST_SAMPLES + FADE))))

# A wave swings by _PEAK each way. That times a level, shifted by _SCALE, is a sample.
_PEAK = 512
_SCALE = 17
_PERCENT = 9175  # of the highest level, at which a sample swings by 3,584
_STEEPEST = 100 * _PERCENT // FADE

_CYCLE = 1 << 22  # of the phase
_FADE_TIME = 2230
_PUNCH_TIME = 1 << 15


class Voice(Track):
    def __init__(self) -> None:
        Track.__init__(self)
        self.frames_left = 0  # of the whole effect
        self.phase = self.random = self.level = self.sample = 0

    @compiled
    def play(self, count: "uint16", is_heard: bool) -> None:
        """Move on by a frame, which is `count` samples long."""
        if not is_heard:
            self.cut(0)
        time: uint16 = 0
        at: uint16 = 0
        while time < FRAME:
            if not self.left:
                self.cut(at)
                if not self.take_step():
                    return
                self.phase = self.random = 0
            # The loudness and the pitch are worked out again for each piece.
            left: int = self.left
            length: int = self.length
            is_starting = length - left < _FADE_TIME
            piece: uint16 = min(left, FRAME - time, _FADE_TIME if is_starting else FRAME // 2)
            self.left = left - piece
            time += piece
            end: uint16 = time * count // FRAME
            if is_heard and end > at:
                self._sound(at, end, length, left - piece, piece)
            at = end

    @compiled
    def cut(self, at: "uint16") -> None:
        """Fall silent: the last sample fades away from `at`."""
        sample: int16 = self.sample
        self.level = self.sample = 0
        if sample:
            for index in range(FADE):
                sums[at + index] += sample * (FADE - 1 - index) // FADE

    @compiled
    def _sound(self, at: "uint16", end: "uint16", length: int, left: int, piece: "uint16") -> None:
        """Add a piece of the note, after which `left` is left of it."""
        settings: Uint16Array = self.instruments
        its: uint16 = self.instrument
        wave = settings[its + WAVE]
        is_noisy: bool = self.is_noisy
        step = _step(settings, its, self.first, self.last, length, left + piece // 2)
        target = 0
        if is_noisy or 0 < step < _CYCLE // 2:  # a higher note would fold back as a lower
            target = _loudness(settings, its, length, left)
        level: uint24 = self.level
        if not level and not target:
            return
        slope: int = min((target - level) // (end - at), _STEEPEST)
        before = sums[end - 1]
        phase: uint24 = self.phase
        if wave == CLIP:
            if not level:  # it may have gone on unheard
                played: uint24 = length - left - piece
                phase = (played >> 2) * 147 // 1280
            _clip(at, end, level, slope, self.data, self.end, phase)
            self.phase = phase + end - at
        else:
            if is_noisy:
                step = min(8 * step, _CYCLE)
                self.random = _noise(at, end, level, slope, phase, step, self.random)
            elif wave == SAW:
                _saw(at, end, level, slope, phase, step)
            else:
                _square(at, end, level, slope, phase, step, settings[its + WIDTH], wave == TRIANGLE)
            self.phase = (phase + step * (end - at)) % _CYCLE
        self.level = max(level + slope * (end - at), 0)
        self.sample = sums[end - 1] - before


@compiled
def _step(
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


@compiled
def _steepness(step: "uint24") -> "uint16":
    """Of an edge that takes two samples. A sharper one would add stray pitches to high notes."""
    return 256 * _PEAK // max(step >> 8, 4)


@compiled
def _square(
    at: "uint16",
    end: "uint16",
    level: int,
    slope: int,
    phase: "uint24",
    step: "uint24",
    width: "uint16",
    is_triangle: bool,
) -> None:
    """A triangle, made steep and cut off above and below."""
    steepness = 32 if is_triangle else _steepness(step)
    middle: int16 = width * 8192 // 100
    for index in range(at, end):
        phase = (phase + step) % _CYCLE
        value = (middle - abs((phase >> 8) - 8192)) * steepness >> 8
        value = _PEAK if value > _PEAK else -_PEAK if value < -_PEAK else value
        level += slope
        sums[index] += value * level >> _SCALE


@compiled
def _saw(
    at: "uint16", end: "uint16", level: int, slope: int, phase: "uint24", step: "uint24"
) -> None:
    steepness = _steepness(step)
    for index in range(at, end):
        phase = (phase + step) % _CYCLE
        rising, falling = phase >> 12, (16383 - (phase >> 8)) * steepness >> 8
        level += slope
        sums[index] += ((rising if rising < falling else falling) - _PEAK) * level >> _SCALE


@compiled
def _noise(
    at: "uint16",
    end: "uint16",
    level: int,
    slope: int,
    phase: "uint24",
    step: "uint24",
    random: "uint24",
) -> int:
    """A new random height at each cycle. Gives the generator's state."""
    for index in range(at, end):
        phase = phase % _CYCLE + step
        if phase >= _CYCLE:
            random = random * 797 + 555_555 & 0xFFFFF
        level += slope
        sums[index] += ((random >> 10) - _PEAK) * level >> _SCALE
    return random


@compiled
def _clip(
    at: "uint16",
    end: "uint16",
    level: int,
    slope: int,
    data: bytes,
    start: "uint24",
    played: "uint24",
) -> None:
    """Its bytes, from `start`, are at half the rate: every other sample lies between two."""
    offset = 2 * start + played - at
    for index in range(at, min(end, 2 * len(data) - 2 - offset)):
        value = data[offset + index >> 1] + data[offset + index + 1 >> 1] - 256
        level += slope
        sums[index] += 2 * value * level >> _SCALE
