"""`random` with the console's sequence. The browser's floats would each use up two words of it."""

from struct import pack, unpack

from urandom import (  # type: ignore[import-not-found]  # noqa: F401
    choice,
    getrandbits,
    randint,
    randrange,
    seed,
)


def random() -> float:
    fraction: float = getrandbits(23) / 0x800000
    return fraction


def uniform(low: float, high: float) -> float:
    low = _single(low)
    return _single(low + _single(_single(high) - low) * random())


def _single(value: float) -> float:
    rounded: float = unpack("f", pack("f", value))[0]
    return rounded
