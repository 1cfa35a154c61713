"""Reaches a property that a subclass has overridden."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Accessors:
    """MicroPython runs only the properties of an object's class, so this one is put there."""

    def __init__(self, found: Any) -> None:
        self._found = found

    def read(self, holder: Any) -> Any:
        if type(self._found).__name__ not in ("property", "cached_property"):
            return self._found  # `super()` has given the value itself
        type(holder)._to_bind_ = self._found
        return holder._to_bind_

    def write(self, holder: Any, value: Any) -> None:
        type(holder)._to_bind_ = self._found
        holder._to_bind_ = value
