"""The calls of `random` that the built-in functions refuse: keywords, and numbers over 32 bits."""

import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_WORD = 1 << 31


def choice(seq: Sequence[Any]) -> Any:
    return random.choice(seq)


def uniform(a: float, b: float) -> float:
    return random.uniform(a, b)


def randint(a: int, b: int) -> Any:
    return randrange(a, b + 1)


def randrange(start: int, stop: int | None = None, step: int = 1) -> Any:
    if stop is None:
        start, stop = 0, start
    if -_WORD <= start < _WORD and -_WORD <= stop < _WORD:
        return random.randrange(start, stop, step)
    return _wide().randrange(start, stop, step)


def getrandbits(k: int) -> Any:
    return random.getrandbits(k) if k <= 32 else _wide().getrandbits(k)


def _wide() -> Any:
    return random.Random(random.getrandbits(30))  # type: ignore[attr-defined]
