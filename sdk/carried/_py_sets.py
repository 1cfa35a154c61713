"""MicroPython's `union` and `intersection` take just one other set."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KINDS = (set, frozenset)


def of(holder: Any, name: str) -> Any:
    """What to call that method on."""
    return _Set(holder) if isinstance(holder, KINDS) else holder


class _Set:
    def __init__(self, items: Any) -> None:
        self._items = items

    def union(self, *others: Any) -> Any:
        return self._items.union([item for other in others for item in other])

    def intersection(self, *others: Any) -> Any:
        items = self._items.copy()
        for other in others:
            items = items.intersection(other)
        return items
