"""MicroPython's `*=` makes a new list, and its `+=` loses a list's or a tuple's subclass."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LIST = list


class Times:
    """Stands on the right of `*=`, and so is given the list."""

    def __init__(self, count: int) -> None:
        self._count = count

    def __rmul__(self, items: Any) -> Any:
        items[:] = items * self._count
        return items


class List(list):  # type: ignore[type-arg]
    """The base of a game's own kinds of list."""

    def __iadd__(self, more: Any) -> Any:  # type: ignore[misc]
        self.extend(list(more))
        return self

    def __radd__(self, before: Any) -> Any:
        return before + self[:]


def with_operators(base: Any) -> Any:
    """For a class that has `__add__` or `__sub__`. MicroPython's `+=` would ask a tuple inside."""
    if not (isinstance(base, type) and issubclass(base, tuple)):
        return base
    operators = {"__iadd__": lambda a, b: a + b, "__isub__": lambda a, b: a - b}
    return type(base.__name__, (base,), operators)
