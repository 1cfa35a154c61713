"""Rounds a float that is near a half as CPython does.

There a half goes to the even digit, and 2.675 goes down as the nearest double is a little less.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DOUBLE_BITS = 53


def settle(value: Any, digits: int) -> Any:
    """The value, already rounded if MicroPython's formats might round it the wrong way."""
    if type(value) is not float or not 0.49 < value * 10**digits % 1 < 0.51:
        return value
    mantissa, _, exponent = repr(abs(value)).partition("e")
    whole, _, fraction = mantissa.partition(".")
    places = len(fraction) - int(exponent or "0")
    if places <= digits:
        return value
    written, unit = int(whole + fraction), 10 ** (places - digits)
    if 2 * (written % unit) == unit and places > 0:
        written, unit = _nearest_double(written, 10**places)
        written *= 10 ** max(digits, 0)
        unit *= 10 ** max(-digits, 0)
    rounded = _divide(written, unit)
    size = rounded / 10**digits if digits > 0 else float(rounded * 10**-digits)
    return -size if value < 0 else size


def settle_all(values: Any, digits: tuple[int | None, ...]) -> tuple[Any, ...]:
    """For `%`. The fields that are not for floats have None."""
    values = tuple(values) if isinstance(values, tuple) else (values,)
    pairs = zip(values, digits)
    return tuple([v if n is None else settle(v, n) for v, n in pairs]) + values[len(digits) :]


def round_to(number: Any, ndigits: int | None = None) -> Any:
    return round(number) if ndigits is None else round(settle(number, ndigits), ndigits)


def _nearest_double(numerator: int, denominator: int) -> tuple[int, int]:
    """As a fraction too."""
    shift = _DOUBLE_BITS + len(bin(denominator)) - len(bin(numerator))
    if shift < 1:
        return numerator, denominator
    if (numerator << shift) // denominator >> _DOUBLE_BITS:
        shift -= 1
    return _divide(numerator << shift, denominator), 1 << shift


def _divide(numerator: int, denominator: int) -> int:
    quotient, rest = divmod(numerator, denominator)
    is_up = 2 * rest > denominator or (2 * rest == denominator and quotient % 2)
    return quotient + 1 if is_up else quotient
