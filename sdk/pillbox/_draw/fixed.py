"""Fractions and angles as integers, so that viper can use them and every core agrees on them."""

from array import array

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython, object, ptr32, uint

# From canvas.py.
_RAW = const(1)

_MOST = const(1 << 29)
_QUARTER = const(90 << 8)  # angles are in 256ths of a degree

_single = array("f", [0])


@micropython.viper
def fixed(value: object, bits: int) -> int:
    """`value * 2**bits`, rounded, and held within 2**29 of zero. nan gives the lowest."""
    word = value if _RAW else 0
    if word & 1:
        word >>= 1
        if uint(word + (_MOST >> bits)) < uint(_MOST >> bits << 1):
            return word << bits
    _single[0] = value
    return int(fix_all(_single, 1, bits))


@micropython.viper
def fix_all(number: ptr32, count: int, bits: int) -> int:
    """Overwrite the start of an array("f") with the words that `fixed` gives. Gives the last.

    It takes the floats apart, since multiplying would allocate. They are singles on every board,
    so the same number gives the same result on each.
    """
    size = 0
    while count:
        dropped = 155 - bits - (number[0] >> 23 & 255)
        if dropped >> 31:
            size = _MOST if uint(number[0]) <= uint(0x7F8) << 20 else 0 - _MOST
        else:
            size = ((number[0] & 0x7FFFFF | 0x800000) << 6 >> dropped) + 1 >> 1
            if number[0] >> 31:
                size = 0 - size
        number[0] = size
        number = ptr32(int(number) + 4)
        count -= 1
    return size


@micropython.viper
def turn(degrees: object) -> int:
    """An angle for `sine`. Raises ValueError unless it is finite."""
    angle = int(fixed(degrees, 8))
    if angle == _MOST or angle == 0 - _MOST:
        angle = int(fixed(_within_a_turn(degrees), 8))
    return angle


def _within_a_turn(degrees: float) -> float:
    if degrees - degrees != 0:
        raise ValueError
    return degrees % 360


@micropython.viper
def sine(angle: int, quarters: int) -> int:
    """The sine of a `turn` and some `quarters` more, in 16,384ths. One more gives the cosine."""
    angle = (quarters * _QUARTER + angle) % (4 * _QUARTER)
    arch = angle - 2 * _QUARTER if angle > 2 * _QUARTER else angle
    t = ((arch if arch < _QUARTER else 2 * _QUARTER - arch) << 15) // _QUARTER
    square = t * t >> 15
    # A polynomial fitted to a quarter of the wave, in 32,768ths. It is exact at both ends.
    size = 21166 - (square * (2605 - (square * 143 >> 15)) >> 15)
    size = t * (51472 - (square * size >> 15)) + 32768 >> 16
    return size if angle == arch else 0 - size
