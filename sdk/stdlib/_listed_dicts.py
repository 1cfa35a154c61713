"""The dicts of `_dicts.py` where no machine code runs, as in the page.

MicroPython's dict holds the values, so a look-up is as quick as its own. `_table_` is that dict,
which is several times as quick to reach as `super()`. `_order_` holds the keys in their order: in a
list, and once any has been deleted, in an `_Order`.
"""

import builtins

from _dicts import Methods, dict_items, dict_keys, dict_values, pairs_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# It is also a key of each table. Among names alone, MicroPython would not seek a StrEnum's member.
_GAP = object()
_ONLY_GAP = {_GAP: None}
_set_attribute = object.__setattr__  # a subclass may have its own


class _Order:
    """A list from which a key is removed without a search. It leaves a gap."""

    def __init__(self, keys: "list[Any]") -> None:
        self._keys = keys
        self._places = builtins.dict(zip(keys, range(len(keys))))
        self._places[_GAP] = 0
        self._start = 0  # before it are only gaps

    def append(self, key: "Any") -> None:
        if len(self._keys) > 2 * len(self._places) + 8:
            _Order.__init__(self, list(self))
        self._places[key] = len(self._keys)
        self._keys.append(key)

    def remove(self, key: "Any") -> None:
        keys = self._keys
        keys[self._places.pop(key)] = _GAP
        while keys and keys[-1] is _GAP:
            keys.pop()
        self._start = min(self._start, len(keys))
        while keys and keys[self._start] is _GAP:
            self._start += 1

    def __getitem__(self, place: int) -> "Any":
        """Only the last is sure to be no gap."""
        return self._keys[place]

    def __len__(self) -> int:
        return len(self._places) - 1

    def __iter__(self) -> "Iterator[Any]":
        keys, at = self._keys, self._start
        while at < len(keys):
            if keys[at] is not _GAP:
                yield keys[at]
            at += 1


class dict(Methods, builtins.dict):  # type: ignore[type-arg]
    """As in CPython, no method here calls one that a subclass may replace."""

    _order_: "Any"
    _table_: "Any"

    def __new__(cls, *arguments: "Any", **keywords: "Any") -> "Any":
        return _filled(object.__new__(cls), _ONLY_GAP, [])

    def __setitem__(self, key: "Any", value: "Any") -> None:
        table = self._table_
        if key not in table:
            self._order_.append(key)
        table[key] = value

    def __delitem__(self, key: "Any") -> None:
        dict.pop(self, key)

    def __iter__(self) -> "Any":
        return iter(self._order_)

    def __len__(self) -> int:
        return len(self._order_)

    def __bool__(self) -> bool:
        return len(self) > 0

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __ror__(self, other: "Any") -> "Any":
        return dict(other) | self

    def __repr__(self) -> str:
        return "{%s}" % ", ".join("%r: %r" % pair for pair in dict.items(self))

    def __str__(self) -> str:
        return repr(self)

    def _listed_(self, view: "Any") -> "Any":
        if type(view) is dict_keys:
            return iter(self._order_)
        values = map(self._table_.get, self._order_)
        return values if type(view) is dict_values else zip(self._order_, values)

    def items(self) -> "Any":
        return _view(dict_items(), self)

    def keys(self) -> "Any":
        return _view(dict_keys(), self)

    def values(self) -> "Any":
        return _view(dict_values(), self)

    def clear(self) -> None:
        _filled(self, _ONLY_GAP, [])

    def copy(self) -> "Any":
        return _filled(object.__new__(dict), self._table_, list(self._order_))

    def pop(self, key: "Any", *default: "Any") -> "Any":
        if key in self._table_:
            if type(self._order_) is list:
                _set_attribute(self, "_order_", _Order(self._order_))
            self._order_.remove(key)
        return self._table_.pop(key, *default)

    def popitem(self) -> "tuple[Any, Any]":
        if not self._order_:
            raise KeyError
        key = self._order_[-1]
        return key, dict.pop(self, key)

    def setdefault(self, key: "Any", default: "Any" = None) -> "Any":
        if key not in self._table_:
            self._order_.append(key)
        return self._table_.setdefault(key, default)

    def update(*arguments: "Any", **keywords: "Any") -> None:
        """A keyword may be any word, `self` too."""
        if len(arguments) > 2:
            raise TypeError("expected at most 1 argument")
        for source in arguments[1:] + (keywords,) if keywords else arguments[1:]:
            for key, value in pairs_of(source):
                dict.__setitem__(arguments[0], key, value)

    __init__ = update


def _filled(made: "Any", pairs: "Any", keys: "list[Any]") -> "Any":
    super(dict, made).__init__()
    table = made
    table |= pairs  # MicroPython hands this to the dict inside, and gives that as the result
    _set_attribute(made, "_table_", table)
    _set_attribute(made, "_order_", keys)
    return made


def _view(view: "Any", table: "Any") -> "Any":
    view._mapping = table
    return view
