"""The console's mount table, behind `open`, `os` and `vfs`. Nothing else reaches a file."""

import posixpath
from collections.abc import Iterator
from typing import Any

from pillbox_emulator.cores.host.oserror import Errno, os_error

FOLDER = 0x4000
FILE = 0x8000
Entry = tuple[Any, ...]


def stat_of(kind: int, size: int = 0) -> Entry:
    return (kind, 0, 0, 0, 0, 0, size, 0, 0, 0)


def as_text(path: str | bytes) -> str:
    return path.decode(errors="surrogateescape") if isinstance(path, bytes) else path


def as_raw(path: str | bytes) -> bytes:
    return as_text(path).encode(errors="surrogateescape")


class Mounts:
    """A volume is any object with the methods of MicroPython's VFS protocol."""

    def __init__(self) -> None:
        self._volumes: dict[str, Any] = {}
        self._current = "/"

    def mount(
        self, volume: Any = None, point: str = "/", /, *, readonly: bool = False, mkfs: bool = False
    ) -> list[tuple[Any, str]] | None:
        if volume is None:
            return [(volume, point) for point, volume in self._volumes.items()]
        volume.mount(readonly, mkfs)
        if point in self._volumes:
            raise os_error(Errno.EPERM)
        self._volumes[point] = volume
        return None

    def umount(self, which: Any, /) -> None:
        for point, volume in self._volumes.items():
            if which is volume or which == point:
                del self._volumes[point]
                if f"{self._current}/".startswith(f"{point}/"):
                    self._current = "/"
                volume.umount()
                return
        raise os_error(Errno.EINVAL)

    def open(self, file: str, mode: str = "r", buffering: int = -1, encoding: Any = None) -> Any:
        volume, path = self._find(file)
        return volume.open(path, mode)

    def stat(self, path: str, /) -> Entry:
        if self.absolute(path) == "/":
            return stat_of(FOLDER)
        volume, inside = self._find(path)
        return tuple(volume.stat(inside))

    def statvfs(self, path: str, /) -> Entry:
        volume, inside = self._find(path)
        return tuple(volume.statvfs(inside))

    def ilistdir(self, path: str | bytes = "", /) -> Iterator[Entry]:
        if self.absolute(path) == "/":
            return iter([(point[1:], FOLDER, 0) for point in self._volumes])
        volume, inside = self._find(path)
        entries: Iterator[Entry] = iter(volume.ilistdir(inside))
        return entries

    def listdir(self, path: str | bytes = "", /) -> list[Any]:
        return [entry[0] for entry in self.ilistdir(path)]

    def mkdir(self, path: str, /) -> None:
        volume, inside = self._find(path)
        volume.mkdir(inside)

    def rmdir(self, path: str, /) -> None:
        volume, inside = self._find(path)
        volume.rmdir(inside)

    def remove(self, path: str, /) -> None:
        volume, inside = self._find(path)
        volume.remove(inside)

    unlink = remove

    def rename(self, old: str, new: str, /) -> None:
        (volume, old_inside), (other, new_inside) = self._find(old), self._find(new)
        if volume is not other:
            raise os_error(Errno.EPERM)
        volume.rename(old_inside, new_inside)

    def chdir(self, path: str, /) -> None:
        if self.absolute(path) != "/":
            volume, inside = self._find(path)
            volume.chdir(inside)
        self._current = self.absolute(path)

    def getcwd(self) -> str:
        return self._current

    def sync(self) -> None:
        """As on the console, this flushes no open file."""

    def absolute(self, path: str | bytes) -> str:
        whole = posixpath.join(self._current, as_text(path))
        return "/" + posixpath.normpath(whole).lstrip("/")

    def _find(self, path: str | bytes) -> tuple[Any, str | bytes]:
        """The volume that holds `path`, and the path within it, of the type that was given."""
        whole = self.absolute(path)
        for point, volume in self._volumes.items():
            if f"{whole}/".startswith(f"{point}/"):
                inside = whole[len(point) :] or "/"
                return volume, as_raw(inside) if isinstance(path, bytes) else inside
        raise os_error(Errno.EPERM if whole == "/" else Errno.ENODEV)
