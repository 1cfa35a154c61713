"""A game's saved data. It survives a power cut at any moment: the old or the new value loads.

Attributes:
    LIMIT: the most bytes that a save may take, as JSON without spaces: 4,000.
"""

from pillbox import _savedata

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol, TypeVar

    T = TypeVar("T")

    class Store(Protocol):
        def read(self) -> bytes | None: ...
        def write(self, data: bytes) -> bool: ...
        def refuse(self, reason: str) -> None:
            """Tell the player that a save has failed."""


LIMIT = _savedata.LIMIT

_store: "Store | None" = None


def load(default: "T") -> "T":
    """Return what was stored, or `default` if nothing was or the card cannot be read.

    If both are dicts, keys missing from the stored one are filled from `default`, so that a
    new version of a game can add fields.

    Example:
        progress = save.load({"best": 0, "level": 1})
    """
    data = _store.read() if _store else None
    if not data:
        return default
    value = _savedata.decode(data)
    if isinstance(value, dict) and isinstance(default, dict):
        for key in default:
            value.setdefault(key, default[key])
    return value  # type: ignore[no-any-return]


def store(value: object) -> bool:
    """Save `value`, and return whether it reached the card. If not, the player is told why.

    It may hold None, bools, numbers, strings, lists, tuples and dicts with string keys, nested
    up to 16 deep, in up to `LIMIT` bytes. Anything else, nan and infinity included, raises
    ValueError and keeps the old save. Storing takes a few frames: do it at the end of a level.

    Example:
        save.store({"best": 120, "level": 3})
    """
    try:
        data = _savedata.encode(value)
        return bool(_store and _store.write(data))
    except MemoryError:
        if _store:
            _store.refuse("Out of memory")
        return False


def _attach(store: "Store") -> None:
    global _store
    _store = store
    store.read()  # so that it knows this card's save, even if the game never loads it
