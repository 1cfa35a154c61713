"""Dicts that keep their order."""

import json

from ucollections import OrderedDict as ordered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_MAY_HOLD_DICTS = {dict, list, ordered}  # a tuple may be a key, and must keep its hash
_CONTAINERS = _MAY_HOLD_DICTS | {tuple}


def ordered_of(*items: Any) -> Any:
    return ordered(items)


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
