"""UTF-8, ASCII and Latin-1, under all their usual names."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

KINDS = (str, bytes, bytearray)
_UTF_8 = 0x110000
_LIMITS = {"utf8": _UTF_8, "ascii": 0x80, "usascii": 0x80, "latin1": 0x100, "iso88591": 0x100}


def of(holder: Any, name: str) -> Any:
    """What to call that method on."""
    return _Convertible(holder) if isinstance(holder, KINDS) else holder


class _Convertible:
    def __init__(self, value: Any) -> None:
        self._value = value

    def encode(self, encoding: str = "utf-8", errors: str = "strict") -> bytes:
        return to_bytes(self._value, encoding, errors)

    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        return to_text(self._value, encoding, errors)


def _limit(encoding: str) -> int:
    """The first character that it lacks."""
    name = encoding.lower().replace("-", "").replace("_", "")
    if name not in _LIMITS:
        raise LookupError("unknown encoding: " + encoding)
    return _LIMITS[name]


def _in_its_place(errors: str, replacement: str) -> str:
    if errors not in ("ignore", "replace"):
        raise UnicodeError("a character is not of this encoding")
    return replacement if errors == "replace" else ""


def to_bytes(source: str, encoding: str, errors: str = "strict") -> bytes:
    limit, data = _limit(encoding), source.encode()
    if limit == _UTF_8 or len(data) == len(source):
        return data
    text = "".join([each if ord(each) < limit else _in_its_place(errors, "?") for each in source])
    return bytes([ord(each) for each in text])


def to_bytearray(source: str, encoding: str, errors: str = "strict") -> bytearray:
    return bytearray(to_bytes(source, encoding, errors))


def to_text(source: Any, encoding: str = "utf-8", errors: str = "strict") -> str:
    limit, data = _limit(encoding), bytes(source)
    if limit != _UTF_8:
        return "".join([chr(n) if n < limit else _in_its_place(errors, "\ufffd") for n in data])
    try:
        return data.decode()
    except UnicodeError:
        return "".join(_characters(data, errors))


def _characters(data: bytes, errors: str) -> Iterator[str]:
    start = 0
    while start < len(data):
        first, end = data[start], start + 1
        size = 1 if not 0xC2 <= first <= 0xF4 else 2 if first < 0xE0 else 3 if first < 0xF0 else 4
        while end < min(start + size, len(data)) and data[end] & 0xC0 == 0x80:
            end += 1
        is_whole = first < 0x80 or 1 < size == end - start
        yield data[start:end].decode() if is_whole else _in_its_place(errors, "\ufffd")
        start = end


def ascii_repr(value: Any) -> str:
    return "".join([_escaped(ord(each)) for each in repr(value)])


def _escaped(code: int) -> str:
    if code < 0x80:
        return chr(code)
    return ("\\x%02x" if code < 0x100 else "\\u%04x" if code < 0x10000 else "\\U%08x") % code
