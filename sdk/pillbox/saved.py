"""The best score and other named fields, which share the game's one save.

The save is a dict, and changing one field keeps the others. These calls use the card, so make
them as a scene starts or a game ends, not in every frame. What cannot reach the card is
remembered until the game is left, and goes with the next `put`.
"""

from pillbox import _savedata, save
from pillbox._arguments import NUMBER, TEXT, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    _T = TypeVar("_T")

_unsaved: "dict[str, Any]" = {}
_unread = False  # whether those fields were made with no save to go by
save._is_shared = True


def get(key: str, default: "_T") -> "_T":
    """One field, or `default` if it was never stored.

    Example:
        saved.put(level=3, name="ADA")
        print(saved.get("level", 1), saved.get("lives", 5))
    """
    check(TEXT, "key", key)
    return _fields().get(key, default)  # type: ignore[no-any-return]


def put(**changes: object) -> bool:
    """Store these fields in one write, and return whether they reached the card.

    They may hold whatever `save.store` takes.
    """
    fields = _fields()
    fields.update(changes)
    save._put.update(changes)
    stored = save._write(fields)
    if stored:
        _unsaved.clear()
    else:
        _unsaved.update(changes)
    return stored


def best() -> int:
    """The best score so far, or 0. It is the field `best`, which the launcher shows."""
    return get("best", 0)


def record(score: int) -> int:
    """Keep `score` if it beats the best, and return the best from before it.

    Example:
        earlier = saved.record(120)
        print("New record!" if 120 > earlier else "Try again")
    """
    check(NUMBER, "score", score)
    earlier = best()
    if score > earlier:
        put(best=score)
    return earlier


def _fields() -> "dict[str, Any]":
    global _unread
    data = save._read()
    fields = _savedata.decode(data) if data else {}
    if not isinstance(fields, dict):
        raise TypeError("the save must be a dict to hold fields")
    if fields and _unread:
        _unsaved.clear()  # a card has come, whose records they must not replace
    _unread = not fields
    fields.update(_unsaved)
    return fields
