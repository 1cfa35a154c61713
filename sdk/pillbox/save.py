"""A game's saved data. It survives a power cut at any moment: the old or the new value loads."""

import json
from math import frexp, isfinite, ldexp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    T = TypeVar("T")

LIMIT = 4000
"""The most bytes that a save may take, as JSON without spaces."""

_store: "Any" = None


def load(default: "T") -> "T":
    """Return what was stored, or `default` if nothing was or the card cannot be read.

    If both are dicts, keys missing from the stored one are filled from `default`, so that a
    new version of a game can add fields.

    Example:
        progress = save.load({"best": 0, "level": 1})
    """
    data = _store and _store.read()
    if not data:
        return default
    value = _decode(data)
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
    data = _encode(value)
    return bool(_store and _store.write(data))


def _attach(store: "Any") -> None:
    global _store
    _store = store
    if store:
        store.read()  # so that it knows this card's save, even if the game never loads it


def _encode(value: object) -> bytes:
    out = bytearray()
    _write(value, out, 0)
    return bytes(out)


def _write(value: "Any", out: bytearray, depth: int) -> None:
    # Not json.dumps: that takes what cannot come back, and its text differs between interpreters.
    kind = type(value)
    if kind is float and isfinite(value) and json.loads(repr(value)) != value:
        fraction, exponent = frexp(value)  # the console prints and parses floats inexactly
        out.extend(('{"2^":[%d,%d]}' % (int(ldexp(fraction, 53)), exponent - 53)).encode())
    elif value is None or kind is bool or kind is int or (kind is float and isfinite(value)):
        out.extend(json.dumps(value).encode())
    elif kind is str:
        out.append(34)
        for byte in value[:LIMIT].encode():
            if byte < 32 or byte == 34 or byte == 92:
                out.extend(("\\u%04x" % byte).encode())
            else:
                out.append(byte)
        out.append(34)
    elif depth == 16:
        raise ValueError("save is nested over 16 deep")
    elif kind is dict or kind is list or kind is tuple:
        out.extend(b"{" if kind is dict else b"[" if kind is list else b'{"()":[')
        comma = b""
        for item in value:
            out.extend(comma)
            comma = b","
            if kind is dict:
                if type(item) is not str or item == "()" or item == "2^":
                    raise ValueError("cannot save the key %r" % (item,))
                _write(item, out, depth)
                out.append(58)
                item = value[item]
            _write(item, out, depth + 1)
        out.extend(b"}" if kind is dict else b"]" if kind is list else b"]}")
    else:
        raise ValueError("cannot save %s" % (value if kind is float else kind.__name__))
    if len(out) > LIMIT:
        raise ValueError("save is over %d bytes" % LIMIT)


def _decode(data: bytes) -> "Any":
    return _revive(json.loads(data))


def _revive(value: "Any") -> "Any":
    """Bring back the tuples and exact floats, which JSON has no way to write."""
    if type(value) is dict:
        if "2^" in value:
            return ldexp(*value["2^"])
        if "()" in value:
            return tuple(_revive(value["()"]))
        for key in value:
            value[key] = _revive(value[key])
    elif type(value) is list:
        for index in range(len(value)):
            value[index] = _revive(value[index])
    return value
