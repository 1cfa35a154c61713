"""Slices with steps, which MicroPython reads only of a list, and changes nowhere."""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BYTES = (bytes, bytearray)
_WITHOUT_STEPS = (str, tuple, bytes, bytearray, array)


class _Sliceable:
    def __init__(self, items: Any) -> None:
        self._items = items

    def __getitem__(self, part: slice) -> Any:
        items = self._items
        picked, kind = list(items)[part], type(items)
        if isinstance(items, str):
            return "".join(picked)
        if kind is array:  # which does not tell its typecode
            made = items[:0]
            for item in picked:
                made.append(item)
            return made
        return (kind if kind in _BYTES else tuple)(picked)

    def __setitem__(self, part: slice, values: Any) -> None:
        items = self._items
        values = list(values) if type(items) is list else bytes(values)
        if part.step in (None, 1):
            items[part.start : part.stop] = values
            return
        indexes = range(len(items))[part]
        if len(values) != len(indexes):
            raise ValueError("%d values for a slice of %d" % (len(values), len(indexes)))
        for index, value in zip(indexes, values):
            items[index] = value

    def __delitem__(self, part: slice) -> None:
        items = self._items
        gone = range(len(items))[part]
        self[:] = [item for index, item in enumerate(items) if not _is_among(index, gone)]


def _is_among(index: int, indexes: range) -> bool:
    """MicroPython's `in` would go through them all."""
    steps, rest = divmod(index - indexes.start, indexes.step)
    return not rest and 0 <= steps < len(indexes)


def steppable(holder: Any) -> Any:
    return _Sliceable(holder) if isinstance(holder, _WITHOUT_STEPS) else holder


def changeable(holder: Any) -> Any:
    return _Sliceable(holder) if type(holder) in (list, bytearray) else holder


class _Slices:
    def __getitem__(self, part: slice) -> slice:
        return part


def make_slice(first: Any, *others: Any) -> slice:
    start, stop, step = ((first,) + others + (None,))[:3] if others else (None, first, None)
    return _Slices()[start:stop:step]
