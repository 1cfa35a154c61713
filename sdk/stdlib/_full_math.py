"""`math`, completed. No file can take the built-in's name, so the builder redirects its imports."""

import math as _math
from math import *  # noqa: F403
from math import sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_len = len  # finding a built-in name takes 600 instructions


def log(x: float, base: float | None = None) -> float:  # type: ignore[no-redef]
    if base is None:
        return _math.log(x)
    return _exact(_math.log(x, base), x, base)  # type: ignore[call-arg]


def log2(x: float) -> float:  # type: ignore[no-redef]
    return _exact(_math.log2(x), x, 2)


def log10(x: float) -> float:  # type: ignore[no-redef]
    return _exact(_math.log10(x), x, 10)


def _exact(exponent: float, x: float, base: float) -> float:
    """The built-in logarithm of an exact power can fall just short, and `int` then loses one."""
    if (exponent + 0.0001) % 1 < 0.0002:
        whole = _math.floor(exponent + 0.5)
        if x == (base**whole if whole >= 0 else 1 / base**-whole):
            return whole + 0.0
    return exponent


def hypot(x: float = 0, y: float = 0, z: float | None = None) -> float:
    return sqrt(x * x + y * y if z is None else x * x + y * y + z * z)


def dist(p: Sequence[float], q: Sequence[float]) -> float:
    if _len(p) != 2 or _len(q) != 2:
        return _dist_in_any_space(p, q)
    across = p[0] - q[0]
    down = p[1] - q[1]
    return sqrt(across * across + down * down)


def _dist_in_any_space(p: Sequence[float], q: Sequence[float]) -> float:
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    total: float = 0
    for axis in range(len(p)):
        gap = p[axis] - q[axis]
        total += gap * gap
    return sqrt(total)


def gcd(*integers: int) -> int:
    result = 0
    for other in integers:
        while other:
            result, other = other, result % other
    return abs(result)


def lcm(*integers: int) -> int:
    result = 1
    for other in integers:
        result = result * other // (gcd(result, other) or 1)
    return abs(result)


def isqrt(n: int) -> int:
    if n < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root = n
    while root * root > n:
        root = (root + n // root) >> 1
    return root


def prod(iterable: Iterable[float], *, start: float = 1) -> float:
    for factor in iterable:
        start = start * factor
    return start


def perm(n: int, k: int | None = None) -> int:
    k = n if k is None else k
    if n < 0 or k < 0:
        raise ValueError("n and k must be non-negative")
    return int(prod(range(n - k + 1, n + 1)))


def comb(n: int, k: int) -> int:
    return perm(n, k) // perm(k)
