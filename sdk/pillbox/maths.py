"""Arithmetic and chance for games.

Given integers, these give integers, which cost no heap and are the same on every core.
"""

import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    _N = TypeVar("_N", int, float)


def clamp(value: "_N", low: "_N", high: "_N") -> "_N":
    """The nearest number to `value` from `low` to `high`, both included.

    Example:
        print(maths.clamp(150, 0, screen.WIDTH - 8))
    """
    return low if value < low else high if value > high else value


def sign(value: float) -> int:
    """-1, 0 or 1, as `value` is below, at or above zero."""
    return (value > 0) - (value < 0)


def approach(value: "_N", target: "_N", step: "_N") -> "_N":
    """`value` moved towards `target` by at most `step`, never past it.

    Example:
        print(maths.approach(10, 0, 4), maths.approach(2, 0, 4))
    """
    return clamp(target, value - step, value + step)


def between(start: int, end: int, step: int, steps: int) -> int:
    """The number `step` steps of `steps` along from `start` to `end`. It stops at both ends.

    Example:
        print(maths.between(120, 20, 5, 20))  # an interval at level 5 of 20
    """
    return end if step >= steps else start + (end - start) * max(step, 0) // steps


def sin(degrees: int, size: int) -> int:
    """`size` times the sine of an angle, as a whole number, within 0.2% of `size` plus rounding.

    Example:
        for x in range(128):
            screen.pixel(x, 32 + maths.sin(x * 6, 20))
    """
    arch = degrees % 180
    arch *= 180 - arch  # Bhaskara's approximation, which needs neither floats nor a table
    value = (abs(size) * arch * 8 // (40500 - arch) + 1) // 2
    return value if (degrees % 360 < 180) == (size > 0) else -value


def cos(degrees: int, size: int) -> int:
    """`size` times the cosine of an angle; see `sin`."""
    return sin(degrees + 90, size)


def angle(dx: int, dy: int) -> int:
    """The direction of `dx`, `dy` to within a degree: 0 is right, 90 down, and so on up to 359.

    Example:
        aim = maths.angle(30, 40)
        print(aim, maths.cos(aim, 10), maths.sin(aim, 10))
    """
    slope = 256 * min(abs(dx), abs(dy)) // max(abs(dx), abs(dy), 1)
    degrees = slope * (45 * 256 + 16 * (256 - slope)) + 32768 >> 16  # a parabola close to atan
    if abs(dy) > abs(dx):
        degrees = 90 - degrees
    if dx < 0:
        degrees = 180 - degrees
    return (-degrees if dy < 0 else degrees) % 360


def chance(percent: int) -> bool:
    """True, at random, that many times in a hundred."""
    return random.randrange(100) < percent


def shuffle(items: "list[Any] | bytearray") -> None:
    """Put a list in a random order. The console's `random` has no `shuffle`."""
    for last in range(len(items) - 1, 0, -1):
        other = random.randrange(last + 1)
        items[last], items[other] = items[other], items[last]
