"""MicroPython's `random`: the same numbers from the same seed (Ilya Levin's Yasmarang)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import index
from struct import Struct
from typing import TypeVar

_Item = TypeVar("_Item")
_WORD = 0xFFFFFFFF
_SINGLE = Struct("f")


def _single(value: float) -> float:
    rounded: float = _SINGLE.unpack(_SINGLE.pack(value))[0]
    return rounded


def _machine_int(value: int) -> int:
    if not -(1 << 31) <= index(value) < 1 << 31:
        raise OverflowError("overflow converting long int to machine word")
    return value


class Random:
    def __init__(self, entropy: Callable[[], int], doubles: bool) -> None:
        self._entropy = entropy
        self._doubles = doubles
        self._imported = False
        self._pad, self._n, self._d, self._dat = 0xEDA4BABA, 69, 233, 0

    def on_import(self) -> None:
        if not self._imported:
            self._imported = True
            self.seed()

    def seed(self, value: int | None = None, /) -> None:
        if value is None:
            value = self._entropy()
        self._pad, self._n, self._d, self._dat = index(value) & _WORD, 69, 233, 0

    def getrandbits(self, bits: int, /) -> int:
        if not 0 <= index(bits) <= 32:
            raise ValueError("bits must be 32 or less")
        return self._word() & ((1 << bits) - 1) if bits else 0

    def randrange(self, start: int, stop: int | None = None, step: int = 1, /) -> int:
        if stop is None:
            start, stop = 0, start
        count = len(range(_machine_int(start), _machine_int(stop), step)) if step else 0
        if not count:
            raise ValueError
        return start + step * self._below(count)

    def randint(self, low: int, high: int, /) -> int:
        if _machine_int(low) > _machine_int(high):
            raise ValueError
        return low + self._below(high - low + 1)

    def choice(self, items: Sequence[_Item], /) -> _Item:
        if not len(items):
            raise IndexError
        return items[self._below(len(items))]

    def random(self) -> float:
        if self._doubles:
            return ((self._word() & 0xFFFFF) << 32 | self._word()) / (1 << 52)
        return (self._word() & 0x7FFFFF) / 0x800000

    def uniform(self, low: float, high: float, /) -> float:
        """The chips multiply and add in one step, and so round once."""
        if self._doubles:
            return float(Fraction(low) + Fraction(high - low) * Fraction(self.random()))
        low = _single(low)
        return _single(low + _single(_single(high) - low) * self.random())

    def _below(self, limit: int) -> int:
        mask = (1 << limit.bit_length()) - 1
        while (value := self._word() & mask) >= limit:
            pass
        return value

    def _word(self) -> int:
        pad = (self._pad + self._dat + self._d * self._n) & _WORD
        self._pad = pad = (pad << 3 | pad >> 29) & _WORD
        self._n = pad | 2
        self._d = d = self._d ^ (pad << 31 | pad >> 1) & _WORD
        self._dat = dat = (self._dat ^ pad ^ d >> 8 ^ 1) & 0xFF
        return (pad ^ d << 5 ^ pad >> 18 ^ dat << 1) & _WORD
