"""Searches a sorted list, and inserts into it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def bisect_left(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> int:
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) >> 1
        if (key(a[middle]) if key else a[middle]) < x:
            lo = middle + 1
        else:
            hi = middle
    return lo


def bisect_right(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> int:
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) >> 1
        if x < (key(a[middle]) if key else a[middle]):
            hi = middle
        else:
            lo = middle + 1
    return lo


def insort_left(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> None:
    a.insert(bisect_left(a, key(x) if key else x, lo, hi, key=key), x)


def insort_right(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> None:
    a.insert(bisect_right(a, key(x) if key else x, lo, hi, key=key), x)


bisect = bisect_right
insort = insort_right
