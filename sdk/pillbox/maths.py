"""Arithmetic and chance for games.

Given integers, these give integers, which are quick and the same on every core.
"""

import random
from math import floor

from pillbox import compiled
from pillbox._arguments import Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pillbox.machine_types import AnyNumber

_SHUFFLED = Kind("a list", (list, bytearray))


@compiled
def clamp(value: "AnyNumber", low: "AnyNumber", high: "AnyNumber") -> "AnyNumber":
    """The nearest number to `value` from `low` to `high`, both included.

    Example:
        print(maths.clamp(150, 0, screen.WIDTH - 8))
    """
    return low if value < low else high if value > high else value


@compiled
def sign(value: int | float) -> int:
    """-1, 0 or 1, as `value` is below, at or above zero."""
    return (value > 0) - (value < 0)


@compiled
def approach(value: "AnyNumber", target: "AnyNumber", step: "AnyNumber") -> "AnyNumber":
    """`value` moved towards `target` by at most `step`, never past it.

    Example:
        print(maths.approach(10, 0, 4), maths.approach(2, 0, 4))
    """
    low = value - step
    high = value + step
    return low if target < low else high if target > high else target


@compiled
def between(
    start: "AnyNumber", end: "AnyNumber", step: "AnyNumber", steps: "AnyNumber"
) -> "AnyNumber":
    """The number `step` steps of `steps` along from `start` to `end`. It stops at both ends.

    Example:
        print(maths.between(120, 20, 5, 20))  # an interval at level 5 of 20
    """
    return end if step >= steps else start + (end - start) * (step if step > 0 else 0) // steps


@compiled
def sin(degrees: "AnyNumber", size: "AnyNumber") -> "AnyNumber":
    """`size` times the sine of an angle, as a whole number, within 0.2% of `size` plus rounding.

    Example:
        for x in range(128):
            screen.pixel(x, 32 + maths.sin(x * 6, 20))
    """
    arch = degrees % 180
    arch *= 180 - arch  # Bhaskara's approximation, which needs neither floats nor a table
    value = ((size if size > 0 else -size) * arch * 8 // (40500 - arch) + 1) // 2
    return value if (degrees % 360 < 180) == (size > 0) else -value


@compiled
def cos(degrees: "AnyNumber", size: "AnyNumber") -> "AnyNumber":
    """`size` times the cosine of an angle; see `sin`."""
    return sin(degrees + 90, size)


@compiled
def angle(dx: int | float, dy: int | float) -> int:
    """The direction of `dx`, `dy` to within a degree: 0 is right, 90 down, and so on up to 359.

    Example:
        aim = maths.angle(30, 40)
        print(aim, maths.cos(aim, 10), maths.sin(aim, 10))
    """
    wide = dx if dx > 0 else -dx
    tall = dy if dy > 0 else -dy
    slope = floor(256 * wide // tall if tall > wide else 256 * tall // (wide or 1))
    degrees = slope * (45 * 256 + 16 * (256 - slope)) + 32768 >> 16  # a parabola close to atan
    if tall > wide:
        degrees = 90 - degrees
    if dx < 0:
        degrees = 180 - degrees
    return (-degrees if dy < 0 else degrees) % 360


@compiled
def chance(percent: int | float) -> bool:
    """True, at random, that many times in a hundred."""
    return random.randrange(100) < percent


def shuffle(items: "list[Any] | bytearray") -> None:
    """Put a list in a random order."""
    try:
        random.shuffle(items)  # type: ignore[attr-defined]  # in sdk/stdlib
    except TypeError:
        check(_SHUFFLED, "items", items)
        raise
