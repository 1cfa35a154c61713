"""MicroPython's streams: text is UTF-8 with no newline translation, and any of them takes both."""

import io
from collections.abc import Iterator
from typing import Any, Self

from pillbox_emulator.cores.host.oserror import os_error

_CHUNK = 4096


def as_bytes(data: Any) -> bytes:
    """What MicroPython's buffer protocol sees, which includes strings."""
    return data.encode() if isinstance(data, str) else memoryview(data).tobytes()


def read_all(stream: Any) -> bytes:
    """Reads to the end as MicroPython's C code does, through readinto() alone."""
    data, chunk = bytearray(), bytearray(_CHUNK)
    while count := stream.readinto(chunk):
        if count < 0:
            raise os_error(-count)
        data += chunk[:count]
    return bytes(data)


class IOBase:
    """Marks a class written in Python as a stream. It has no methods of its own."""


class Stream:
    """The stream methods, over a binary file of the PC's."""

    def __init__(self, raw: io.BufferedIOBase, text: bool) -> None:
        self._raw = raw
        self._text = text

    def read(self, size: int | None = -1, /) -> Any:
        raw = self._readable()
        if not self._text or size is None or size < 0:
            return self._decoded(raw.read(size))
        start = raw.tell()
        data = raw.read(4 * size).decode(errors="surrogateescape")[:size]
        whole = data.encode(errors="surrogateescape")
        raw.seek(start + len(whole))
        return self._decoded(whole)

    def readinto(self, buffer: Any, size: int | None = None, /) -> int:
        return self._readable().readinto(memoryview(buffer).cast("B")[:size])

    def readline(self, size: int = -1, /) -> Any:
        return self._decoded(self._readable().readline(size))

    def readlines(self) -> list[Any]:
        return list(self)

    def write(self, data: Any, /, *span: int) -> int:
        """`span` is a length, or an offset and a length."""
        offset, length = (0, None, *span)[-2:] if len(span) != 1 else (0, span[0])
        return self._writable().write(as_bytes(data)[offset:][:length])

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return self._raw.seek(offset, whence)

    def tell(self) -> int:
        return self._raw.tell()

    def flush(self) -> None:
        pass

    def close(self) -> None:
        self._raw.close()

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _readable(self) -> io.BufferedIOBase:
        return self._raw

    def _writable(self) -> io.BufferedIOBase:
        return self._raw

    def _decoded(self, data: bytes) -> str | bytes:
        try:
            return data.decode() if self._text else data
        except UnicodeDecodeError:
            raise UnicodeError from None


class BytesIO(Stream):
    _holds_text = False

    def __init__(self, initial: Any = b"", /) -> None:
        # An integer only reserves room.
        self._memory = io.BytesIO(b"" if isinstance(initial, int) else as_bytes(initial))
        super().__init__(self._memory, self._holds_text)

    def getvalue(self) -> Any:
        return self._decoded(self._memory.getvalue())


class StringIO(BytesIO):
    _holds_text = True
