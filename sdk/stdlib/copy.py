"""Shallow and deep copies."""

from array import array as _array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def copy(x: Any) -> Any:
    if _is_shared(x):
        return x
    if hasattr(x, "__copy__"):
        return x.__copy__()
    return x if type(x) is tuple else _rebuilt(x, lambda part: part, {})


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    if _is_shared(x):
        return x
    copies = {} if memo is None else memo
    if id(x) not in copies:
        # An id names an object only while that object lives.
        copies.setdefault(id(copies), []).append(x)
        if hasattr(x, "__deepcopy__"):
            copies[id(x)] = x.__deepcopy__(copies)
        else:
            copies[id(x)] = _rebuilt(x, lambda part: deepcopy(part, copies), copies)
    return copies[id(x)]


def _rebuilt(x: Any, part_of: Any, copies: dict[int, Any]) -> Any:
    """A new object, noted in `copies` before its parts are made, since they may lead back to it."""
    kind = type(x)
    if isinstance(x, (bytearray, _array)):
        return x[:]
    if kind is tuple or isinstance(x, (set, frozenset)):
        return kind([part_of(item) for item in x])
    if isinstance(x, tuple):  # a named one
        return kind(*[part_of(item) for item in x])
    if isinstance(x, dict):
        new = copies[id(x)] = kind()
        for key, value in x.items():
            new[part_of(key)] = part_of(value)
    elif isinstance(x, list):
        new = copies[id(x)] = kind()
        new.extend([part_of(item) for item in x])
    elif hasattr(x, "__dict__"):
        new = copies[id(x)] = object.__new__(kind)
    else:
        return x
    for name, value in getattr(x, "__dict__", {}).items():
        if name not in ("_order_", "_table_"):  # the new dict has its own: see _listed_dicts.py
            object.__setattr__(new, name, part_of(value))
    return new


def _is_shared(x: Any) -> bool:
    """Plain values, and what has a name of its own: functions, classes and modules."""
    return x is None or isinstance(x, (int, float, str, bytes, bool)) or hasattr(x, "__name__")
