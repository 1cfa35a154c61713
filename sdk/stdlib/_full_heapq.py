"""`heapq`, completed. The builder redirects a game's imports here."""

from heapq import heapify, heappop, heappush  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def heapreplace(heap: list[Any], item: Any) -> Any:
    smallest = heap[0]
    heap.append(item)  # `heappop` moves the last item to the top, and sinks it
    heappop(heap)
    return smallest


def heappushpop(heap: list[Any], item: Any) -> Any:
    return heapreplace(heap, item) if heap and heap[0] < item else item


def nsmallest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    return _first(n, iterable, key, lambda a, b: a < b)


def nlargest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    return _first(n, iterable, key, lambda a, b: b < a)  # a class may have only `__lt__`


def _first(n: int, iterable: Iterable[Any], key: Any, precedes: Any) -> list[Any]:
    items: list[Any] = []
    ranks: list[Any] = []
    for item in iterable:
        rank = key(item) if key else item
        place = len(ranks)
        while place and precedes(rank, ranks[place - 1]):
            place -= 1
        if place < n:
            ranks.insert(place, rank)
            items.insert(place, item)
            del ranks[n:], items[n:]
    return items
