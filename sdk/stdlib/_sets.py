"""A game's sets. The builder has `set` and `frozenset` stand for these, and so they stay for good.

On a chip they are native subclasses of MicroPython's, on the table of `_dicts.py`, whose hash tells
tuples apart. Elsewhere they are the built-in ones.
"""

import builtins

import _dicts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DECLINED: "Any" = NotImplemented  # type: ignore[name-defined]
_SETS: "Any" = (builtins.set, builtins.frozenset, _dicts.SetView)


def _searchable(items: "Any") -> "Any":
    return items if isinstance(items, _SETS) else set(items)


def _operator(method: "Any") -> "Any":
    """Unlike its method, an operator takes only a set."""
    return lambda self, other: method(self, other) if isinstance(other, _SETS) else _DECLINED


def _in_place(method: "Any") -> "Any":
    return _operator(lambda self, other: method(self, other) or self)


def _reflected(method: "Any") -> "Any":
    return _operator(lambda self, other: method(set(other), self))


class _Reading:
    """The loops are left to built-in functions, which are several times as quick as bytecode."""

    def union(self: "Any", *others: "Any") -> "Any":
        made = _copy(self)
        _update(made, *others)
        return made

    def intersection(self: "Any", *others: "Any") -> "Any":
        made = self
        for other in others:
            if isinstance(other, _SETS) and len(other) > len(made):
                made = type(self)(filter(other.__contains__, made))
            else:
                made = type(self)(filter(made.__contains__, other))
        return made if others else _copy(self)

    def difference(self: "Any", *others: "Any") -> "Any":
        made = _copy(self)
        _Changing.difference_update(made, *others)
        return made

    def symmetric_difference(self: "Any", other: "Any") -> "Any":
        made = _copy(self)
        _Changing.symmetric_difference_update(made, other)
        return made

    def isdisjoint(self: "Any", other: "Any") -> bool:
        return not any(map(self.__contains__, other))

    def issubset(self: "Any", other: "Any") -> bool:
        return all(map(_searchable(other).__contains__, self))

    def issuperset(self: "Any", other: "Any") -> bool:
        return all(map(self.__contains__, other))

    def __repr__(self: "Any") -> str:
        name = type(self).__name__
        if not self:
            return name + "()"
        items = "{%s}" % repr(list(self))[1:-1]
        return items if name == "set" else "%s(%s)" % (name, items)

    __or__, __and__ = _operator(union), _operator(intersection)
    __sub__, __xor__ = _operator(difference), _operator(symmetric_difference)
    __ror__, __rand__ = _reflected(union), _reflected(intersection)
    __rsub__, __rxor__ = _reflected(difference), _reflected(symmetric_difference)
    __le__, __ge__ = _operator(issubset), _operator(issuperset)
    __eq__ = _operator(lambda self, other: len(self) == len(other) and self >= other)
    __lt__ = _operator(lambda self, other: len(self) < len(other) and self <= other)
    __gt__ = _operator(lambda self, other: len(self) > len(other) and self >= other)


class _Changing:
    def remove(self: "Any", item: "Any") -> None:
        _remove(self, item)

    def pop(self: "Any") -> "Any":
        for item in self:
            _remove(self, item)
            return item
        raise KeyError("pop from an empty set")

    def intersection_update(self: "Any", *others: "Any") -> None:
        kept = self.intersection(*others)
        self.clear()
        self.update(kept)

    def difference_update(self: "Any", *others: "Any") -> None:
        for other in others:
            if isinstance(other, _SETS) and len(other) >= len(self):
                other = list(filter(other.__contains__, self))
            for item in other:
                _discard(self, item)

    def symmetric_difference_update(self: "Any", other: "Any") -> None:
        for item in set(other):
            (_discard if item in self else _add)(self, item)

    __ior__, __iand__ = _in_place(lambda a, b: a.update(b)), _in_place(intersection_update)
    __isub__, __ixor__ = _in_place(difference_update), _in_place(symmetric_difference_update)


def of(*items: "Any") -> "Any":
    """For a display."""
    return set(items)


set: "Any" = builtins.set
frozenset: "Any" = builtins.frozenset

if _dicts.set_natives:
    _become_set, _add, _discard, _update = _dicts.set_natives
    _copy, _remove = _dicts.dict.copy, _dicts.dict.pop
    _reading = _Reading.__dict__ | {"copy": _copy, "__contains__": set.__dict__["__contains__"]}
    _changing = {"add": _add, "discard": _discard, "update": _update, "clear": _dicts.dict.clear}
    _hashing = {"__hash__": lambda self: sum(map(_dicts.hash, self)) & 0x3FFFFFFF}
    set = _become_set(type("set", (set,), _reading | _Changing.__dict__ | _changing))
    frozenset = _become_set(type("frozenset", (frozenset,), _reading | _hashing))
