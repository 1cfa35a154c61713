"""Writes JSON. Its pieces are bytes, as MicroPython looks for each new string among its names."""

import json
from math import isfinite

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ESCAPES = {8: b"\\b", 9: b"\\t", 10: b"\\n", 12: b"\\f", 13: b"\\r", 34: b'\\"', 92: b"\\\\"}
_JUST_INTS = {int}


def text_of(value: Any, options: dict[str, Any]) -> str:
    return _Writer(**options).text(value)


@compiled
def _is_plain(data: bytes) -> bool:
    for byte in data:  # noqa: SIM110
        if not 32 <= byte < 127 or byte == 34 or byte == 92:
            return False
    return True


class _Writer:
    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        allow_nan: bool = True,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Any = None,
        sort_keys: bool = False,
    ) -> None:
        self._skips_keys, self._sorts_keys = skipkeys, sort_keys
        self._is_ascii, self._allows_nan = ensure_ascii, allow_nan
        self._default = default
        self._indent = None
        if indent is not None:
            self._indent = (indent if isinstance(indent, str) else " " * indent).encode()
        self._separators = separators or (", " if indent is None else ",", ": ")
        self._comma, self._colon = self._separators[0].encode(), self._separators[1].encode()
        self._pieces: list[bytes] = []
        self._open: list[int] = []  # the ids of what is being written

    def text(self, value: Any) -> str:
        self._write(value, b"" if self._indent is None else b"\n")
        return b"".join(self._pieces).decode()

    @compiled
    def _write(self, value: Any, margin: bytes) -> None:
        simple = self._simple(value)
        if simple:
            self._pieces.append(simple)
            return
        if id(value) in self._open:
            raise ValueError("JSON cannot hold a value that contains itself")
        self._open.append(id(value))
        if isinstance(value, dict):
            self._write_object(value, margin)
        elif isinstance(value, (list, tuple)):
            self._write_array(value, margin)
        elif self._default:
            self._write(self._default(value), margin)
        else:
            raise TypeError("JSON cannot hold a value of type " + type(value).__name__)
        self._open.pop()

    @compiled
    def _write_array(self, items: Any, margin: bytes) -> None:
        if not items or (len(items) > 8 and not margin and set(map(type, items)) == _JUST_INTS):
            self._pieces.append(self._row(items))
            return
        inner = margin + (self._indent or b"")
        before, between = b"[" + inner, self._comma + inner
        for item in items:
            self._pieces.append(before)
            self._write(item, inner)
            before = between
        self._pieces.append(margin + b"]")

    @compiled
    def _write_object(self, table: Any, margin: bytes) -> None:
        inner = margin + (self._indent or b"")
        before, between = b"{" + inner, self._comma + inner
        for key in sorted(table) if self._sorts_keys else table:
            name = self._simple(key)
            if name:
                self._pieces += before, name if name[0] == 34 else b'"' + name + b'"', self._colon
                self._write(table[key], inner)
                before = between
            elif not self._skips_keys:
                raise TypeError("JSON cannot hold a key of type " + type(key).__name__)
        self._pieces.append(margin + b"}" if before is between else b"{}")

    @compiled
    def _simple(self, value: Any) -> bytes:
        """Empty for all but a string, a number, a bool and None."""
        if isinstance(value, str):
            data = value.encode()
            return b'"' + (data if _is_plain(data) else self._escaped(data)) + b'"'
        if value is None or value is True or value is False:
            return b"null" if value is None else b"true" if value else b"false"
        if isinstance(value, int):
            return b"%d" % int(value)
        if not isinstance(value, float):
            return b""
        if isfinite(value):
            return repr(value).encode()
        if not self._allows_nan:
            raise ValueError("JSON cannot hold %r" % value)
        return b"Infinity" if value > 0 else b"-Infinity" if value < 0 else b"NaN"

    def _row(self, numbers: Any) -> bytes:
        """Such as a map's, at C's speed."""
        return json.dumps(list(numbers), separators=self._separators).encode()

    def _escaped(self, data: bytes) -> bytes:
        if min(data) >= 32 and (not self._is_ascii or max(data) < 127):
            return data.replace(b"\\", b"\\\\").replace(b'"', b'\\"')
        return b"".join([self._escaped_letter(letter) for letter in data.decode()])

    def _escaped_letter(self, letter: str) -> bytes:
        code = ord(letter)
        if code in _ESCAPES:
            return _ESCAPES[code]
        if code >= 32 and (code < 127 or not self._is_ascii):
            return letter.encode()
        if code < 0x10000:
            return b"\\u%04x" % code
        code -= 0x10000
        return b"\\u%04x\\u%04x" % (0xD800 + (code >> 10), 0xDC00 + (code & 0x3FF))
