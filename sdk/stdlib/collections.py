"""MicroPython's `collections`, completed. The mappings keep their order, as CPython's do."""

# As in CPython, a Counter gives `update` and `|` meanings of its own.
# mypy: disable-error-code="override"

import ucollections
from ucollections import OrderedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def namedtuple(typename: str, field_names: str | Iterable[str]) -> Any:
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ")
    return ucollections.namedtuple(typename, field_names)


def _pairs(source: Any) -> Any:
    """MicroPython's own `update` does not see a mapping in a subclass of dict."""
    return source.items() if isinstance(source, dict) else source


class _Mapping(OrderedDict):  # type: ignore[type-arg]
    """What a subclass of MicroPython's OrderedDict must put right to pass for a dict."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict) and dict(self.items()) == dict(other.items())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def _shown(self, pairs: Iterable[tuple[Any, Any]]) -> str:
        return "{%s}" % ", ".join("%r: %r" % pair for pair in pairs)


class defaultdict(_Mapping):
    def __init__(self, default_factory: Any = None, source: Any = (), **more: Any) -> None:
        super().__init__()
        self.default_factory = default_factory
        self.update(source, **more)

    def __getitem__(self, key: Any) -> Any:
        value = self.get(key, self)
        if value is self:
            if self.default_factory is None:
                raise KeyError(key)
            value = self[key] = self.default_factory()
        return value

    def update(self, source: Any = (), **more: Any) -> None:
        super().update(_pairs(source), **more)

    def copy(self) -> "defaultdict":
        return defaultdict(self.default_factory, self)

    def __str__(self) -> str:
        return "defaultdict(%r, %s)" % (self.default_factory, self._shown(self.items()))


class Counter(_Mapping):
    def __init__(self, source: Any = (), **more: int) -> None:
        super().__init__()
        self.update(source, **more)

    def __getitem__(self, key: Any) -> Any:
        return self.get(key, 0)

    def __delitem__(self, key: Any) -> None:
        if key in self:
            super().pop(key)

    def update(self, source: Any = (), **more: int) -> None:
        self._add(source, 1)
        self._add(more, 1)

    def subtract(self, source: Any = (), **more: int) -> None:
        self._add(source, -1)
        self._add(more, -1)

    def _add(self, source: Any, sign: int) -> None:
        if isinstance(source, dict):
            for key, number in source.items():
                self[key] = self.get(key, 0) + sign * number
        else:
            for key in source:
                self[key] = self.get(key, 0) + sign

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        ranked = sorted((-pair[1], place, pair) for place, pair in enumerate(self.items()))
        return [entry[2] for entry in ranked[: None if n is None else max(n, 0)]]

    def elements(self) -> Iterator[Any]:
        return (key for key, number in self.items() for _ in range(number))

    def copy(self) -> "Counter":
        return Counter(self)

    def _merged(self, other: "Counter", combine: Any) -> "Counter":
        result = Counter()
        for key in list(self) + list(other):
            number = combine(self[key], other[key])
            if number > 0:
                result[key] = number
        return result

    def __add__(self, other: "Counter") -> "Counter":
        return self._merged(other, lambda a, b: a + b)

    def __sub__(self, other: "Counter") -> "Counter":
        return self._merged(other, lambda a, b: a - b)

    def __or__(self, other: "Counter") -> "Counter":
        return self._merged(other, max)

    def __and__(self, other: "Counter") -> "Counter":
        return self._merged(other, min)

    def _become(self, other: "Counter") -> "Counter":
        self.clear()
        self.update(other)
        return self

    def __iadd__(self, other: "Counter") -> "Counter":
        return self._become(self + other)

    def __isub__(self, other: "Counter") -> "Counter":
        return self._become(self - other)

    def __ior__(self, other: "Counter") -> "Counter":
        return self._become(self | other)

    def __iand__(self, other: "Counter") -> "Counter":
        return self._become(self & other)

    def __pos__(self) -> "Counter":
        return self + Counter()

    def __le__(self, other: "Counter") -> bool:
        return not self - other

    def __ge__(self, other: "Counter") -> bool:
        return not other - self

    def __eq__(self, other: object) -> bool:
        return other <= self <= other if isinstance(other, Counter) else super().__eq__(other)

    def __str__(self) -> str:
        return "Counter(%s)" % (self._shown(self.most_common()) if self else "")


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

    def __iadd__(self, iterable: Iterable[Any]) -> "deque":
        self.extend(iterable)
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, deque) and self._items == other._items

    def __repr__(self) -> str:
        limit = "" if self.maxlen is None else ", maxlen=%d" % self.maxlen
        return "deque(%r%s)" % (self._items, limit)
