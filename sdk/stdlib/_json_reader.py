"""Reads JSON strictly, with each object's keys in order. The built-in parser does neither."""

import json

from _dicts import new as _Object
from micropython import const

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_END = const(-1)
_SPACE = const(32)
_QUOTE = const(34)
_PLUS = const(43)
_COMMA = const(44)
_MINUS = const(45)
_POINT = const(46)
_ZERO = const(48)
_COLON = const(58)
_OPEN_ARRAY = const(91)
_BACKSLASH = const(92)
_CLOSE_ARRAY = const(93)
_E = const(101)
_U = const(117)
_OPEN_OBJECT = const(123)
_CLOSE_OBJECT = const(125)
_LOWER_CASE = const(32)
_SHORT_NUMBER = const(9)  # digits that fit in a word

_INFINITY = float("inf")
_WORDS = (
    (b"true", True),
    (b"false", False),
    (b"null", None),
    (b"NaN", float("nan")),
    (b"Infinity", _INFINITY),
    (b"-Infinity", -_INFINITY),
)


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        before = doc[:pos]
        line, column = before.count("\n") + 1, pos - before.rfind("\n")
        super().__init__("%s: line %d column %d (char %d)" % (msg, line, column, pos))
        self.msg, self.doc, self.pos, self.lineno, self.colno = msg, doc, pos, line, column


def loads(s: str | bytes, *, object_hook: Any = None, object_pairs_hook: Any = None) -> Any:
    if isinstance(s, str):
        data = s.encode()
    elif isinstance(s, (bytes, bytearray)):
        data = bytes(s[3:] if s[:3] == b"\xef\xbb\xbf" else s)
    else:
        raise TypeError("JSON must be a str or bytes, not " + type(s).__name__)
    if object_hook and not object_pairs_hook:
        return _Reader(data).read(lambda pairs: object_hook(_Object(pairs)))
    return _Reader(data).read(object_pairs_hook or _Object)


def _broken(reason: str, data: bytes, at: int) -> JSONDecodeError:
    return JSONDecodeError(reason, data.decode(), len(data[:at].decode()))


@compiled
def _byte(data: bytes, at: int) -> int:
    return data[at] if at < len(data) else _END


@compiled
def _after_digits(data: bytes, at: int) -> int:
    while _ZERO <= _byte(data, at) <= _ZERO + 9:
        at += 1
    return at


@compiled
class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at: int = 0

    def read(self, make_object: Any) -> Any:
        """A loop, since the stack is too small to recurse for each level."""
        outer: list[Any] = []
        items: list[Any] = []  # of the innermost open array, or the pairs of an object
        closer: int = _END
        key = value = None
        while True:
            if closer == _CLOSE_OBJECT:
                key = self._key()
            byte = self._next()
            if byte == _OPEN_ARRAY or byte == _OPEN_OBJECT:
                outer.append((items, closer, key))
                items, closer = [], _CLOSE_ARRAY if byte == _OPEN_ARRAY else _CLOSE_OBJECT
                self.at += 1
                if self._next() != closer:
                    continue
            else:
                value = self._string() if byte == _QUOTE else self._number_or_word()
                items.append((key, value) if closer == _CLOSE_OBJECT else value)
            while self._next() == closer:
                if closer == _END:
                    return items[0]
                self.at += 1
                value = make_object(items) if closer == _CLOSE_OBJECT else items
                items, closer, key = outer.pop()
                items.append((key, value) if closer == _CLOSE_OBJECT else value)
            if closer == _END:
                raise _broken("There is more text after the value", self.data, self.at)
            self._pass(_COMMA, "A comma or a closing bracket is missing")

    def _next(self) -> int:
        """Moves to the next byte that is not white space, and gives it."""
        data: bytes = self.data
        at: int = self.at
        byte = _byte(data, at)
        while byte == _SPACE or byte == 10 or byte == 13 or byte == 9:
            at += 1
            byte = _byte(data, at)
        self.at = at
        return byte

    def _pass(self, byte: int, otherwise: str) -> None:
        if self._next() != byte:
            raise _broken(otherwise, self.data, self.at)
        self.at += 1

    def _key(self) -> Any:
        if self._next() != _QUOTE:
            raise _broken("A key in double quotes is missing", self.data, self.at)
        key = self._string()
        self._pass(_COLON, "A colon is missing")
        return key

    def _string(self) -> Any:
        data: bytes = self.data
        start: int = self.at
        at: int = start + 1
        has_escapes = False
        while (byte := _byte(data, at)) != _QUOTE:
            if byte == _END:
                raise _broken("This string has no end", data, start)
            if byte < _SPACE:
                raise _broken("A string holds a control character", data, at)
            if byte == _BACKSLASH and at + 1 < len(data):
                _check_escape(data, at)
                has_escapes = True
                at += 1
            at += 1
        self.at = at + 1
        return _unescaped(data[start + 1 : at]) if has_escapes else data[start + 1 : at].decode()

    def _number_or_word(self) -> Any:
        data: bytes = self.data
        start: int = self.at
        first: int = start + 1 if _byte(data, start) == _MINUS else start
        end: int = first + 1 if _byte(data, first) == _ZERO else _after_digits(data, first)
        if end == first:
            value, self.at = _word(data, start)
            return value
        whole_end = end
        if _byte(data, end) == _POINT and _after_digits(data, end + 1) > end + 1:
            end = _after_digits(data, end + 1)
        if _byte(data, end) | _LOWER_CASE == _E:
            sign = _byte(data, end + 1)
            digits: int = end + 2 if sign == _PLUS or sign == _MINUS else end + 1
            if _after_digits(data, digits) > digits:
                end = _after_digits(data, digits)
        self.at = end
        if end > whole_end or end - first > _SHORT_NUMBER:
            return json.loads(data[start:end])
        number: int = 0
        for at in range(first, end):
            number = 10 * number + data[at] - _ZERO
        return -number if first > start else number


def _word(data: bytes, at: int) -> tuple[Any, int]:
    for word, value in _WORDS:
        if data.startswith(word, at):
            return value, at + len(word)
    raise _broken("A value is missing", data, at)


def _check_escape(data: bytes, at: int) -> None:
    if data[at + 1] == _U:
        digits = data[at + 2 : at + 6]
        if len(digits) < 4 or digits.strip(b"0123456789abcdefABCDEF"):
            raise _broken("\\u needs four hex digits", data, at + 1)
    elif data[at + 1 : at + 2] not in b'"\\/bfnrt':
        raise _broken("This escape is unknown", data, at)


def _unescaped(data: bytes) -> str:
    """The built-in parser knows the escapes, but does not join the halves of a surrogate pair."""
    text: str = json.loads(b'"' + data + b'"')
    if b"\\ud" not in data.lower():
        return text
    codes: list[int] = []
    for code in map(ord, text):
        if 0xDC00 <= code < 0xE000 and codes and 0xD800 <= codes[-1] < 0xDC00:
            codes[-1] = 0x10000 + ((codes[-1] - 0xD800) << 10) + code - 0xDC00
        else:
            codes.append(code)
    return "".join(map(chr, codes))
