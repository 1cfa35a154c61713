"""Rounds a float that is near a half as CPython does.

There a half goes to the even digit, and 2.675 goes down as the nearest double is a little less.
"""

from math import copysign, frexp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DOUBLE_BITS = 53
_FLOAT, _round = float, round  # quicker to find than the built-in names


def settle(value: Any, digits: int) -> Any:
    """The value, already rounded if MicroPython might round it the wrong way."""
    if value.__class__ is not _FLOAT:
        return int(value) if isinstance(value, int) else value  # such as an IntEnum's member
    if not 0.49 < value * 10**digits % 1 < 0.51:
        return value
    size, unit = abs(value), 10**digits
    below = int(size * unit)
    half = (2 * below + 1) / (2 * unit)
    if size == half:
        is_up = _is_half_rounded_up(below, unit, _DOUBLE_BITS - frexp(size)[1])
    else:
        is_up = size > half
    return copysign((below + 1 if is_up else below) / unit, value)


def _is_half_rounded_up(below: int, unit: int, shift: int) -> bool:
    """By where a double would put it, so that a board with single floats agrees."""
    beyond_a_double = ((2 * below + 1) << shift) % (2 * unit)
    return beyond_a_double > unit if beyond_a_double else below % 2 == 1


def percentage(value: Any, digits: int) -> Any:
    return settle(value * 100.0, digits)


def settle_all(values: Any, digits: tuple[int | None, ...]) -> tuple[Any, ...]:
    """For `%`. The fields that are not for floats have None."""
    pairs = zip(values, digits + (None,) * len(values))
    return tuple([value if count is None else settle(value, count) for value, count in pairs])


def round_to(number: Any, ndigits: int | None = None) -> Any:
    if ndigits is None:
        return _round(number)
    if ndigits < 0 and number.__class__ is _FLOAT:
        return copysign(_round(number / 10**-ndigits) * 10**-ndigits, number)
    return _round(settle(number, ndigits), ndigits)
