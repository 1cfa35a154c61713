"""Turns a seed into the generator's first state. Like states give like numbers, so it is mixed."""

from binascii import crc32
from struct import pack

from urandom import getrandbits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PRIME = 1073741789  # the last below 2**30, up to which an int takes no heap
_ROUND_KEYS = (0x243F, 0x6A88, 0x05A3, 0x48D3, 0x1319)  # any will do

_chance = 0


def next_chance() -> int:
    """Stands in for a seed that is left out. Call it before the game first seeds `random`.

    It starts from the firmware's sequence, so it differs between runs, yet a replay repeats it.
    """
    global _chance
    _chance = (_chance or getrandbits(29)) + 1
    return _chance


def first_state(seed: Any) -> int:
    """A Feistel network of middle squares, in which no two numbers below the prime meet."""
    number: int = (seed if seed.__class__ is int else _as_number(seed)) % _PRIME
    high, low = number >> 15, number & 0x7FFF
    for key in _ROUND_KEYS:
        keyed = low ^ key
        high, low = low, high ^ (keyed * keyed >> 7 & 0x7FFF)
    return high << 15 | low


def _as_number(seed: Any) -> int:
    if seed is None:
        return next_chance()
    if isinstance(seed, (str, bytes, bytearray)):
        return int(crc32(seed.encode() if isinstance(seed, str) else seed))
    if isinstance(seed, float) and seed % 1:
        return int(crc32(pack("<f", seed)))  # the bits that every board has
    return int(seed)
