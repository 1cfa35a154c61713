"""For a class whose bases share a base, in which MicroPython would look too early."""

from _py_bases import AHEAD, merged, names_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _depth_first(bases: tuple[Any, ...]) -> list[Any]:
    return [kind for base in bases for kind in [base] + _depth_first(base.__bases__)]


def _visible(order: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for kind in reversed(order):
        found.update(names_of(kind))
    return found


def ahead_of(*bases: Any) -> Any:
    """A class to put before these, with all that MicroPython would find in the wrong one."""
    right, wrong = _visible(merged(bases)), _visible(_depth_first(bases))
    return type(AHEAD, (), {name: right[name] for name in right if right[name] is not wrong[name]})
