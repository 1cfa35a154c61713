"""Turns saved values into JSON, exactly, and alike on every interpreter. Only storing needs it."""

import json
from math import frexp, isfinite, ldexp

from pillbox._savedata import LIMIT, VALUE, escaped, key_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pillbox._savedata import Entries

_DEEPEST = 16
_LONGEST_DECIMAL = 8  # interpreters disagree on the last bits of longer ones
_WRITTEN_ALIKE = {int, bool, type(None)}  # by every interpreter's json.dumps
_PIECES = 64  # that are joined at a time. Growing one buffer would take quadratic time
_NUMBERS = 256  # in one piece
_LETTERS = 1024  # likewise
_CHUNK = 4096  # bytes. Many small ones, kept among their garbage, would leave the heap no large gap


class TooLong(Exception):
    pass


def changed(old: "Entries", changes: "dict[Any, object]") -> "Entries":
    """Raises ValueError for what would not come back, or would be too large."""
    entries = old.copy()
    try:
        for name in changes:
            entries[key_of(name)] = encode(changes[name], LIMIT)
        if sum(counted_size(key, sum(map(len, entries[key]))) for key in entries) <= LIMIT:
            return entries
    except TooLong:
        pass
    del entries
    from pillbox._savesize import explain_excess  # which few games ever have to load

    raise ValueError(explain_excess(old, changes))


def counted_size(key: bytes, length: int) -> int:
    """What an entry counts towards the limit, if its JSON has this length."""
    if key.startswith(b'"'):
        return len(key) + length + 2  # as in a JSON object, with its colon and comma
    return length if key == VALUE else 0


def encode(value: object, limit: int) -> "list[bytes]":
    """In chunks. Raises TooLong, or ValueError for what would not come back."""
    chunks: list[bytes] = []
    Writer(chunks.append, limit).write(value)
    return chunks


class Writer:
    """Gives JSON to `take`, a chunk at a time. json.dumps alone accepts what cannot come back."""

    def __init__(self, take: "Callable[[bytes], object]", limit: int) -> None:
        self.length = self._given = 0
        self._take = take
        self._limit = limit
        self._pieces: list[bytes] = []
        self._joined: list[bytes] = []

    def write(self, value: object) -> None:
        self._add(value, 0)
        self._flush(is_last=True)

    def _add(self, value: "Any", depth: int) -> None:
        kind, pieces = type(value), self._pieces
        if kind is int:
            pieces.append(b"%d" % value)
        elif kind is str:
            self._add_string(value)
        elif value is None or kind is bool:
            pieces.append(b"null" if value is None else b"true" if value else b"false")
        elif kind is float and isfinite(value):
            pieces.append(_exact(value))
        elif isinstance(value, (int, str)):  # such as an enumeration's member
            self._add(int(value) if isinstance(value, int) else str(value), depth)
        elif kind is not list and kind is not tuple and not isinstance(value, dict):
            raise ValueError("cannot save %s" % (value if kind is float else kind.__name__))
        elif depth == _DEEPEST:
            raise ValueError("save is nested over %d deep" % _DEEPEST)
        elif kind is list or kind is tuple:
            pieces.append(b"[" if kind is list else b'{"()":[')
            self._add_items(value, depth + 1)
            pieces.append(b"]" if kind is list else b"]}")
        else:
            self._add_dict(value, depth + 1)
        if len(pieces) > _PIECES:
            self._flush()

    def _add_string(self, text: str) -> None:
        self._pieces.append(b'"')
        if len(text) <= _PIECES:
            self._pieces.append(escaped(text))
        else:
            for at in range(0, len(text), _LETTERS):
                self._pieces.append(escaped(text[at : at + _LETTERS]))
                self._flush()
        self._pieces.append(b'"')

    def _add_items(self, items: "Any", depth: int) -> None:
        comma = b""
        if len(items) > 8 and set(map(type, items)) <= _WRITTEN_ALIKE:  # a map's row, at C's speed
            for at in range(0, len(items), _NUMBERS):
                text = json.dumps(items[at : at + _NUMBERS], separators=(",", ":"))
                self._pieces += comma, text.encode()[1:-1]
                self._flush()
                comma = b","
            return
        add = self._pieces.append
        for item in items:
            add(comma)
            if type(item) is int and len(items) < _PIECES:  # such as a point's, without a call
                add(b"%d" % item)
            else:
                self._add(item, depth)
            comma = b","

    def _add_dict(self, value: "dict[Any, Any]", depth: int) -> None:
        pieces, before = self._pieces, b"{"
        for key in value:
            if not isinstance(key, str) or key == "()" or key == "2^":
                raise ValueError("cannot save the key %r" % (key,))
            pieces.append(before)
            self._add_string(key)
            pieces.append(b":")
            self._add(value[key], depth)
            before = b","
        pieces.append(b"}" if value else b"{}")

    def _flush(self, is_last: bool = False) -> None:
        self._joined.append(b"".join(self._pieces))
        self._pieces.clear()
        self.length += len(self._joined[-1])
        if self.length > self._limit:
            raise TooLong
        if is_last or self.length >= self._given + _CHUNK:
            self._take(b"".join(self._joined))
            self._joined.clear()
            self._given = self.length


def _exact(value: float) -> bytes:
    text = repr(value)
    if len(text) <= _LONGEST_DECIMAL and "e" not in text and float(text) == value:
        return text.encode()
    fraction, exponent = frexp(value)
    bits = 53 if ldexp(fraction, 24) % 1 else 24
    return b'{"2^":[%d,%d]}' % (int(ldexp(fraction, bits)), exponent - bits)
