"""`re`, with CPython's results. The builder redirects a game's imports here.

The built-in module gives no positions, knows few forms, and takes the rest for plain letters.
"""

import _re_syntax
from _re_machine import ANYWHERE as _ANYWHERE
from _re_machine import AT_START as _AT_START
from _re_machine import WHOLE as _WHOLE
from _re_parser import Parser as _Parser
from _re_syntax import ASCII, DOTALL, IGNORECASE, MULTILINE, NOFLAG, UNICODE, VERBOSE, error

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

A = ASCII
I = IGNORECASE  # noqa: E741
M = MULTILINE
S = DOTALL
U = UNICODE
X = VERBOSE
PatternError = error

_MOST_CACHED = 32
_SPECIAL = b"\\.^$*+?{}[]|()#&~- \t\n\r\v\f"
_cache: dict[Any, Any] = {}


class Match:
    @compiled
    def __init__(self, found: tuple[Any, Any, bytes, list[int]]) -> None:
        """The pattern, the text, its bytes and the registers. Each attribute would take long."""
        self._found = found

    def __getattr__(self, name: str) -> Any:
        pattern, string, _, registers = self._found
        if name == "re" or name == "string":
            return pattern if name == "re" else string
        last = registers[pattern._last_group_register]
        if name == "lastindex":
            return last if last > 0 else None
        if name == "lastgroup":
            return {number: key for key, number in pattern._names.items()}.get(last)
        raise AttributeError("'Match' object has no attribute '%s'" % name)

    def __repr__(self) -> str:
        return "<re.Match object; span=%r, match=%r>" % (self.span(), self[0])

    def __getitem__(self, group: Any) -> Any:
        return _group(self._found, group, None)

    def group(self, group: Any = 0, *more: Any) -> Any:
        if more:
            return tuple([self[each] for each in (group,) + more])
        return _group(self._found, group, None)

    def groups(self, default: Any = None) -> Any:
        return _groups(self._found, default)

    def groupdict(self, default: Any = None) -> Any:
        names = self._found[0]._names
        return _dict_of([(name, _group(self._found, name, default)) for name in names])

    def start(self, group: Any = 0) -> int:
        return _position(self._found, group, 0)

    def end(self, group: Any = 0) -> int:
        return _position(self._found, group, 1)

    def span(self, group: Any = 0) -> tuple[int, int]:
        return _position(self._found, group, 0), _position(self._found, group, 1)

    def expand(self, template: Any) -> Any:
        pattern, _, data, registers = self._found
        return _as_given(pattern, _filled(_parts(pattern, template), data, registers))


class Pattern:
    def __init__(self, pattern: Any, flags: int) -> None:
        parser = _Parser(pattern, flags)
        self.pattern, self.flags, self._given_flags = pattern, parser.flags, flags
        self.groups, self._names = parser.groups, parser.names
        self._last_group_register = parser.last_group_register
        self._find = parser.machine.find
        self._is_text = isinstance(pattern, str)

    def __getattr__(self, name: str) -> Any:
        if name != "groupindex":
            raise AttributeError("'Pattern' object has no attribute '%s'" % name)
        return _dict_of(list(self._names.items()))

    def __repr__(self) -> str:
        return "re.compile(%r)" % self.pattern

    def search(self, string: Any, pos: int = 0, endpos: int | None = None) -> Any:
        return _first(self, string, pos, endpos, _ANYWHERE)

    def match(self, string: Any, pos: int = 0, endpos: int | None = None) -> Any:
        return _first(self, string, pos, endpos, _AT_START)

    def fullmatch(self, string: Any, pos: int = 0, endpos: int | None = None) -> Any:
        return _first(self, string, pos, endpos, _WHOLE)

    def finditer(self, string: Any, pos: int = 0, endpos: int | None = None) -> Iterator[Match]:
        data = _bytes_of(self, string)
        end = len(data) if endpos is None else _offset(string, data, endpos)
        registers = self._find(data, _offset(string, data, pos), end, _ANYWHERE, -1)
        while registers:
            yield Match((self, string, data, registers))
            registers = _following(self, data, end, registers)

    def findall(self, string: Any, pos: int = 0, endpos: int | None = None) -> list[Any]:
        empty, matches = self.pattern[:0], self.finditer(string, pos, endpos)
        if self.groups > 1:
            return [_groups(each._found, empty) for each in matches]
        return [_group(each._found, self.groups, empty) for each in matches]

    @compiled
    def split(self, string: Any, maxsplit: int = 0) -> list[Any]:
        data: bytes = _bytes_of(self, string)
        pieces: list[Any] = []
        done = splits = 0
        registers = self._find(data, 0, len(data), _ANYWHERE, -1)
        while registers and (splits < maxsplit or not maxsplit):
            pieces.append(_as_given(self, data[done : registers[0]]))
            if self.groups:
                pieces.extend(_groups((self, string, data, registers), None))
            done, splits = registers[1], splits + 1
            registers = _following(self, data, len(data), registers)
        pieces.append(_as_given(self, data[done:]))
        return pieces

    def sub(self, repl: Any, string: Any, count: int = 0) -> Any:
        return self.subn(repl, string, count)[0]

    @compiled
    def subn(self, repl: Any, string: Any, count: int = 0) -> tuple[Any, int]:
        data: bytes = _bytes_of(self, string)
        parts = None if callable(repl) else _parts(self, repl)
        pieces: list[bytes] = []
        done = 0
        registers = self._find(data, 0, len(data), _ANYWHERE, -1)
        while registers and (len(pieces) < 2 * count or not count):
            pieces.append(data[done : registers[0]])
            if parts:
                pieces.append(_filled(parts, data, registers) if len(parts) > 1 else parts[0])
            else:
                text = repl(Match((self, string, data, registers)))
                pieces.append(b"" if text is None else _bytes_of(self, text))
            done = registers[1]
            registers = _following(self, data, len(data), registers)
        pieces.append(data[done:])
        return _as_given(self, b"".join(pieces)), len(pieces) // 2


@compiled
def _first(pattern: Any, string: Any, pos: Any, endpos: Any, where: int) -> Any:
    data: bytes = _bytes_of(pattern, string)
    start = _offset(string, data, pos) if pos else 0
    end = len(data) if endpos is None else _offset(string, data, endpos)
    registers = pattern._find(data, start, end, where, -1)
    return Match((pattern, string, data, registers)) if registers else None


@compiled
def _following(pattern: Any, data: bytes, end: int, registers: list[int]) -> Any:
    """The next match, which may be empty where this one ends only if this one is not."""
    at = registers[1]
    return pattern._find(data, at, end, _ANYWHERE, at if registers[0] == at else -1)


@compiled
def _bytes_of(pattern: Any, string: Any) -> Any:
    if pattern._is_text:
        if isinstance(string, str):
            return string.encode()
    elif isinstance(string, (bytes, bytearray)):
        return bytes(string)
    raise TypeError("this pattern cannot be used on " + type(string).__name__)


@compiled
def _as_given(pattern: Any, data: bytes) -> Any:
    return data.decode() if pattern._is_text else data


@compiled
def _start_register(pattern: Any, group: Any) -> int:
    number: int = pattern._names.get(group, -1) if isinstance(group, str) else group
    if not 0 <= number <= pattern.groups:
        raise IndexError("there is no group " + repr(group))
    return 2 * number


@compiled
def _group(found: Any, group: Any, default: Any) -> Any:
    pattern, _, data, registers = found
    index = _start_register(pattern, group)
    end = registers[index + 1]
    return default if end < 0 else _as_given(pattern, data[registers[index] : end])


def _groups(found: Any, default: Any) -> tuple[Any, ...]:
    return tuple([_group(found, number, default) for number in range(1, found[0].groups + 1)])


def _dict_of(pairs: list[tuple[str, Any]]) -> Any:
    from _dicts import new  # which a game with no dicts does not load

    return new(pairs)


def _position(found: Any, group: Any, side: int) -> int:
    pattern, string, data, registers = found
    offset: int = registers[_start_register(pattern, group) + side]
    return offset if offset <= 0 or len(data) == len(string) else len(data[:offset].decode())


def _offset(string: Any, data: bytes, index: int) -> int:
    if index <= 0:
        return 0
    return min(index, len(data)) if len(string) == len(data) else len(string[:index].encode())


def _parts(pattern: Any, template: Any) -> list[Any]:
    data = _bytes_of(pattern, template)
    if b"\\" not in data:
        return [data]
    return _re_syntax.replacement_parts(template, pattern._names, pattern.groups)


def _filled(parts: list[Any], data: bytes, registers: list[int]) -> bytes:
    pieces = []
    for part in parts:
        is_group = isinstance(part, int)
        pieces.append(data[registers[2 * part] : registers[2 * part + 1]] if is_group else part)
    return b"".join(pieces)


def compile(pattern: Any, flags: int = NOFLAG) -> Any:
    cached = _cache.get(pattern)
    if cached is not None and cached._given_flags == flags:
        return cached
    return _compile_anew(pattern, flags)


def _compile_anew(pattern: Any, flags: int) -> Pattern:
    if isinstance(pattern, Pattern):
        if flags:
            raise ValueError("a compiled pattern has its flags already")
        return pattern
    if not isinstance(pattern, (str, bytes)):
        raise TypeError("a pattern cannot be " + type(pattern).__name__)
    if len(_cache) >= _MOST_CACHED:
        purge()
    made = _cache[pattern] = Pattern(pattern, flags)
    return made


def purge() -> None:
    _cache.clear()


def search(pattern: Any, string: Any, flags: int = NOFLAG) -> Any:
    return _first(compile(pattern, flags), string, 0, None, _ANYWHERE)


def match(pattern: Any, string: Any, flags: int = NOFLAG) -> Any:
    return _first(compile(pattern, flags), string, 0, None, _AT_START)


def fullmatch(pattern: Any, string: Any, flags: int = NOFLAG) -> Any:
    return _first(compile(pattern, flags), string, 0, None, _WHOLE)


def finditer(pattern: Any, string: Any, flags: int = NOFLAG) -> Any:
    return compile(pattern, flags).finditer(string)


def findall(pattern: Any, string: Any, flags: int = NOFLAG) -> Any:
    return compile(pattern, flags).findall(string)


def split(pattern: Any, string: Any, maxsplit: int = 0, flags: int = NOFLAG) -> Any:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = NOFLAG) -> Any:
    return compile(pattern, flags).subn(repl, string, count)[0]


def subn(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = NOFLAG) -> Any:
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: Any) -> Any:
    data = pattern.encode() if isinstance(pattern, str) else pattern
    for byte in _SPECIAL:
        if bytes((byte,)) in data:
            data = data.replace(bytes((byte,)), bytes((92, byte)))
    return data.decode() if isinstance(pattern, str) else data
