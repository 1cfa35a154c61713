"""The only filesystem that a game sees: what it has stored, laid over the files of its ROM."""

from errno import EEXIST, EINVAL, EISDIR, ENOENT

from micropython import const

from thumby.open_files import File, WrittenFile, stream_of
from thumby.storage import QUOTA, check_fits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from thumby.rom_files import RomFiles
    from thumby.storage import Storage

_FOLDER = const(0x4000)
_FILE = const(0x8000)
_ENOTEMPTY = const(39)
_FOLDERS_SIZE = const(-1)


class Filesystem:
    def __init__(self, rom: "RomFiles", storage: "Storage") -> None:
        self._rom = rom
        self._storage = storage
        self._folder = "/"
        self._written: dict[str, WrittenFile] = {}

    def flush(self) -> None:
        """Keep what was written to files that the game never closed."""
        for path in self._written:
            try:
                self._flush(path)
            except OSError:
                pass  # over the quota, which closing it would have told the game

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def chdir(self, path: str) -> None:
        self._folder = self._existing_folder(self._absolute(path))

    def getcwd(self) -> str:
        return self._folder

    def stat(self, path: str) -> "tuple[int, ...]":
        """As import sees it. That prefers source, so a compiled module's is hidden."""
        path = self._absolute(path)
        if path.endswith(".py") and self._is_compiled(path[:-3]):
            raise OSError(ENOENT)
        if path.endswith(".mpy") and self._is_compiled(path[:-4]):
            path = path[:-3] + "py"
        return self.status(path)

    def status(self, path: str) -> "tuple[int, ...]":
        """As the game's `os.stat` gives it."""
        size = self._existing_size(self._absolute(path))
        return (_FOLDER if size == _FOLDERS_SIZE else _FILE, 0, 0, 0, 0, 0, max(size, 0), 0, 0, 0)

    def statvfs(self, path: str) -> "tuple[int, ...]":
        free = max(self._storage.room(""), 0)
        return (1, 1, QUOTA, free, free, 0, 0, 0, 0, 255)

    def ilistdir(self, path: str) -> "Iterator[tuple[str, int, int, int]]":
        prefix = self._existing_folder(self._absolute(path)).rstrip("/") + "/"
        listed = []
        paths = self._rom.folders.union(self._rom.sizes).union(self._storage.entries)
        for other in sorted(paths.union(self._written)):
            name = other[len(prefix) :]
            if other.startswith(prefix) and name and "/" not in name and self._exists(other):
                status = self.status(other)
                listed.append((name, status[0], 0, status[6]))
        return iter(listed)

    def open(self, path: str, mode: str) -> "Any":
        path = self._absolute(path)
        if path.endswith(".mpy") and self._is_compiled(path[:-4]):
            return self._rom.compiled(path[:-4])
        creates = "w" in mode or "a" in mode or "x" in mode
        size = self._size(path) if creates else self._existing_size(path)
        if size == _FOLDERS_SIZE:
            raise OSError(EISDIR)
        if creates or "+" in mode:
            return self._open_to_write(path, mode)
        if path in self._storage.entries:
            return File(stream_of(self._content(path), mode))
        return File(self._rom.stream(path, mode))

    def mkdir(self, path: str) -> None:
        path = self._absolute(path)
        if self._exists(path):
            raise OSError(EEXIST)
        self._check_new(path)
        self._storage.put(path, True)

    def remove(self, path: str) -> None:
        path = self._absolute(path)
        if self._existing_size(path) == _FOLDERS_SIZE and list(self.ilistdir(path)):
            raise OSError(_ENOTEMPTY)
        self._written.pop(path, None)
        if path in self._rom.sizes or path in self._rom.folders:
            self._storage.put(path, False)
        else:
            self._storage.forget(path)

    rmdir = remove

    def rename(self, old: str, new: str) -> None:
        """Of a file, not a folder."""
        old, new = self._absolute(old), self._absolute(new)
        if _FOLDERS_SIZE in (self._existing_size(old), self._size(new)):
            raise OSError(EISDIR)
        self._check_new(new)
        content = self._content(old)
        self.remove(old)  # first, or the quota would have to hold both
        try:
            self._storage.put(new, content)
        except OSError:
            self._put_back(old, content)
            raise

    def _put_back(self, path: str, content: bytes) -> None:
        if path in self._rom.sizes and content == self._rom.content(path):
            self._storage.forget(path)
        else:
            self._storage.put(path, content)

    def _open_to_write(self, path: str, mode: str) -> WrittenFile:
        exists = self._exists(path)
        if exists and "x" in mode:
            raise OSError(EEXIST)
        self._check_new(path)
        is_new = "w" in mode or not exists
        check_fits(0, self._storage.room(path))
        stream = stream_of(b"" if is_new else self._content(path), mode if "+" in mode else "b")
        if "a" in mode:
            stream.seek(0, 2)
        file = self._written[path] = WrittenFile(self._storage, path, stream, is_new)
        file.has_unflushed_data = not exists  # that it exists, which the card need not know yet
        return file

    def _content(self, path: str) -> bytes:
        entry = self._storage.entries.get(path)
        if isinstance(entry, bytes):
            return entry
        check_fits(self._rom.sizes[path], QUOTA)
        return self._rom.content(path)

    def _size(self, path: str) -> "int | None":
        """None if nothing is there."""
        self._flush(path)
        entry = self._storage.entries.get(path)
        if entry is None:
            return _FOLDERS_SIZE if path in self._rom.folders else self._rom.sizes.get(path)
        if isinstance(entry, bytes):
            return len(entry)
        return _FOLDERS_SIZE if entry else None

    def _exists(self, path: str) -> bool:
        return self._size(path) is not None

    def _existing_size(self, path: str) -> int:
        size = self._size(path)
        if size is None:
            raise OSError(ENOENT)
        return size

    def _existing_folder(self, path: str) -> str:
        if self._size(path) != _FOLDERS_SIZE:
            raise OSError(ENOENT)
        return path

    def _check_new(self, path: str) -> None:
        if min(path) < " ":
            raise OSError(EINVAL)
        self._existing_folder(path.rpartition("/")[0] or "/")

    def _is_compiled(self, module: str) -> bool:
        return module + ".py" not in self._storage.entries and self._rom.is_compiled(module)

    def _flush(self, path: str) -> None:
        file = self._written.get(path)
        if file and file.has_unflushed_data:
            file.flush()

    def _absolute(self, path: str) -> str:
        if path in self._rom.sizes:
            return path
        names: list[str] = []
        for name in (path if path.startswith("/") else self._folder + "/" + path).split("/"):
            if name == "..":
                del names[-1:]
            elif name and name != ".":
                names.append(name)
        return "/" + "/".join(names)
