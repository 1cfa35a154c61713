"""A game's saved data. It survives a power cut at any moment: the old or the new value loads.

Attributes:
    LIMIT: the most bytes that a save may take, as JSON without spaces and with floats at six
        digits: 4,000.
"""

from micropython import const

from pillbox import _savedata

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol, TypeVar

    T = TypeVar("T")
    Fields = dict[str, Any]

    class Store(Protocol):
        def read(self) -> bytes | None: ...
        def write(self, data: bytes) -> bool: ...
        def refuse(self, reason: str) -> None:
            """Tell the player that a save has failed."""


LIMIT = _savedata.LIMIT

_MOST_ALIKE = const(4)

_store: "Store | None" = None
_latest = _offered = b""  # what the card last held, and what it was last given
_loans: "list[_Loan]" = []
_is_shared = False  # whether the game also uses `saved`
_own: "set[str]" = set()  # fields that the game has named in a default, or in a dict of its own
_put: "set[str]" = set()  # and those that it has given to `saved`


class _Loan:
    """A dict that `load` gave, and what it held, so that `store` can tell what the game changed."""

    def __init__(self, value: "Fields", data: bytes, default: "Fields") -> None:
        self.value = value
        self.data = data
        self.asked = set(default)  # which tells one call of `load` from another
        lacking = {key: default[key] for key in default if not (data and key in value)}
        value.update(lacking)
        self.defaults: Fields = _copy(lacking)
        self.was_stored = False
        self.is_outdated = False  # by another card or window

    def before(self) -> "Fields":
        fields = _fields(self.data)
        fields.update(self.defaults)
        return fields


def load(default: "T") -> "T":
    """Return what was stored, or `default` if nothing was or the card cannot be read.

    If both are dicts, keys missing from the stored one are filled from `default`, so that a
    new version of a game can add fields.

    Example:
        progress = save.load({"best": 0, "level": 1})
    """
    data = _read()
    value: Any = _savedata.decode(data) if data else default
    if isinstance(value, dict):
        _lend(_Loan(value, data, default if isinstance(default, dict) else {}))
    return value  # type: ignore[no-any-return]


def store(value: object) -> bool:
    """Save `value`, and return whether it reached the card. If not, the player is told why.

    It may hold None, bools, numbers, strings, lists, tuples and dicts with string keys, nested
    up to 16 deep, in up to `LIMIT` bytes. Anything else, nan and infinity included, raises
    ValueError and keeps the old save. Storing takes a few frames: do it at the end of a level.

    Of a dict that `load` gave, only the fields that the game has changed or removed are stored,
    so what `saved` or a `Leaderboard` wrote meanwhile stays. `store({})` erases every field.

    Example:
        save.store({"best": 120, "level": 3})
    """
    if not isinstance(value, dict):
        return _write(value)
    try:
        for loan in _loans:
            if loan.value is value:
                return _store_changes(loan)
        return _write(_with_shared_fields(value) if _is_shared and value else value)
    except MemoryError:
        return _refuse("Out of memory")


def _lend(new: _Loan) -> None:
    """Of loans that are alike, the first and the latest few are remembered."""
    _own.update(new.asked)
    _loans[:] = [loan for loan in _loans if loan.value is not new.value]
    alike = [loan for loan in _loans if loan.asked == new.asked]
    if len(alike) == _MOST_ALIKE:
        _loans.remove(([loan for loan in alike[1:-1] if not loan.was_stored] or alike[1:])[0])
    _loans.append(new)


def _store_changes(loan: _Loan) -> bool:
    value = merged = loan.value
    if _is_shared or loan.data != _latest:
        before, merged = loan.before(), _fields(_latest)
        for key in list(before) + [key for key in value if key not in before]:
            old, new = before.get(key, _Loan), value.get(key, _Loan)  # `_Loan` stands for none
            if new == old:
                if key in loan.defaults:
                    merged.setdefault(key, new)
            elif loan.is_outdated and merged.get(key, old) not in (old, new):
                return _refuse("Card has a save that was not loaded. Restart")
            elif key in value:
                merged[key] = new
            else:
                merged.pop(key, None)
    if not _write(merged):
        return False
    loan.data = _latest if merged == value else _savedata.encode(value)
    loan.defaults = {}
    loan.was_stored = True
    return True


def _with_shared_fields(value: "Fields") -> "Fields":
    """A dict that the game built, with the fields of `saved` that it lacks or has old copies of."""
    stored, merged = _fields(_latest), value.copy()
    seen = [loan.before() for loan in _loans]
    for key in stored:
        if key not in value:
            stays = key in _put or key not in _own
        else:
            stays = key in _put and any(key in old and old[key] == value[key] for old in seen)
        if stays:
            merged[key] = stored[key]
    _own.update(key for key in merged if key not in stored or merged[key] != stored[key])
    return merged


def _fields(data: bytes) -> "Fields":
    value = _savedata.decode(data) if data else None
    return value if isinstance(value, dict) else {}


def _copy(value: "Any") -> "Any":
    if isinstance(value, dict):
        return {key: _copy(value[key]) for key in value}
    return type(value)(map(_copy, value)) if type(value) in (list, tuple) else value


def _read() -> bytes:
    global _latest
    data = (_store and _store.read()) or b""
    if data and data != _latest:
        for loan in _loans:
            if data != _offered:  # a write that fails may still have landed
                loan.is_outdated = True
        _latest = data
    return data and _latest


def _write(value: object) -> bool:
    global _latest, _offered
    try:
        _offered = _savedata.encode(value)
        if not (_store and _store.write(_offered)):
            return False
    except MemoryError:
        return _refuse("Out of memory")
    _latest = _offered
    return True


def _refuse(reason: str) -> bool:
    if _store:
        _store.refuse(reason)
    return False


def _attach(store: "Store") -> None:
    global _store, _latest
    _store = store
    _latest = store.read() or b""  # so that it knows this card's save, if the game never loads it
