"""What a subclass of `dict` is built on. ROMs hold these names, so they stay for good.

MicroPython keeps a subclass's items in a dict of their own, which it would fill in any order, and
which its `str`, `!=` and `|=` would take for the whole.
"""

import _dicts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ABSENT = object()


class Base(_dicts.dict):  # type: ignore[misc]
    pass


if _dicts.new is not _dicts.dict:  # it is the native type

    class Base(_dicts.dict):  # type: ignore[no-redef, misc]
        def __new__(cls, *arguments: "Any", **keywords: "Any") -> "Any":
            made = object.__new__(cls)
            _dicts.mend_operators(cls)
            super(Base, made).__init__()  # type: ignore[misc]
            return made

        def __init__(self, *sources: "Any", **keywords: "Any") -> None:
            super().update(*sources, **keywords)

        def __str__(self) -> str:
            return repr(self)

        def __ne__(self, other: object) -> bool:
            return not self == other

        def __ior__(self, other: "Any") -> "Any":
            super().update(other)
            return self


class WithMissing(Base):
    """For a class that has `__missing__`."""

    def __getitem__(self, key: "Any") -> "Any":
        value = super().get(key, _ABSENT)
        return self.__missing__(key) if value is _ABSENT else value


def unbound(name: str) -> "Any":
    """Such as `dict.get`. MicroPython's own would not find the items of a subclass's instance."""

    def method(table: "Any", *arguments: "Any", **keywords: "Any") -> "Any":
        holder = super(Base, table) if isinstance(table, Base) else table
        return getattr(holder, name)(*arguments, **keywords)

    return method
