"""Sorts that keep equal items in their order."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def stable_sorted(iterable: Iterable[Any], *, key: Any = None, reverse: bool = False) -> list[Any]:
    """MicroPython's own sort shuffles equal items, and calls `key` for every comparison."""
    given = list(iterable)
    if not key and given and given[0].__class__ in (int, float, str):  # equal ones are alike
        return sorted(given, reverse=reverse)
    items: list[Any] = []
    ranks: list[Any] = []
    for high, item in enumerate(reversed(given) if reverse else given):
        rank = key(item) if key else item
        low = high
        if high and rank < ranks[-1]:  # a list that is sorted in each frame seldom gets here
            low = 0
            while low < high:
                middle = (low + high) >> 1
                if rank < ranks[middle]:
                    high = middle
                else:
                    low = middle + 1
        ranks.insert(low, rank)
        items.insert(low, item)
    if reverse:
        items.reverse()
    return items


class _Sortable:
    def __init__(self, items: list[Any]) -> None:
        self._items = items

    def sort(self, **options: Any) -> None:
        self._items[:] = stable_sorted(self._items, **options)


def sortable(holder: Any) -> Any:
    return _Sortable(holder) if type(holder) is list else holder


class Mirrored:
    """A base for a class with only `__lt__`, since MicroPython never turns `a > b` round."""

    def __gt__(self, other: Any) -> Any:
        return other.__lt__(self)
