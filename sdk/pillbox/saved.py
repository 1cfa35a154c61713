"""The best score and other named fields that outlast the power.

Changing one field keeps the others, and the value that `save` holds. Reading takes a moment and
storing a few frames, so do both as a scene starts or a game ends, not in every frame.
"""

from pillbox import _savedata
from pillbox._arguments import NUMBER, TEXT, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    _T = TypeVar("_T")


def get(key: str, default: "_T") -> "_T":
    """A copy of one field, or `default` if it was never stored.

    Example:
        saved.put(level=3, name="ADA")
        print(saved.get("level", 1), saved.get("lives", 5))
    """
    check(TEXT, "key", key)
    return _savedata.current.field(key, default)  # type: ignore[no-any-return]


def put(**changes: object) -> bool:
    """Store these fields in one write, and return whether they reached the card.

    They may hold whatever `save.store` takes.
    """
    return _savedata.current.store(changes)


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
