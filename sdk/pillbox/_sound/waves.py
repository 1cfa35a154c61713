"""The loops that add a wave to `sums`, while its level moves steadily.

No product here passes 30 bits, so the page's MicroPython needs no heap for one. The masks tell the
compiler that nothing can overflow.
"""

from array import array

from pillbox import compiled
from pillbox._sound.sequencer import SAW, TRIANGLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import int16, uint8, uint16, uint24

MOST_SAMPLES = 511  # in a frame
FADE = 64  # samples, or 3 ms: a sound that starts or stops any quicker clicks
TAIL = FADE + 48  # room for a fade and some silence
SHAPES = 9
CYCLE = 1 << 22  # of a phase

MIDDLE = 1 << 15
sums = memoryview(array("H", bytes(2 * (MOST_SAMPLES + TAIL))))
_shapes = memoryview(array("b", bytes(128 * SHAPES)))  # one cycle for each voice


@compiled
def draw_shape(shape: "uint8", wave: "uint8", width: "uint8", edge: "uint8") -> None:
    """Each edge slopes for `edge` 128ths of the cycle on either side."""
    steepness = 4 if wave == TRIANGLE else 128 // edge & 255
    half = 32 if wave == TRIANGLE else (width * 64 + 50) // 100
    for index in range(128):
        if wave == SAW:
            rising, falling = 2 * index, (127 - index) * steepness
            height = (rising if rising < falling else falling) - 127
        else:
            height = (half - (index - 64 if index > 64 else 64 - index)) * steepness
        _shapes[128 * shape + index] = 127 if height > 127 else -127 if height < -127 else height


@compiled
def add_shape(
    at: "uint16",
    end: "uint16",
    level: "uint24",
    slope: "int16",
    phase: "uint24",
    step: "uint24",
    shape: "uint8",
) -> None:
    start = 128 * min(shape, SHAPES - 1)
    for index in range(at, end):
        phase = phase + step & CYCLE - 1
        level = level + slope & 0xFFFFF
        sums[index] = sums[index] + (_shapes[start + (phase >> 15)] * level >> 15) & 0xFFFF


@compiled
def add_noise(
    at: "uint16", end: "uint16", level: "uint24", slope: "int16", phase: "uint24", step: "uint16"
) -> None:
    """A new height for each 256 of the phase, made by scrambling it."""
    for index in range(at, end):
        phase = phase + step & 0x7FFFFF
        level = level + slope & 0xFFFFF
        mixed = (phase >> 8) * 31967
        height = (((mixed ^ mixed >> 13) & 0x7FFF) * 30105 >> 10 & 255) - 128
        sums[index] = sums[index] + (height * level >> 15) & 0xFFFF


@compiled
def add_clip(
    at: "uint16", end: "uint16", level: "uint24", slope: "int16", data: bytes, half: "uint24"
) -> None:
    """Its bytes are at half the rate, so every other sample lies between two."""
    for index in range(at, min(end, at + 2 * len(data) - 2 - half)):
        level = level + slope & 0xFFFFF
        height = data[half >> 1] + data[half + 1 >> 1] - 256
        sums[index] = sums[index] + (height * level >> 16) & 0xFFFF
        half = half + 1 & 0xFFFFFF


@compiled
def add_fade(at: "uint16", sample: "int16") -> None:
    for index in range(FADE):
        sums[at + index] = sums[at + index] + (sample * (FADE - 1 - index) >> 6) & 0xFFFF
