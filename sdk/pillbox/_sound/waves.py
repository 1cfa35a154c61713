"""The loops that add a wave to `sums`, while its level moves steadily.

Products stay within 30 bits, so that the page's MicroPython needs no heap for them. The masks tell
the compiler that nothing can overflow.
"""

from array import array

from pillbox import compiled
from pillbox._sound.sequencer import SAW, TRIANGLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import int16, uint8, uint16, uint24

MOST_SAMPLES = 735  # in a frame
FADE = 64  # samples, or 3 ms: a sound that starts or stops any quicker clicks
TAIL = FADE + 48  # room for a fade and some silence
SHAPES = 9
CYCLE = 1 << 22  # of a phase

MIDDLE = 1 << 15
sums = memoryview(array("H", bytes(2 * (MOST_SAMPLES + TAIL))))
_shapes = memoryview(array("b", bytes(128 * SHAPES)))  # one cycle for each voice


@compiled
def draw_shape(shape: "uint8", wave: "uint8", width: "uint8", edge: "uint8") -> None:
    """It rises from `first` to a peak and falls to `last`, cut off at a byte's limits.

    Each edge slopes for `edge` 128ths of the cycle on either side.
    """
    steepness = 4 if wave == TRIANGLE else 128 // edge & 255
    if wave == SAW:
        peak, rise = 127 * steepness // (steepness + 2) + 1, 2
        first, last = -127, -127 - steepness
    else:
        half = 32 if wave == TRIANGLE else (width * 64 + 50) // 100
        peak, rise = 64, steepness
        first = last = (half - 64) * steepness
    start = 128 * shape
    _draw_slope(start, start + peak, first, rise)
    _draw_slope(start + peak, start + 128, last + (128 - peak) * steepness, -steepness)


@compiled
def _draw_slope(at: "uint16", end: "uint16", first: "int16", slope: "int16") -> None:
    for index in range(end - at):
        height = first + slope * index
        _shapes[at + index] = 127 if height > 127 else -128 if height < -128 else height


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
        turn = index - at + 1
        height = _shapes[start + (phase + step * turn >> 15 & 127)]
        sums[index] = sums[index] + (height * (level + slope * turn) >> 15) & 0xFFFF


@compiled
def add_noise(
    at: "uint16", end: "uint16", level: "uint24", slope: "int16", phase: "uint24", step: "uint16"
) -> None:
    """A new height for each 256 of the phase, made by scrambling it."""
    for index in range(at, end):
        turn = index - at + 1
        mixed = (phase + step * turn >> 8 & 0x7FFF) * 31967
        height = (((mixed ^ mixed >> 13) & 0x7FFF) * 30105 >> 10 & 255) - 128
        sums[index] = sums[index] + (height * (level + slope * turn) >> 15) & 0xFFFF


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
