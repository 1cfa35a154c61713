"""What the ROMs of 0.2.0 import. It must not change: a newer ROM carries its own helpers."""

import json

from ucollections import OrderedDict as ordered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_MAY_HOLD_DICTS = {dict, list, ordered}  # a tuple may be a key, and must keep its hash
_CONTAINERS = _MAY_HOLD_DICTS | {tuple}
_BYTES = (bytes, bytearray)
_WITHOUT_STEPS = (str, tuple, bytes, bytearray)


def ordered_keys(keys: Iterable[Any], value: Any = None) -> Any:
    return ordered((key, value) for key in keys)


def ordered_load(file: Any) -> Any:
    return ordered_loads(file.read())


def ordered_loads(text: str | bytes) -> Any:
    """JSON's objects are parsed as lists that start with an empty object, which keeps the order."""
    if not isinstance(text, str):
        text = text.decode()
    pieces = text.replace("\\\\", "\\u005c").replace('\\"', "\\u0022").split('"')
    for index in range(0, len(pieces), 2):  # those outside strings
        pieces[index] = pieces[index].replace("}", "]").replace("{", "[{},").replace(":", ",")
    return _with_objects(json.loads('"'.join(pieces)))


def _with_objects(value: Any) -> Any:
    if type(value) is not list:
        return value
    items = [_with_objects(item) for item in value]
    return ordered(zip(items[1::2], items[2::2])) if items and type(items[0]) is dict else items


def ordering(load: Any) -> Any:
    """`save.load`, with each dict's keys in the order of the default's, and then sorted."""
    return lambda default=None: _in_order(load(default), default)


def _in_order(value: Any, model: Any) -> Any:
    if value is model:
        return value
    kind = value.__class__
    if kind is dict:
        model = model if isinstance(model, dict) else {}
        keys = [key for key in model if key in value] + sorted(set(value) - set(model))
        return ordered((key, _in_order(value[key], model.get(key))) for key in keys)
    return kind(_in_order(item, None) for item in value) if kind in _CONTAINERS else value


def pairs(source: Any) -> Any:
    """For `dict()` and `update`, which see no mapping in a subclass such as Counter."""
    return source.items() if isinstance(source, dict) else source


class _Updatable:
    def __init__(self, holder: dict[Any, Any]) -> None:
        self._holder = holder

    def update(self, source: Any, **more: Any) -> None:
        self._holder.update(pairs(source), **more)


def updatable(holder: Any) -> Any:
    return _Updatable(holder) if type(holder) in (dict, ordered) else holder


def plain(value: Any) -> Any:
    """For `%`, which takes no OrderedDict."""
    kind = value.__class__
    if kind not in _CONTAINERS:
        return value
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return kind(plain(item) for item in value)


class _Comparable:
    def __init__(self, value: Any) -> None:
        self._value = plain(value)

    def __eq__(self, other: Any) -> Any:
        return self._value == plain(other)


def comparable(value: Any) -> Any:
    """An OrderedDict equals no plain dict, nor one of its own kind in another order."""
    return _Comparable(value) if value.__class__ in _MAY_HOLD_DICTS else value


def stable_sorted(iterable: Iterable[Any], *, key: Any = None, reverse: bool = False) -> list[Any]:
    """MicroPython's own sort shuffles equal items, and calls `key` for every comparison."""
    given = list(iterable)
    if not key and given and given[0].__class__ in (int, float, str):  # equal ones are alike
        return sorted(given, reverse=reverse)
    items: list[Any] = []
    ranks: list[Any] = []
    for high, item in enumerate(reversed(given) if reverse else given):
        rank = key(item) if key else item
        low = high
        if high and rank < ranks[-1]:  # a list that is sorted in each frame seldom gets here
            low = 0
            while low < high:
                middle = (low + high) >> 1
                if rank < ranks[middle]:
                    high = middle
                else:
                    low = middle + 1
        ranks.insert(low, rank)
        items.insert(low, item)
    if reverse:
        items.reverse()
    return items


class _Sortable:
    def __init__(self, items: list[Any]) -> None:
        self._items = items

    def sort(self, **options: Any) -> None:
        self._items[:] = stable_sorted(self._items, **options)


def sortable(holder: Any) -> Any:
    return _Sortable(holder) if type(holder) is list else holder


class Mirrored:
    """A base for a class with only `__lt__`, since MicroPython never turns `a > b` round."""

    def __gt__(self, other: Any) -> Any:
        return other.__lt__(self)


class _Centerable:
    def __init__(self, text: str) -> None:
        self._text = text

    def center(self, width: int, fill: str = " ") -> str:
        spare = max(width - len(self._text), 0)
        left = spare // 2 + (spare & width & 1)
        return fill * left + self._text + fill * (spare - left)


def centerable(holder: Any) -> Any:
    """MicroPython's `center` takes no filler, and can put an odd space on the other side."""
    return _Centerable(holder) if type(holder) is str else holder


class _Steppable:
    def __init__(self, items: Any) -> None:
        self._items = items

    def __getitem__(self, part: slice) -> Any:
        picked, kind = list(self._items)[part], type(self._items)
        return "".join(picked) if kind is str else (kind if kind in _BYTES else tuple)(picked)


def steppable(holder: Any) -> Any:
    """Only a list or a range takes a slice with a step."""
    return _Steppable(holder) if isinstance(holder, _WITHOUT_STEPS) else holder


def tuple_of(*items: Any) -> tuple[Any, ...]:
    """MicroPython takes `*items` in a call, but between no brackets."""
    return items


def list_of(*items: Any) -> list[Any]:
    return list(items)


def set_of(*items: Any) -> set[Any]:
    return set(items)


def ordered_of(*items: Any) -> Any:
    return ordered(items)


def class_of(kind: Any) -> Any:
    """The class of an enumeration's members."""
    return getattr(kind, "_class_", kind)


def enum_method(function: Any) -> Any:
    """`@classmethod` in an enumeration, whose `cls` is the enumeration and not that class."""
    return classmethod(lambda cls, *args, **keywords: function(cls._enum_, *args, **keywords))
