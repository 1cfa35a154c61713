"""`|=` and `&=` in the page: see tools/pillbox_tools/web/in_place.py."""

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
