"""Reaches a property that a subclass has overridden."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Accessors:
    """MicroPython calls a property's functions only for a class that has it, so it is lent."""

    def __init__(self, found: Any) -> None:
        self._found = found

    def read(self, holder: Any) -> Any:
        if type(self._found).__name__ not in ("property", "cached_property"):
            return self._found  # `super()` has given the value itself
        type(holder)._lent_ = self._found
        return holder._lent_

    def write(self, holder: Any, value: Any) -> None:
        type(holder)._lent_ = self._found
        holder._lent_ = value
