"""/flash or /sd of a board that is plugged in."""

import base64
import errno
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from pillbox_base.errors import PillboxError
from pillbox_tools.flash.link import PATIENCE, BoardError, Link
from pillbox_tools.flash.progress import progress_bar
from pillbox_tools.flash.volume import Entry, Space, Volume

_CHUNK = 8192  # bytes in one piece of code. Each piece is a round trip
_COPIES_AT_ONCE = 16
_SLOWEST_READ = 20_000  # bytes a second
_NAMES = "cp437"  # FatFs's; as text, MicroPython would choke on an accent
_FOLDER = 0x4000
_TROUBLE = {
    errno.ENOSPC: "there is no room left",
    errno.EACCES: "it is read-only, or its folder is full",
    errno.EIO: "it cannot be read or written; the card may be loose or failing",
}
_HELPERS = """
import binascii, hashlib, os
def pillbox_read(path, start, length):
    with open(path, 'rb') as file:
        file.seek(start)
        return binascii.b2a_base64(file.read(length))
def pillbox_hash(path):
    digest, buffer = hashlib.sha256(), bytearray(2048)
    with open(path, 'rb') as file:
        while length := file.readinto(buffer):
            digest.update(memoryview(buffer)[:length])
    return digest.digest()
def pillbox_list(path):
    for entry in os.ilistdir(path):
        print(entry[1], entry[3], entry[0].hex())
def pillbox_survey(path):
    try:
        status = os.stat(path)
    except OSError:
        return
    if status[0] & 0x4000:
        print(path.hex(), 0)
        for name in os.listdir(path):
            pillbox_survey(path + b'/' + name)
    else:
        print(path.hex(), status[6], pillbox_hash(path).hex())
def pillbox_put(path, data):
    with open(path, 'wb') as file:
        file.write(data)
def pillbox_copy(source, target):
    with open(source, 'rb') as file:
        pillbox_put(target, file.read())
"""


class Found(NamedTuple):
    path: str
    size: int
    sha256: str | None = None  # None for a folder


class BoardVolume(Volume):
    """It lasts until the board's next reset."""

    def __init__(self, link: Link, root: str) -> None:
        self.link = link
        self._root = root
        link.run(_HELPERS)

    def entries(self, folder: str) -> dict[str, Entry]:
        with self._working_on(folder, harmless=errno.ENOENT):
            listing = self.link.run(f"pillbox_list({self._path(folder)!r})").decode()
            found = (
                Entry(bytes.fromhex(name).decode(_NAMES), int(size), int(kind) == _FOLDER)
                for kind, size, name in map(str.split, listing.splitlines())
            )
            return {entry.name.lower(): entry for entry in found}
        return {}

    def space(self) -> Space:
        with self._working_on(""):
            cluster, _, _, free = self.link.value(f"os.statvfs({self._root!r})[:4]")
        return Space(cluster * free, cluster)

    def make_folder(self, folder: str) -> None:
        with self._working_on(folder, harmless=errno.EEXIST):
            self.link.run(f"os.mkdir({self._path(folder)!r})")

    def read(self, path: str, length: int) -> bytes:
        data = bytearray()
        with self._working_on(path):
            for start in range(0, length, _CHUNK):
                arguments = self._path(path), start, min(_CHUNK, length - start)
                data += base64.b64decode(self.link.value(f"pillbox_read{arguments!r}"))
                if len(data) < start + _CHUNK:
                    break
        return bytes(data)

    def write(self, path: str, data: bytes, label: str = "", at: int | None = None) -> None:
        with self._working_on(path), progress_bar(label, len(data)) as advance:
            arguments = self._path(path), "wb" if at is None else "r+b"
            self.link.run(f"pillbox_file = open{arguments!r}\npillbox_file.seek({at or 0})")
            try:
                for start in range(0, len(data), _CHUNK):
                    chunk = data[start : start + _CHUNK]
                    head = chunk.rstrip(b"\0")  # a new save file is nearly all zeros
                    text, zeros = base64.b64encode(head), len(chunk) - len(head)
                    self.link.run(
                        f"pillbox_file.write(binascii.a2b_base64({text!r}) + bytes({zeros}))"
                    )
                    advance(len(chunk))
            except BoardError:
                self.link.run("pillbox_file.close()")
                raise
            self.link.run("pillbox_file.close()")

    def rearrange(self, steps: Sequence[tuple[str, str | None]]) -> None:
        """In one piece of code, so that the board finishes even if the PC does not."""
        lines = [
            f"os.rename({self._path(old)!r}, {self._path(new)!r})"
            if new
            else f"os.remove({self._path(old)!r})"
            for old, new in steps
        ]
        if lines:
            with self._working_on(", ".join(old for old, _ in steps)):
                self.link.run("\n".join(lines))

    def sha256(self, path: str, size: int) -> bytes:
        with self._working_on(path):
            patience = PATIENCE + size / _SLOWEST_READ
            return bytes(self.link.value(f"pillbox_hash({self._path(path)!r})", patience))

    def survey(self, paths: Iterable[str]) -> dict[str, Found]:
        """Those that exist and all that is below them, by path in lower case. Folders lead."""
        with self._working_on(""):
            listing = self.link.run(self._calls("pillbox_survey", zip(paths))).decode()
        found = (
            Found(bytes.fromhex(path).decode(_NAMES)[len(self._root) + 1 :], int(size), *digest)
            for path, size, *digest in map(str.split, listing.splitlines())
        )
        return {each.path.lower(): each for each in found}

    def make_folders(self, folders: Sequence[str]) -> None:
        self._run_all(self._calls("os.mkdir", zip(folders)))

    def discard(self, found: Sequence[Found]) -> None:
        """Part of a survey, in its order."""
        files = [each.path for each in found if each.sha256]
        folders = [each.path for each in reversed(found) if not each.sha256]
        self._run_all(self._calls("os.remove", zip(files)) + self._calls("os.rmdir", zip(folders)))

    def copy_all(self, pairs: Sequence[tuple[str, str]]) -> None:
        """Small files, each to its partner, without crossing the wire."""
        for start in range(0, len(pairs), _COPIES_AT_ONCE):
            self._run_all(self._calls("pillbox_copy", pairs[start : start + _COPIES_AT_ONCE]))

    def write_all(self, files: Mapping[str, bytes], label: str) -> None:
        """Small files, several to a round trip."""
        with progress_bar(label, sum(map(len, files.values()))) as advance:
            code = ""
            for path, data in files.items():
                text = base64.b64encode(data)
                code += f"pillbox_put({self._path(path)!r}, binascii.a2b_base64({text!r}))\n"
                if len(code) >= _CHUNK:
                    self._run_all(code)
                    code = ""
                advance(len(data))
            self._run_all(code)

    def _calls(self, function: str, arguments: Iterable[tuple[str, ...]]) -> str:
        return "".join(f"{function}{tuple(map(self._path, paths))!r}\n" for paths in arguments)

    def _run_all(self, code: str) -> None:
        if code:
            with self._working_on(""):
                self.link.run(code)

    def _path(self, path: str) -> bytes:
        return f"{self._root}/{path}".rstrip("/").encode(_NAMES)

    @contextmanager
    def _working_on(self, path: str, harmless: int = -1) -> Iterator[None]:
        try:
            yield
        except BoardError as error:
            if error.errno != harmless:
                trouble = _TROUBLE.get(error.errno or 0, error.reason)
                raise PillboxError(f"{self._root}/{path}".rstrip("/") + f": {trouble}") from None
