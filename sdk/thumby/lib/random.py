"""MicroPython's `random`, which a replay can repeat."""

import urandom as _random
from urandom import choice, getrandbits, randint, random, randrange, uniform  # noqa: F401


def seed(value: "int | None" = None) -> None:
    """Without a value it does nothing: the firmware has seeded it."""
    if value is not None:
        _random.seed(value)
