"""Sorts that keep equal items in their order.

MicroPython's own shuffles them, calls `key` for every comparison, and is slowest on sorted items.
"""

from uheapq import heapify, heappop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

KINDS = list
_MOST_QUICKSORTED = 128  # beyond this, its worst case is too slow
_MOST_INSERTED = 256  # beyond this, making room for an item costs more than finding its place


def stable_sorted(iterable: Iterable[Any], *, key: Any = None, reverse: bool = False) -> list[Any]:
    items = list(iterable)
    ranks = items[:] if key is None else list(map(key, items))
    if reverse:  # twice in all, so that equal items keep their order
        items.reverse()
        ranks.reverse()
    if len(items) > 1:
        try:
            items = _natively(items, ranks, key is not None) or _in_order(items, ranks)[0]
        except TypeError:
            items = _in_order(items, list(map(plain, ranks)))[0]
    if reverse:
        items.reverse()
    return items


def plain(value: Any) -> Any:
    """MicroPython's int and str compare with no subclass's object, such as an IntEnum's member."""
    if isinstance(value, (int, str)):
        return value[:] if isinstance(value, str) else int(value)
    return tuple(map(plain, value)) if type(value) is tuple else value


def _natively(items: list[Any], ranks: list[Any], has_key: bool) -> list[Any] | None:
    """Several times as quick, where no two that rank alike can be told apart."""
    kind = ranks[0].__class__
    is_plain = kind is str or (kind in (int, float) and len(set(map(type, ranks))) == 1)
    if is_plain and not has_key:
        return _unstably(items[:])
    if is_plain and kind is int:
        count = len(items)
        packed = _unstably([ranks[index] * count + index for index in range(count)])
        return [items[each % count] for each in packed]
    if kind is tuple and not has_key:
        ordered = _unstably(items[:])
        for index in range(1, len(ordered)):
            if not ordered[index - 1] < ordered[index]:
                return None
        return ordered
    return None


def _unstably(items: list[Any]) -> list[Any]:
    if len(items) <= _MOST_QUICKSORTED:
        items.sort()
        return items
    heapify(items)
    return list(map(heappop, [items] * len(items)))


def _in_order(items: list[Any], ranks: list[Any]) -> tuple[list[Any], list[Any]]:
    if len(items) > _MOST_INSERTED:
        half = len(items) // 2
        return _merged(_in_order(items[:half], ranks[:half]), _in_order(items[half:], ranks[half:]))
    new_items: list[Any] = []
    new_ranks: list[Any] = []
    for index in range(len(items)):
        low, rank = index, ranks[index]
        if index and rank < new_ranks[-1]:  # a list that is sorted in each frame seldom gets here
            low, high = 0, index - 1
            while low < high:
                middle = (low + high) >> 1
                if rank < new_ranks[middle]:
                    high = middle
                else:
                    low = middle + 1
        new_ranks.insert(low, rank)
        new_items.insert(low, items[index])
    return new_items, new_ranks


def _merged(first: Any, second: Any) -> tuple[list[Any], list[Any]]:
    later_items, later_ranks = second
    items, ranks, taken, count = [], [], 0, len(later_items)
    for item, rank in zip(*first):
        while taken < count and later_ranks[taken] < rank:
            items.append(later_items[taken])
            ranks.append(later_ranks[taken])
            taken += 1
        items.append(item)
        ranks.append(rank)
    return items + later_items[taken:], ranks + later_ranks[taken:]


def of(holder: Any, name: str) -> Any:
    """What to call `sort` on."""
    if type(holder) is list or (
        isinstance(holder, list) and type(getattr(type(holder), name)) is not type(of)
    ):
        return _Sortable(holder)
    return holder


class _Sortable:
    def __init__(self, items: list[Any]) -> None:
        self._items = items

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        self._items[:] = stable_sorted(self._items, key=key, reverse=reverse)
