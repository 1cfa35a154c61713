"""The dicts of `_dicts.py` where no machine code runs, as in the page.

MicroPython's dict holds the values, so a look-up is as quick as its own. A list beside it holds the
keys in their order, with a gap for each that was deleted.
"""

import builtins

from _dicts import Methods, dict_items, dict_keys, dict_values, pairs_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# It is also a key of each table. Among names alone, MicroPython would not seek a StrEnum's member.
_GAP = object()


class _Order:
    def __init__(self) -> None:
        self.keys: list[Any] = []
        self.places: builtins.dict[Any, int] = {_GAP: 0}
        self.start = 0  # before it are only gaps

    def add(self, key: "Any") -> None:
        if len(self.keys) > 2 * len(self.places) + 8:
            self.keys, self.start = list(self), 0
            self.places.update(zip(self.keys, range(len(self.keys))))
        self.places[key] = len(self.keys)
        self.keys.append(key)

    def remove(self, key: "Any") -> None:
        keys = self.keys
        keys[self.places.pop(key)] = _GAP
        while keys and keys[-1] is _GAP:
            keys.pop()
        self.start = min(self.start, len(keys))
        while keys and keys[self.start] is _GAP:
            self.start += 1

    def __iter__(self) -> "Iterator[Any]":
        at = self.start
        while at < len(self.keys):
            if (key := self.keys[at]) is not _GAP:
                yield key
            at += 1


class dict(Methods, builtins.dict):  # type: ignore[type-arg, misc]
    """As in CPython, no method here calls one that a subclass may replace."""

    _order_: _Order

    def __new__(cls, *arguments: "Any", **keywords: "Any") -> "Any":
        made = object.__new__(cls)
        dict.clear(made)
        return made

    def __setitem__(self, key: "Any", value: "Any") -> None:
        super().__setitem__(key, value)
        if key not in self._order_.places:
            self._order_.add(key)

    def __delitem__(self, key: "Any") -> None:
        dict.pop(self, key)

    def __iter__(self) -> "Iterator[Any]":
        return iter(self._order_)

    def __len__(self) -> int:
        return len(self._order_.places) - 1

    def __bool__(self) -> bool:
        return len(self) > 0

    def __contains__(self, key: "Any") -> bool:
        return key in self._order_.places

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __ror__(self, other: "Any") -> "Any":
        return dict(other) | self

    def __repr__(self) -> str:
        return "{%s}" % ", ".join("%r: %r" % pair for pair in dict.items(self))

    def __str__(self) -> str:
        return repr(self)

    def _listed_(self, view: "Any") -> "Iterator[Any]":
        keys, value_of = iter(self._order_), super().get
        if type(view) is dict_keys:
            return keys
        if type(view) is dict_values:
            return map(value_of, keys)
        return ((key, value_of(key)) for key in keys)

    def _view_(self, kind: "Any") -> "Any":
        view = kind()
        view._mapping = self
        return view

    def items(self) -> "Any":
        return self._view_(dict_items)

    def keys(self) -> "Any":
        return self._view_(dict_keys)

    def values(self) -> "Any":
        return self._view_(dict_values)

    def clear(self) -> None:
        super().__init__(((_GAP, None),))
        object.__setattr__(self, "_order_", _Order())

    def copy(self) -> "Any":
        return dict(self)

    def pop(self, key: "Any", *default: "Any") -> "Any":
        if key in self._order_.places:
            self._order_.remove(key)
        return super().pop(key, *default)

    def popitem(self) -> "tuple[Any, Any]":
        if not self._order_.keys:
            raise KeyError
        key = self._order_.keys[-1]
        return key, dict.pop(self, key)

    def setdefault(self, key: "Any", default: "Any" = None) -> "Any":
        if key not in self._order_.places:
            dict.__setitem__(self, key, default)
        return super().get(key)

    def update(*arguments: "Any", **keywords: "Any") -> None:
        """A keyword may be any word, `self` too."""
        self, *sources = arguments
        if len(sources) > 1:
            raise TypeError("expected at most 1 argument")
        for source in sources + [keywords]:
            for key, value in pairs_of(source):
                dict.__setitem__(self, key, value)

    __init__ = update
