"""`random`, with one sequence on every board: a built-in double takes two draws, a single one."""

from struct import pack, unpack

from urandom import choice, getrandbits, randint, randrange, seed  # noqa: F401

if float(1 << 24) + 1 == 1 << 24:  # single floats: the built-in functions are right, and quick
    from urandom import random, uniform
else:

    def random() -> float:
        return getrandbits(23) / 0x800000

    def uniform(low: float, high: float) -> float:
        low = _single(low)
        return _single(low + _single(_single(high) - low) * random())


def _single(value: float) -> float:
    rounded: float = unpack("f", pack("f", value))[0]
    return rounded
