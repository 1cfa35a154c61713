"""`random.Random`: the built-in generator, Ilya Levin's Yasmarang, with a state of its own."""

from array import array
from random import _Draws  # type: ignore[attr-defined]

from _random_seeds import first_state

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pillbox.machine_types import Uint32Array, uint32

_single = array("f", (0,))  # rounds whatever is stored in it


@compiled
def _next_word(state: Uint32Array) -> uint32:
    pad: uint32 = (state[0] + state[3] + state[2] * state[1]) & 0xFFFFFFFF
    pad = (pad << 3 | pad >> 29) & 0xFFFFFFFF
    mixed: uint32 = state[2] ^ (pad << 31 | pad >> 1) & 0xFFFFFFFF
    low: uint32 = (state[3] ^ pad ^ mixed >> 8 ^ 1) & 0xFF
    state[0], state[1], state[2], state[3] = pad, pad | 2, mixed, low
    return (pad ^ mixed << 5 ^ pad >> 18 ^ low << 1) & 0xFFFFFFFF


@compiled
def _below(state: Uint32Array, limit: uint32) -> uint32:
    mask: uint32 = 1
    while mask < limit:
        mask = (mask << 1 | 1) & 0xFFFFFFFF
    while True:
        number = _next_word(state) & mask
        if number < limit:
            return number


@compiled
def _rounded(number: float) -> float:
    _single[0] = number
    return _single[0]


class Random(_Draws):  # type: ignore[misc]
    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None) -> None:
        self.setstate((first_state(a), 69, 233, 0))

    def getstate(self) -> tuple[int, ...]:
        return tuple(self._state)

    def setstate(self, state: Sequence[int]) -> None:
        self._state = array("I", state)

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("the number of bits cannot be negative")
        bits = 0
        for low in range(0, k, 32):
            bits |= _next_word(self._state) << low
        return bits & ((1 << k) - 1)

    @compiled
    def random(self) -> float:
        return (_next_word(self._state) & 0x7FFFFF) / 0x800000

    @compiled
    def uniform(self, a: float, b: float) -> float:
        """Each step is rounded to a single float, so that every board agrees."""
        low = _rounded(a)
        return _rounded(low + _rounded(_rounded(_rounded(b) - low) * self.random()))

    @compiled
    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> Any:
        if stop is None:
            start, stop = 0, start
        count = -((start - stop) // step) if step else 0
        if count <= 0:
            raise ValueError("the range is empty")
        if count <= 0x3FFFFFFF:
            return start + step * _below(self._state, count)
        while True:
            index = self.getrandbits(len(bin(count)) - 2)
            if index < count:
                return start + step * index

    @compiled
    def randint(self, a: Any, b: Any) -> Any:
        return self.randrange(a, b + 1)

    @compiled
    def choice(self, seq: Sequence[Any]) -> Any:
        if not len(seq):
            raise IndexError("there is nothing to choose from")
        return seq[_below(self._state, len(seq))]
