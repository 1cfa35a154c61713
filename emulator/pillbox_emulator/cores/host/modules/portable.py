"""The built-in modules that CPython's own can stand for, cut down to what the console has."""

import binascii
import builtins
import collections
import hashlib
import importlib
import zlib
from collections.abc import Iterable
from typing import Any

from pillbox_emulator.cores.host.modules import deflate, framebuf, io, json, struct
from pillbox_emulator.cores.host.modules.io import as_bytes
from pillbox_emulator.cores.host.oserror import ERRNO_NAMES, ConsoleOSError

_BUILTINS = """
    __build_class__ bool bytes bytearray complex dict enumerate filter float frozenset int list map
    memoryview object property range reversed set slice str super tuple type zip classmethod
    staticmethod Ellipsis NotImplemented abs all any bin callable compile chr delattr dir divmod
    eval exec getattr setattr globals hasattr hash hex id isinstance issubclass iter len locals max
    min next oct ord pow repr round sorted sum BaseException ArithmeticError AssertionError
    AttributeError EOFError Exception GeneratorExit ImportError IndentationError IndexError
    KeyboardInterrupt KeyError LookupError MemoryError NameError NotImplementedError OverflowError
    RuntimeError StopAsyncIteration StopIteration SyntaxError SystemExit TypeError UnicodeError
    ValueError ZeroDivisionError breakpoint
"""
_FROM_CPYTHON = {
    "cmath": "e pi phase polar rect exp log log10 sqrt cos sin",
    "heapq": "heappush heappop heapify",
    "math": """
        e pi tau inf nan sqrt pow exp expm1 log log2 log10 cosh sinh tanh acosh asinh atanh cos sin
        tan acos asin atan atan2 ceil copysign fabs floor fmod frexp ldexp modf isfinite isinf isnan
        isclose trunc radians degrees factorial erf erfc gamma lgamma
    """,
    "re": "compile match search sub",
}


def pick(holder: object, names: str) -> dict[str, Any]:
    return {name: getattr(holder, name) for name in names.split()}


class ViperTypeError(TypeError):
    pass


class deque(collections.deque[Any]):
    def __init__(self, items: Iterable[Any], length: int, flags: int = 0, /) -> None:
        super().__init__(items, length)


class OrderedDict(collections.OrderedDict[Any, Any]):
    """MicroPython's equals only another of its kind."""

    def __eq__(self, other: object) -> bool:
        if type(other) is OrderedDict:
            return super().__eq__(other)
        return False if type(other) is dict else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"OrderedDict({dict(self.items())!r})"


class sha256:
    def __init__(self, data: Any = b"", /) -> None:
        self._hash = hashlib.sha256(as_bytes(data))

    def update(self, data: Any, /) -> None:
        self._hash.update(as_bytes(data))

    def digest(self) -> bytes:
        return self._hash.digest()


BUILTINS = pick(builtins, _BUILTINS) | {"OSError": ConsoleOSError, "ViperTypeError": ViperTypeError}

MODULES: dict[str, dict[str, Any]] = {
    **{name: pick(importlib.import_module(name), has) for name, has in _FROM_CPYTHON.items()},
    "array": {"array": struct.array},
    "binascii": {
        **pick(binascii, "unhexlify a2b_base64"),
        "hexlify": lambda data, *separator: binascii.hexlify(as_bytes(data), *separator),
        "b2a_base64": lambda data, **options: binascii.b2a_base64(as_bytes(data), **options),
        "crc32": lambda data, crc=0: zlib.crc32(as_bytes(data), crc),
    },
    "collections": {
        "deque": deque,
        "namedtuple": collections.namedtuple,
        "OrderedDict": OrderedDict,
    },
    "deflate": pick(deflate, "DeflateIO AUTO RAW ZLIB GZIP"),
    "errno": {"errorcode": ERRNO_NAMES, **{name: code for code, name in ERRNO_NAMES.items()}},
    "framebuf": pick(
        framebuf,
        "FrameBuffer FrameBuffer1 MVLSB MONO_VLSB RGB565 GS2_HMSB GS4_HMSB GS8 MONO_HLSB MONO_HMSB",
    ),
    "hashlib": {"sha256": sha256},
    "io": pick(io, "IOBase StringIO BytesIO"),
    "json": pick(json, "dump dumps load loads"),
    "struct": {**pick(struct, "calcsize pack pack_into unpack_from"), "unpack": struct.unpack_from},
}
