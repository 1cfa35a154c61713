"""The `collections` that the ROMs of 0.2.0 import. It must not change.

They call MicroPython's own `json`, `%` and `update`, which would not take today's mappings.
The builder has a newer game import `_full_collections`.
"""

# As in CPython, a Counter gives `update` and `|` meanings of its own.
# mypy: disable-error-code="override"

import ucollections
from _full_collections import deque  # noqa: F401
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
