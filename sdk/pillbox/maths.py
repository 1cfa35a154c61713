"""Arithmetic and chance for games.

Given integers, these give integers, which are quick and the same on every core.
"""

import random
from math import floor

from pillbox._arguments import NUMBER, Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    from pillbox._viper import micropython

    _N = TypeVar("_N", int, float)

_SHUFFLED = Kind("a list", (list, bytearray))


@micropython.native
def clamp(value: "_N", low: "_N", high: "_N") -> "_N":
    """The nearest number to `value` from `low` to `high`, both included.

    Example:
        print(maths.clamp(150, 0, screen.WIDTH - 8))
    """
    try:
        return low if value < low else high if value > high else value
    except Exception as error:
        check(NUMBER, "value low high", value, low, high)
        raise error


def sign(value: float) -> int:
    """-1, 0 or 1, as `value` is below, at or above zero."""
    try:
        return (value > 0) - (value < 0)
    except Exception:
        check(NUMBER, "value", value)
        raise


@micropython.native
def approach(value: "_N", target: "_N", step: "_N") -> "_N":
    """`value` moved towards `target` by at most `step`, never past it.

    Example:
        print(maths.approach(10, 0, 4), maths.approach(2, 0, 4))
    """
    try:
        low = value - step
        high = value + step
        return low if target < low else high if target > high else target
    except Exception as error:
        check(NUMBER, "value target step", value, target, step)
        raise error


@micropython.native
def between(start: int, end: int, step: int, steps: int) -> int:
    """The number `step` steps of `steps` along from `start` to `end`. It stops at both ends.

    Example:
        print(maths.between(120, 20, 5, 20))  # an interval at level 5 of 20
    """
    try:
        return end if step >= steps else start + (end - start) * (step if step > 0 else 0) // steps
    except Exception as error:
        check(NUMBER, "start end step steps", start, end, step, steps)
        raise error


@micropython.native
def sin(degrees: int, size: int) -> int:
    """`size` times the sine of an angle, as a whole number, within 0.2% of `size` plus rounding.

    Example:
        for x in range(128):
            screen.pixel(x, 32 + maths.sin(x * 6, 20))
    """
    try:
        arch = degrees % 180
        arch *= 180 - arch  # Bhaskara's approximation, which needs neither floats nor a table
        value = ((size if size > 0 else -size) * arch * 8 // (40500 - arch) + 1) // 2
        return value if (degrees % 360 < 180) == (size > 0) else -value
    except Exception as error:
        check(NUMBER, "degrees size", degrees, size)
        raise error


@micropython.native
def cos(degrees: int, size: int) -> int:
    """`size` times the cosine of an angle; see `sin`."""
    try:
        return sin(degrees + 90, size)
    except Exception as error:
        check(NUMBER, "degrees", degrees)
        raise error


@micropython.native
def angle(dx: float, dy: float) -> int:
    """The direction of `dx`, `dy` to within a degree: 0 is right, 90 down, and so on up to 359.

    Example:
        aim = maths.angle(30, 40)
        print(aim, maths.cos(aim, 10), maths.sin(aim, 10))
    """
    try:
        wide = dx if dx > 0 else -dx
        tall = dy if dy > 0 else -dy
        slope = floor(256 * wide // tall if tall > wide else 256 * tall // (wide or 1))
        degrees = slope * (45 * 256 + 16 * (256 - slope)) + 32768 >> 16  # a parabola close to atan
        if tall > wide:
            degrees = 90 - degrees
        if dx < 0:
            degrees = 180 - degrees
        return (-degrees if dy < 0 else degrees) % 360
    except Exception as error:
        check(NUMBER, "dx dy", dx, dy)
        raise error


def chance(percent: int) -> bool:
    """True, at random, that many times in a hundred."""
    try:
        return random.randrange(100) < percent
    except Exception:
        check(NUMBER, "percent", percent)
        raise


def shuffle(items: "list[Any] | bytearray") -> None:
    """Put a list in a random order."""
    try:
        for last in range(len(items) - 1, 0, -1):
            other = random.randrange(last + 1)
            items[last], items[other] = items[other], items[last]
    except Exception:
        check(_SHUFFLED, "items", items)
        raise
