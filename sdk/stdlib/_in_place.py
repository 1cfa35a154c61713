"""`|=`, `&=` and `update` in the page: see tools/pillbox_tools/web/in_place.py."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def or_in_place(left: "Any", right: "Any") -> "Any":
    if isinstance(left, dict) and hasattr(left, "__ior__"):
        return left.__ior__(right)
    left |= right.items() if isinstance(left, dict) and isinstance(right, dict) else right
    return left


def and_in_place(left: "Any", right: "Any") -> "Any":
    if isinstance(left, dict) and hasattr(left, "__iand__"):
        return left.__iand__(right)
    left &= right
    return left


class _Updatable:
    def __init__(self, holder: "dict[Any, Any]") -> None:
        self._holder = holder

    def update(self, source: "Any", **more: "Any") -> None:
        self._holder.update(source.items() if isinstance(source, dict) else source, **more)


def updatable(holder: "Any") -> "Any":
    """MicroPython's `update` sees no mapping in an instance of a class."""
    return _Updatable(holder) if type(holder) is dict else holder
