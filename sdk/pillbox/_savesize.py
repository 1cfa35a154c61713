"""Says why a save is too large."""

from micropython import const

from pillbox._savedata import LIMIT, VALUE, key_of
from pillbox._savejson import TooLong, Writer, counted_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_COUNTED = const(256_000)  # a few nested lists can stand for far more


def explain_excess(entries: "dict[bytes, list[bytes]]", changes: "dict[Any, Any]") -> str:
    lengths = {key: sum(map(len, entries[key])) for key in entries}
    for name in changes:
        lengths[key_of(name)] = _length(changes[name])
    sizes = [(counted_size(key, lengths[key]), key) for key in lengths]
    key = max(sizes)[1]
    length, largest = lengths[key], key.decode()
    if key == VALUE:
        largest, value = "the value", changes.get(VALUE)
        if value and isinstance(value, dict):
            length, name = max((_length(value[name]), name) for name in value)
            largest = '"%s"' % name
    total = _amount(sum(size for size, _ in sizes))
    return "save has %s bytes, but %d is the limit. Largest is %s: %s" % (
        total,
        LIMIT,
        largest,
        _amount(length),
    )


def _length(value: object) -> int:
    """Without keeping the JSON, for which the heap may have no room."""
    writer = Writer(len, _MOST_COUNTED)
    try:
        writer.write(value)
    except TooLong:
        return _MOST_COUNTED + 1
    return writer.length


def _amount(size: int) -> str:
    return "over %d" % _MOST_COUNTED if size > _MOST_COUNTED else str(size)
