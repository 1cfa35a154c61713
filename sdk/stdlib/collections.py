"""The `collections` that the ROMs of 0.2.0 import. It must do the same for good.

They call MicroPython's own `json`, `%` and `update`, which would not take today's mappings.
The builder has a newer game import `_full_collections`.
"""

# As in CPython, a Counter gives `update` and `|` meanings of its own.
# mypy: disable-error-code="override, misc"

import ucollections
from _counting import Counting
from _full_collections import deque  # noqa: F401
from ucollections import OrderedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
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


class Counter(Counting, _Mapping):
    def __init__(self, source: Any = (), **more: int) -> None:
        super().__init__()
        self.update(source, **more)

    def __getitem__(self, key: Any) -> Any:
        return self.get(key, 0)

    def __delitem__(self, key: Any) -> None:
        if key in self:
            super().pop(key)

    def _new_counter(self, source: Any = ()) -> "Counter":
        return Counter(source)

    def __eq__(self, other: object) -> bool:
        return other <= self <= other if isinstance(other, Counter) else super().__eq__(other)

    def __str__(self) -> str:
        return "Counter(%s)" % (self._shown(self.most_common()) if self else "")
