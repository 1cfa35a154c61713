"""The subclasses of dict in `collections`."""

# As in CPython, a Counter gives `update` and `|` meanings of its own.
# mypy: disable-error-code="override, misc"

from _dict_bases import Base, WithMissing
from _dicts import new, quicken

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


@quicken
class OrderedDict(Base):
    def move_to_end(self, key: Any, last: bool = True) -> None:
        """Moving a key to the start takes a step for each of the others."""
        value = self.pop(key)
        others = () if last else list(self.items())
        if others:
            self.clear()
        self[key] = value
        self.update(others)

    def popitem(self, last: bool = True) -> Any:
        if last or not self:
            return super().popitem()
        key = next(iter(self))
        return key, self.pop(key)

    def copy(self) -> Any:
        return type(self)(self)

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OrderedDict) and list(self) != list(other):
            return False
        return bool(new(self) == other)

    def __repr__(self) -> str:
        return "%s(%s)" % (type(self).__name__, new(self) if self else "")


@quicken
class defaultdict(WithMissing):
    def __init__(self, default_factory: Any = None, source: Any = (), **more: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        self.update(source, **more)

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    def copy(self) -> Any:
        return defaultdict(self.default_factory, self)

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other)

    def __repr__(self) -> str:
        return "%s(%r, %r)" % (type(self).__name__, self.default_factory, new(self))


@quicken
class Counter(WithMissing):
    def __init__(self, source: Any = (), **more: int) -> None:
        self.update(source, **more)

    def __missing__(self, key: Any) -> Any:
        return 0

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
        count_of = self.get
        if isinstance(source, dict):
            for key, number in source.items():
                self[key] = count_of(key, 0) + sign * number
        else:
            for key in source:
                self[key] = count_of(key, 0) + sign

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

    def __neg__(self) -> "Counter":
        return Counter() - self

    def __lt__(self, other: "Counter") -> bool:
        return self <= other and self != other

    def __gt__(self, other: "Counter") -> bool:
        return self >= other and self != other

    def __le__(self, other: "Counter") -> bool:
        return not self - other

    def __ge__(self, other: "Counter") -> bool:
        return not other - self

    def __eq__(self, other: object) -> bool:
        return other <= self <= other if isinstance(other, Counter) else new(self) == other

    def __repr__(self) -> str:
        return "%s(%s)" % (type(self).__name__, new(self.most_common()) if self else "")
