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
