"""The files that a game has open."""

import io

from micropython import const

from thumby.storage import check_fits
from thumby.system import firmware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from thumby.storage import Storage

_FLUSH = const(1)
_CLOSE = const(4)


class File(io.IOBase):
    """One for reading. It takes its stream's own methods, which are quick."""

    def __init__(self, stream: "Any") -> None:
        self.read = stream.read
        self.readinto = stream.readinto
        self.readline = stream.readline
        self.seek = stream.seek
        self.tell = stream.tell

    def readlines(self) -> "list[Any]":
        return list(self)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        self.flush()

    def ioctl(self, request: int, argument: int) -> int:
        """Built-in readers and writers, such as json.load, ask through this."""
        if request in (_FLUSH, _CLOSE):
            self.flush()
        return 0

    def __enter__(self) -> "File":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __iter__(self) -> "Any":
        return self

    def __next__(self) -> "Any":
        line = self.readline()
        if not line:
            raise StopIteration
        return line


class WrittenFile(File):
    """What is written replaces the old file all at once, when it is flushed or closed."""

    def __init__(self, storage: "Storage", path: str, stream: "Any", is_new: bool) -> None:
        super().__init__(stream)
        self._storage = storage
        self._path = path
        self._stream = stream
        self._room = storage.room(path)
        self._is_changed = is_new
        self.has_unflushed_data = False

    def write(self, data: "Any") -> int:
        size = len(data.encode() if isinstance(data, str) else data)
        check_fits(self.tell() + size, self._room)
        self._is_changed = self.has_unflushed_data = True
        count: int = self._stream.write(data)
        return count

    def flush(self) -> None:
        if self._is_changed:
            self.discard()
            content = self._stream.getvalue()
            self._storage.put(self._path, content.encode() if isinstance(content, str) else content)

    def discard(self) -> None:
        self._is_changed = self.has_unflushed_data = False

    def __exit__(self, *error: object) -> None:
        if isinstance(error[1], Exception):  # the old file is better than half of a new one
            self.discard()
        self.close()


class CardStream:
    """A file of the ROM that is too large to hold in the heap."""

    def __init__(self, stream: "Any") -> None:
        self._stream = stream
        self.seek = stream.seek
        self.tell = stream.tell

    def read(self, size: int = -1) -> "Any":
        with firmware:
            return self._stream.read(size)

    def readinto(self, buffer: "Any", size: "int | None" = None) -> "Any":
        with firmware:
            return self._stream.readinto(buffer if size is None else memoryview(buffer)[:size])

    def readline(self, size: int = -1) -> "Any":
        with firmware:
            return self._stream.readline(size)


def stream_of(content: bytes, mode: str) -> "Any":
    if "b" in mode:
        return io.BytesIO(content)
    return io.StringIO(content)  # games open pictures as text, too
