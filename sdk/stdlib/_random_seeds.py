"""Turns a seed into the generator's first state. Like states give like numbers, so it is mixed."""

from binascii import crc32
from struct import pack

from urandom import getrandbits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PRIME = 1073741789  # the last below 2**30, up to which an int takes no heap
_ROUND_KEYS = (0x243F, 0x6A88, 0x05A3, 0x48D3, 0x1319)  # any will do

# Stands in for a seed that is left out. It is drawn before the game first seeds, from the sequence
# that the firmware began. So it differs from run to run, and a replay still repeats it.
_chance: int = getrandbits(30)


def first_state(seed: Any) -> int:
    """A Feistel network of middle squares, in which no two numbers below the prime meet."""
    number: int = (seed if seed.__class__ is int else _as_number(seed)) % _PRIME
    high, low = number >> 15, number & 0x7FFF
    for key in _ROUND_KEYS:
        keyed = low ^ key
        high, low = low, high ^ (keyed * keyed >> 7 & 0x7FFF)
    return high << 15 | low


def _as_number(seed: Any) -> int:
    global _chance
    if seed is None:
        _chance += 1
        return _chance
    if isinstance(seed, (str, bytes, bytearray)):
        return int(crc32(seed.encode() if isinstance(seed, str) else seed))
    if isinstance(seed, float) and seed % 1:
        return int(crc32(pack("<f", seed)))  # the bits that every board has
    return int(seed)
