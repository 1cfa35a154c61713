"""MicroPython's `json`. It writes whatever it is given, and reads commas and colons as space."""

import json
import re
from typing import Any

from pillbox_emulator.cores.host.modules.io import as_bytes, read_all

_ESCAPES = {code: f"\\u{code:04x}" for code in range(32)} | str.maketrans(
    {"\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\"}
)
_UNESCAPES = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_TOKEN = re.compile(
    r'[,: \t\n\r]*+(null|true|false|"(?:[^"\\]|\\.)*+"|[-0-9][-+0-9.eE]*|[][{}])', re.DOTALL
)
_NO_KEY = object()


def dumps(value: object, /, *, separators: tuple[str, str] | None = None) -> str:
    comma, colon = separators or (", ", ": ")

    def write(value: object) -> str:
        if value is None or isinstance(value, bool):
            return json.dumps(value)
        if isinstance(value, bytes):
            return write(value.decode())
        if isinstance(value, str):
            return f'"{value.translate(_ESCAPES)}"'
        if isinstance(value, list | tuple):
            return f"[{comma.join(map(write, value))}]"
        if isinstance(value, dict):
            return f"{{{comma.join(write_key(k) + colon + write(v) for k, v in value.items())}}}"
        return repr(value)

    def write_key(key: object) -> str:
        return write(key) if isinstance(key, str | bytes) else f'"{write(key)}"'

    return write(value)


def dump(value: object, stream: Any, /, *, separators: tuple[str, str] | None = None) -> None:
    stream.write(dumps(value, separators=separators))


def loads(data: str | bytes, /) -> Any:
    text = as_bytes(data).partition(b"\0")[0].decode()
    unfinished: list[Any] = []
    key: Any = _NO_KEY
    position = 0
    while match := _TOKEN.match(text, position):
        position, token = match.end(), match[1]
        if token in "]}":
            if not unfinished:
                break
            value = unfinished.pop()
        else:
            value = _value_of(token)
            if unfinished and isinstance(unfinished[-1], list):
                unfinished[-1].append(value)
            elif key is not _NO_KEY:
                unfinished[-1][key], key = value, _NO_KEY
            elif unfinished:
                if token in "[{":
                    break
                key = value
            if token in "[{":
                unfinished.append(value)
        if not unfinished:
            if text[position:].strip():
                break
            return value
    if len(unfinished) == 1 and not text[position:].strip(",: \t\n\r"):
        return unfinished[0]  # the console forgives one missing bracket at the end
    raise ValueError("syntax error in JSON")


def load(stream: Any, /) -> Any:
    return loads(read_all(stream))


def _value_of(token: str) -> Any:
    if token[0] == '"':
        return _ESCAPE.sub(_unescape, token[1:-1])
    if token in "[{":
        return [] if token == "[" else {}
    if token.isalpha():
        return json.loads(token)
    return int(token) if set(".eE").isdisjoint(token) else float(token)


def _unescape(match: re.Match[str]) -> str:
    escape = match[1]
    return chr(int(escape[1:], 16)) if len(escape) == 5 else _UNESCAPES.get(escape, escape)
