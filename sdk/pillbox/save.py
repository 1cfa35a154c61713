"""One value that outlasts the power: after a cut at any moment, the old or the new one loads.

`saved` holds named fields beside it, and neither sees or changes the other's.

Attributes:
    LIMIT: the most bytes that the value and the fields may take together, as JSON: 64,000.
"""

from pillbox import _savedata

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    T = TypeVar("T")

LIMIT = _savedata.LIMIT


def load(default: "T") -> "T":
    """Return a copy of what was last stored, or `default` if nothing was.

    If both are dicts, keys missing from the stored one are filled from `default`, so that a
    new version of a game can add some.

    Example:
        progress = save.load({"best": 0, "level": 1})
    """
    value: Any = _savedata.current.value(default)
    if isinstance(value, dict) and isinstance(default, dict):
        for key in default:
            value.setdefault(key, default[key])
    return value  # type: ignore[no-any-return]


def store(value: object) -> bool:
    """Replace the value, and return whether it reached the card. If not, the player is told why.

    It may hold None, bools, numbers, strings, lists, tuples and dicts with string keys, nested
    up to 16 deep, in up to `LIMIT` bytes. Anything else, nan and infinity included, raises
    ValueError and keeps the old save. Storing takes a few frames: do it at the end of a level.

    Example:
        save.store({"best": 120, "level": 3})
    """
    return _savedata.current.store({_savedata.VALUE: value})
