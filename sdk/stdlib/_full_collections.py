"""MicroPython's `collections`, completed. The builder redirects a game's imports here.

Its parts are loaded only when a game first names them.
"""

import ucollections

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def __getattr__(name: str) -> Any:
    if name not in ("Counter", "defaultdict", "OrderedDict"):
        raise AttributeError("module 'collections' has no attribute '%s'" % name)
    import _mappings

    return getattr(_mappings, name)


def namedtuple(
    typename: str, field_names: str | Iterable[str], *, defaults: Iterable[Any] | None = None
) -> Any:
    from _named_tuples import make

    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    return make(typename, tuple(field_names), list(defaults or ()), {})


class deque:
    """Built on a list: moving even thousands of items costs less than a line of Python."""

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        # A third argument is MicroPython's own flag, for a queue that refuses to overflow.
        built_in: Any = ucollections.deque
        return built_in(*arguments) if len(arguments) == 3 else object.__new__(cls)

    def __init__(self, iterable: Iterable[Any] = (), maxlen: int | None = None) -> None:
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self._items: list[Any] = []
        self.maxlen = maxlen
        self.extend(iterable)

    def append(self, item: Any) -> None:
        self._items.append(item)
        if self.maxlen is not None and len(self._items) > self.maxlen:
            self._items.pop(0)

    def appendleft(self, item: Any) -> None:
        self._items.insert(0, item)
        if self.maxlen is not None and len(self._items) > self.maxlen:
            self._items.pop()

    def pop(self) -> Any:
        return self._items.pop()

    def popleft(self) -> Any:
        return self._items.pop(0)

    def extend(self, iterable: Iterable[Any]) -> None:
        for item in list(iterable):
            self.append(item)

    def extendleft(self, iterable: Iterable[Any]) -> None:
        for item in list(iterable):
            self.appendleft(item)

    def insert(self, index: int, item: Any) -> None:
        if len(self._items) == self.maxlen:
            raise IndexError("deque already at its maximum size")
        self._items.insert(index, item)

    def remove(self, item: Any) -> None:
        self._items.remove(item)

    def rotate(self, n: int = 1) -> None:
        items = self._items
        if items:
            cut = -n % len(items)
            self._items = items[cut:] + items[:cut]

    def reverse(self) -> None:
        self._items.reverse()

    def clear(self) -> None:
        self._items.clear()

    def count(self, item: Any) -> int:
        return self._items.count(item)

    def index(self, item: Any, *limits: int) -> int:
        return self._items.index(item, *limits)

    def copy(self) -> "deque":
        return deque(self._items, self.maxlen)

    __copy__ = copy

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __contains__(self, item: Any) -> bool:
        return item in self._items

    def __getitem__(self, index: int) -> Any:
        return self._items[index]

    def __setitem__(self, index: int, item: Any) -> None:
        self._items[index] = item

    def __delitem__(self, index: int) -> None:
        del self._items[index]

    def __add__(self, other: "deque") -> "deque":
        return deque(self._items + other._items, self.maxlen)

    def __iadd__(self, iterable: Iterable[Any]) -> "deque":
        self.extend(iterable)
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, deque) and self._items == other._items

    def __repr__(self) -> str:
        limit = "" if self.maxlen is None else ", maxlen=%d" % self.maxlen
        return "deque(%r%s)" % (self._items, limit)
