"""What enumerations and dataclasses need."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def class_of(kind: Any) -> Any:
    """The class of an enumeration's members."""
    return getattr(kind, "_class_", kind)


def enum_method(function: Any) -> Any:
    """`@classmethod` in an enumeration, whose `cls` is the enumeration and not that class."""
    return classmethod(lambda cls, *args, **keywords: function(cls._enum_, *args, **keywords))


def _choosing(choose: Any) -> Any:
    """`max` or `min`, where an int may meet an IntEnum's member."""

    def chosen(*values: Any, **options: Any) -> Any:
        items = list(values[0]) if len(values) == 1 else values
        try:
            return choose(items, **options) if options else choose(items)
        except TypeError:
            from _py_sorting import plain

            key = options.pop("key", None)
            return choose(items, key=lambda item: plain(key(item) if key else item), **options)

    return chosen


max_of, min_of = _choosing(max), _choosing(min)


class _Joiner:
    def __init__(self, separator: str) -> None:
        self._separator = separator

    def join(self, items: Any) -> str:
        items = list(items)
        try:
            return self._separator.join(items)
        except TypeError:
            from _py_sorting import plain

            return self._separator.join(map(plain, items))


def joiner(holder: Any) -> Any:
    """What to call `join` on, where it may meet a StrEnum's member."""
    return _Joiner(holder) if holder.__class__ is str else holder
