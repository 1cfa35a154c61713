"""Stars between brackets, `+` after a tuple, and the equality of ranges."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def tuple_of(*items: Any) -> tuple[Any, ...]:
    """MicroPython takes `*items` in a call, but between no brackets."""
    return items


def list_of(*items: Any) -> list[Any]:
    return list(items)


def added(items: tuple[Any, ...], other: Any) -> Any:
    """MicroPython's `+` takes an instance of a subclass of tuple for a tuple, and may fault."""
    if type(other) is tuple or not isinstance(other, tuple):
        return items + other
    reflected = getattr(other, "__radd__", None)
    return reflected(items) if reflected else items + tuple(other)


def comparable(value: Any) -> Any:
    """MicroPython's range equals only itself. Its length and first two numbers tell it."""
    return (range, len(value), tuple(value[:2])) if type(value) is range else value
