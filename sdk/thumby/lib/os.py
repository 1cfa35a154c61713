"""`os`, without the means to mount anything."""

import os as _os
from os import chdir, getcwd, ilistdir, listdir, mkdir, remove, rename, rmdir, statvfs, uname  # noqa: F401
from random import getrandbits as _getrandbits

import vfs as _vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

sep = "/"
unlink = _os.remove


def stat(path: str) -> "Any":
    mounts: Any = _vfs.mount()
    return mounts[0][0].status(path)


def urandom(count: int) -> bytes:
    return bytes(_getrandbits(8) for _ in range(count))


def sync() -> None:
    pass
