"""MicroPython's `struct` and `array`: 32-bit longs, no range checks, and ValueError."""

import array as pc_array
import re
import struct
from functools import lru_cache
from operator import index
from typing import Any, Self

from pillbox_emulator.cores.host.modules.io import as_bytes

_WORD_SIZED = str.maketrans("lLP", "iII")
_FIELD = re.compile(r"(\d*)([a-zA-Z])")


@lru_cache(maxsize=256)
def _layout(form: str | bytes) -> struct.Struct:
    text = as_bytes(form).decode()
    if not re.fullmatch(r"[@=<>!]?(\d*[bBhHiIlLqQPsxefd])*", text):
        raise ValueError("bad typecode")
    return struct.Struct(text.translate(_WORD_SIZED))


def calcsize(form: str, /) -> int:
    return _layout(form).size


def pack(form: str, /, *values: Any) -> bytes:
    layout = _layout(form)
    try:
        return layout.pack(*values)
    except struct.error:
        return layout.pack(*_fitted(layout.format, values))


def pack_into(form: str, buffer: Any, offset: int, /, *values: Any) -> None:
    _window(form, buffer, offset)[:] = pack(form, *values)


def unpack_from(form: str, buffer: Any, offset: int = 0, /) -> tuple[Any, ...]:
    return _layout(form).unpack(_window(form, buffer, offset))


def _window(form: str, buffer: Any, offset: int) -> memoryview:
    view = memoryview(buffer.encode() if isinstance(buffer, str) else buffer).cast("B")
    window = view[offset:][: calcsize(form)]
    if offset < -len(view) or len(window) < calcsize(form):
        raise ValueError("buffer too small")
    return window


def _fitted(form: str, values: tuple[Any, ...]) -> list[Any]:
    """Integers wrap, missing values are zero and spare ones are dropped."""
    fitted: list[Any] = []
    given = iter(values)
    for count, code in _FIELD.findall(form):
        if code == "s":
            fitted.append(as_bytes(next(given, b"")))
        elif code != "x":
            fitted += [_wrapped(next(given, 0), code) for _ in range(int(count or 1))]
    return fitted


def _wrapped(value: Any, code: str) -> float:
    if code in "efd":
        return float(value + 0.0)
    span = 256 ** struct.calcsize(code)
    lowest = -span // 2 if code.islower() else 0
    wrapped: int = (index(value) - lowest) % span + lowest
    return wrapped


class array(pc_array.array):  # type: ignore[type-arg]
    __slots__ = ()

    def __new__(cls, code: str, /, *initial: Any) -> Self:
        return super().__new__(cls, code.translate(_WORD_SIZED), *initial)
