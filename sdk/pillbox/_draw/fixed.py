"""Fractions and angles as integers, on which every core agrees."""

from array import array

from pillbox import compiled
from pillbox._arguments import FINITE, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import Number, int16, uint8

_MOST = 1 << 29
_QUARTER = 90 << 8  # angles are in 256ths of a degree

_single = array("f", [0])


@compiled
def fixed(value: "Number", bits: "uint8") -> int:
    """`value * 2**bits`, rounded, and held within 2**29 of zero. nan gives the lowest."""
    limit = _MOST >> bits
    if not -limit < value < limit:
        return _MOST if value > 0 else -_MOST
    _single[0] = float(value)  # as the smaller board has it, so that all give the same result
    halves: int = int(_single[0] * (2 << min(bits, 29)))
    return halves + 1 >> 1 if halves > 0 else halves >> 1


@compiled
def turn(degrees: "Number") -> int:
    """An angle for `sine`. Raises ValueError unless it is finite."""
    angle = fixed(degrees, 8)
    return angle if -_MOST < angle < _MOST else fixed(_within_a_turn(degrees), 8)


def _within_a_turn(degrees: float) -> float:
    check(FINITE, "angle", degrees)
    return degrees % 360


@compiled
def sine(angle: int, quarters: int) -> "int16":
    """The sine of a `turn` and some `quarters` more, in 16,384ths. One more gives the cosine."""
    angle = (angle % (4 * _QUARTER) + (quarters & 3) * _QUARTER) % (4 * _QUARTER)
    arch = angle % (2 * _QUARTER)
    t = ((arch if arch < _QUARTER else 2 * _QUARTER - arch) << 15) // _QUARTER
    square = t * t >> 15
    # A polynomial fitted to a quarter of the wave, in 32,768ths. It is exact at both ends.
    size = 21166 - (square * (2605 - (square * 143 >> 15)) >> 15)
    size = t * (51472 - (square * size >> 15)) + 32768 >> 16
    return size if angle == arch else -size
