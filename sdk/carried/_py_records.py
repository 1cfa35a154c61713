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
        if key := options.pop("key", None):
            return choose(items, key=lambda item: _plain(key(item)), **options)
        try:
            return choose(items, **options) if options else choose(items)
        except TypeError:
            return choose(items, key=_plain)

    return chosen


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, int) else value


max_of, min_of = _choosing(max), _choosing(min)
