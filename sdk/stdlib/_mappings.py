"""The subclasses of dict in `collections`."""

# As in CPython, a Counter gives `update` and `|` meanings of its own.
# mypy: disable-error-code="override, misc"

from _counting import Counting
from _dict_bases import Base, WithMissing
from _dicts import new, quicken

TYPE_CHECKING = False
if TYPE_CHECKING:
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
class Counter(Counting, WithMissing):
    def __init__(self, source: Any = (), **more: int) -> None:
        self.update(source, **more)

    def __missing__(self, key: Any) -> Any:
        return 0

    def __delitem__(self, key: Any) -> None:
        if key in self:
            super().pop(key)

    def _new_counter(self, source: Any = ()) -> "Counter":
        return Counter(source)

    def __neg__(self) -> Any:
        return Counter() - self

    def __lt__(self, other: "Counter") -> bool:
        return self <= other and self != other

    def __gt__(self, other: "Counter") -> bool:
        return self >= other and self != other

    def __eq__(self, other: object) -> bool:
        return other <= self <= other if isinstance(other, Counter) else new(self) == other

    def __repr__(self) -> str:
        return "%s(%s)" % (type(self).__name__, new(self.most_common()) if self else "")
