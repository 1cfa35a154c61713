"""MicroPython's OSError, whose one argument is its errno, and its error numbers."""

import builtins
from enum import IntEnum


class Errno(IntEnum):
    """The console's numbers, which are not those of every PC."""

    EPERM = 1
    ENOENT = 2
    EIO = 5
    EBADF = 9
    EAGAIN = 11
    ENOMEM = 12
    EACCES = 13
    EEXIST = 17
    ENODEV = 19
    EISDIR = 21
    EINVAL = 22
    EOPNOTSUPP = 95
    EADDRINUSE = 98
    ECONNABORTED = 103
    ECONNRESET = 104
    ENOBUFS = 105
    ENOTCONN = 107
    ETIMEDOUT = 110
    ECONNREFUSED = 111
    EHOSTUNREACH = 113
    EALREADY = 114
    EINPROGRESS = 115


ERRNO_NAMES = {code.value: code.name for code in Errno}
ENOSPC, EROFS = 28, 30  # raised by the console, but not named in its errno module


class ConsoleOSError(builtins.OSError):
    def __init__(self, *args: object) -> None:
        self.args = args
        self.errno = args[0] if args else None  # type: ignore[assignment]

    def __str__(self) -> str:
        if len(self.args) == 1 and isinstance(self.errno, int) and self.errno in ERRNO_NAMES:
            return f"[Errno {self.errno}] {ERRNO_NAMES[self.errno]}"
        return Exception.__str__(self)


ConsoleOSError.__name__ = ConsoleOSError.__qualname__ = "OSError"


def os_error(code: int) -> ConsoleOSError:
    return ConsoleOSError(int(code))
