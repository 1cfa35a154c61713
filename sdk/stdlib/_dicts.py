"""A game's dicts, which keep their order and act as Python's do. MicroPython's own keep none.

The builder has a game make every dict with `new` or `of`, and has the names `dict` and `hash` stand
for those here. ROMs hold these four names, so they stay for good.

The type is a subclass of MicroPython's dict. On a chip it is a native one, with a hash that tells
tuples apart: the build puts its machine code in the place of the first function here, from
tools/pillbox_compiler/runtime/dict_start.py. Where that cannot run, it is in `_listed_dicts.py`.
"""

import builtins

from ucollections import OrderedDict as _Sample

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def _start(objects: "tuple[Any, ...]", samples: "tuple[Any, ...]") -> "Any":
    return None


_ABSENT = object()
_DECLINED: "Any" = NotImplemented  # type: ignore[name-defined]


class View:
    _mapping: "Any"

    def __len__(self) -> int:
        return len(self._mapping)

    def __iter__(self) -> "Iterator[Any]":
        return self._mapping._listed_(self)  # type: ignore[no-any-return]

    def __reversed__(self) -> "Iterator[Any]":
        return reversed(list(self))

    def __repr__(self) -> str:
        return "%s(%r)" % (type(self).__name__, list(self))


def _as_set(items: "Any") -> "Any":
    from _sets import set

    return set(items)


class SetView(View):
    def __eq__(self, other: "Any") -> "Any":
        return isinstance(other, (SetView, set, frozenset)) and self <= other and self >= other

    def __le__(self, other: "Any") -> bool:
        return all(item in other for item in self)

    def __ge__(self, other: "Any") -> bool:
        return all(item in self for item in other)

    def __lt__(self, other: "Any") -> bool:
        return len(self) < len(other) and self <= other

    def __gt__(self, other: "Any") -> bool:
        return len(self) > len(other) and self >= other

    def __and__(self, other: "Any") -> "Any":
        return _as_set(item for item in other if item in self)

    def __or__(self, other: "Any") -> "Any":
        return _as_set(self).union(other)

    def __xor__(self, other: "Any") -> "Any":
        return _as_set(self) ^ _as_set(other)

    def __sub__(self, other: "Any") -> "Any":
        return _as_set(self).difference(other)

    def __rsub__(self, other: "Any") -> "Any":
        return _as_set(other).difference(self)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def isdisjoint(self, other: "Any") -> bool:
        return not self & other


class dict_items(SetView):
    def __contains__(self, pair: "Any") -> bool:
        if not isinstance(pair, tuple) or len(pair) != 2:
            return False
        return pair[1] in (self._mapping.get(pair[0], _ABSENT),)


class dict_keys(SetView):
    def __contains__(self, key: "Any") -> bool:
        return key in self._mapping


class dict_values(View):
    pass


class Methods:
    """Those that need not know how the keys are kept."""

    def __eq__(self: "Any", other: "Any") -> "Any":
        if not isinstance(other, builtins.dict):
            return _DECLINED
        if len(self) != len(other):
            return False
        for key, value in other.items():
            own = self.get(key, _ABSENT)
            if own is not value and (own is _ABSENT or own != value):
                return False
        return True

    def __or__(self: "Any", other: "Any") -> "Any":
        return new(self).__ior__(other) if isinstance(other, builtins.dict) else _DECLINED

    def __ior__(self: "Any", other: "Any") -> "Any":
        self.update(other)
        return self

    def __reversed__(self: "Any") -> "Iterator[Any]":
        return reversed(list(self))

    @classmethod
    def fromkeys(cls: "Any", keys: "Iterable[Any]", value: "Any" = None) -> "Any":
        made = cls()
        for key in keys:
            made[key] = value
        return made


def pairs_of(source: "Any") -> "Any":
    """Of what `dict()` takes."""
    if isinstance(source, builtins.dict):
        return source.items()
    return ((key, source[key]) for key in source.keys()) if hasattr(source, "keys") else source  # noqa: SIM118


def _start_natively(kind: "Any") -> "Any":
    """The machine code knows these objects by their places."""
    operators: list[Any] = ["__lt__", "__gt__", "__eq__", "__le__", "__ge__"]  # a list interns them
    operators += ["__or__", "__xor__", "__and__", "__sub__"]
    operators += ["__ior__", "__ixor__", "__iand__", "__isub__"]
    operators += ["__ror__", "__rxor__", "__rand__", "__rsub__"]
    sample = _Sample(((7, 8),))
    return _start(
        ("__hash__", tuple, float, builtins.dict, kind, KeyError, TypeError, MemoryError, pairs_of)
        + (tuple(operators), _DECLINED, "__repr__", "_mapping", dict_items, dict_keys, dict_values),
        (None, True, 3.0, type("", (tuple,), {})((7,)), sample, sample.keys()),
    )


def _add_methods(kind: "Any", natives: "list[Any]") -> None:
    names = ("items", "keys", "values", "clear", "copy", "get", "pop", "popitem", "setdefault")
    for name, method in zip(names + ("update",), natives):
        setattr(kind, name, method)
    # For `super()`. MicroPython's own only call the type's slots.
    for name in ("__getitem__", "__setitem__", "__delitem__"):
        setattr(kind, name, builtins.dict.__dict__[name])
    kind.__contains__ = set.__dict__["__contains__"]
    kind.__len__ = lambda self: len(self)
    kind.__iter__ = lambda self: iter(self)
    kind.__repr__ = lambda self: repr(self)


def of(*keys_and_values: "Any") -> "Any":
    """For a display: each key is followed by its value."""
    parts = iter(keys_and_values)
    return new(zip(parts, parts))


def quicken(subclass: "Any") -> "Any":
    """A decorator, where `__getitem__` matters only for a missing key, and `__setitem__` never."""
    return subclass


dict: "Any" = builtins.dict
new: "Any" = dict
hash = builtins.hash
set_natives = None

if not hasattr(dict, "__reversed__"):  # CPython's own will do
    dict = type("dict", (dict,), Methods.__dict__.copy())
    if _natives := _start_natively(dict):
        _add_methods(dict, _natives)
        new, of, hash, quicken, mend_operators = _natives[10:15]
        set_natives = _natives[15:]
        del _start_natively, _add_methods, _natives
    else:
        from _listed_dicts import dict

        new = dict
