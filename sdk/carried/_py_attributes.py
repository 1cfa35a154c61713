"""Changes to `__dict__` and `vars(...)`, of which MicroPython gives only a copy."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Attributes:
    def __init__(self, holder: Any) -> None:
        self._holder = holder

    def __getitem__(self, name: str) -> Any:
        return self._holder.__dict__[name]

    def __setitem__(self, name: str, value: Any) -> None:
        holder = self._holder
        if type(holder) is type(sys):
            setattr(holder, name, value)
        else:  # which goes round any `__setattr__` or property, as `__dict__` does
            object.__setattr__(holder, name, value)

    def __delitem__(self, name: str) -> None:
        self.pop(name)

    def update(self, given: Any = (), **more: Any) -> None:
        for pairs in (given.items() if hasattr(given, "items") else given, more.items()):
            for name, value in pairs:
                self[name] = value

    def setdefault(self, name: str, value: Any = None) -> Any:
        if name not in self._holder.__dict__:
            self[name] = value
        return self[name]

    def pop(self, name: str, *default: Any) -> Any:
        if default and name not in self._holder.__dict__:
            return default[0]
        value = self[name]
        object.__delattr__(self._holder, name)
        return value

    def clear(self) -> None:
        for name in list(self._holder.__dict__):
            self.pop(name)
