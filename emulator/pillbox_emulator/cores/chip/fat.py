"""FAT volumes as a PC sees them, through the FatFs in the image's card reader (port/reader.c)."""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pillbox_base.errors import PillboxError
from pillbox_emulator.cores.chip import build
from pillbox_emulator.cores.chip.cortex import Processor
from pillbox_emulator.cores.chip.protocol import SCRATCH_SIZE, SCRATCH_START, Request
from pillbox_emulator.devices.card import BLOCK, Storage

MAX_DEPTH = 16
MAX_ENTRIES = 5000
NEW_YEAR_2015 = (2015 - 1980) << 25 | 1 << 21 | 1 << 16

_ENTRY = struct.Struct("<4I768s")
_RUN = struct.Struct("<2I")
_NO_FILE, _BAD_NAME, _NOT_EMPTY_OR_FULL, _EXISTS = 4, 6, 7, 8
_PROBLEMS = {
    _BAD_NAME: "FAT does not allow this name",
    _NOT_EMPTY_OR_FULL: "there is no room, or it is read-only",
    13: "it holds no FAT12, FAT16 or FAT32 file system",
}


class FatError(PillboxError):
    def __init__(self, subject: str, code: int) -> None:
        super().__init__(f"{subject}: {_PROBLEMS.get(code, 'its file system is damaged')}")


class Entry(NamedTuple):
    size: int
    stamp: int  # the date and time, packed as FAT does
    is_folder: bool
    runs: tuple[tuple[int, int], ...]  # the blocks that a file lies in, as ranges


class Volume:
    """Paths are relative and use "/". `name` is what messages call the volume.

    Call `mount` or `format` first, and `mount` again whenever something else has written.
    """

    def __init__(self, storage: Storage, name: str) -> None:
        self.storage = storage
        self.name = name
        self._cpu = Processor(build.build(), "reader")

    def format(self, cluster_size: int = 0) -> None:
        self._call("format", "", SCRATCH_START, SCRATCH_SIZE, cluster_size)
        self.mount()

    def mount(self) -> None:
        self._call("mount", "")

    def make_folder(self, path: str, stamp: int = NEW_YEAR_2015) -> None:
        """It may be there already."""
        self._call("make_folder", path, self._pass(path), stamp, harmless=(_EXISTS,))

    def remove(self, path: str) -> None:
        """A folder that is not empty stays."""
        self._call("remove_path", path, self._pass(path), harmless=(_NO_FILE, _NOT_EMPTY_OR_FULL))

    def write(self, path: str, data: bytes, stamp: int = NEW_YEAR_2015) -> None:
        self._call("create_file", path, self._pass(path), stamp)
        self._finish_file(path, data)

    def fill(self, folder: str, files: Iterable[tuple[str, bytes]]) -> None:
        """Quickly adds files with new names to a folder from which nothing has been removed."""
        self._call("open_folder_at_end", folder, self._pass(folder))
        for serial, (name, data) in enumerate(files):
            path = f"{folder}/{name}".lstrip("/")
            self._call("append_file", path, self._pass(name), NEW_YEAR_2015, serial)
            self._finish_file(path, data)

    def read(self, path: str) -> bytes:
        self._call("open_file", path, self._pass(path))
        data = bytearray()
        while size := self._call("read_file", path, SCRATCH_START, SCRATCH_SIZE):
            data += self._cpu.view(SCRATCH_START, size)
        return bytes(data)

    def entries(self) -> dict[str, Entry]:
        """Every file and folder, each folder before what it holds."""
        found: dict[str, Entry] = {}
        folders = [""]
        for folder in folders:
            for name, entry in self._list(folder):
                found[folder + name] = entry
                if entry.is_folder:
                    folders.append(f"{folder}{name}/")
                if len(found) > MAX_ENTRIES or folder.count("/") > MAX_DEPTH:
                    limits = f"{MAX_ENTRIES:,} files, in folders {MAX_DEPTH} deep"
                    raise PillboxError(f"{self.name}: the limit is {limits}")
        return found

    def _finish_file(self, path: str, data: bytes) -> None:
        try:
            for start in range(0, len(data), SCRATCH_SIZE):
                piece = data[start : start + SCRATCH_SIZE]
                self._cpu.write(SCRATCH_START, piece)
                if self._call("write_file", path, SCRATCH_START, len(piece)) < len(piece):
                    raise FatError(f"{self.name}: {path}", _NOT_EMPTY_OR_FULL)
        finally:
            self._call("close_file", path)

    def _list(self, folder: str) -> Iterator[tuple[str, Entry]]:
        self._call("open_folder", folder, self._pass(folder.rstrip("/")))
        while length := self._call("next_entry", folder, SCRATCH_START):
            memory = self._cpu.view(SCRATCH_START, SCRATCH_SIZE)
            size, stamp, is_folder, run_count, name = _ENTRY.unpack_from(memory)
            runs = tuple(_RUN.iter_unpack(memory[_ENTRY.size :][: run_count * _RUN.size]))
            yield name[:length].decode(errors="replace"), Entry(size, stamp, bool(is_folder), runs)

    def _pass(self, path: str) -> int:
        self._cpu.write(SCRATCH_START, path.encode(errors="replace") + b"\0")
        return SCRATCH_START

    def _call(self, function: str, path: str, *args: int, harmless: tuple[int, ...] = ()) -> int:
        result = self._cpu.call(function, *args, on_request=self._serve_disk)
        if result < 0 and -result not in harmless:
            raise FatError(f"{self.name}: {path}" if path else self.name, -result)
        return result

    def _serve_disk(self) -> None:
        reason, first, address, count = self._cpu.words[:4]
        if reason == Request.DISK_BLOCKS:
            self._cpu.shared.answer = self.storage.blocks
            return
        self._cpu.shared.answer = fits = first + count <= self.storage.blocks
        memory = self._cpu.view(address, count * BLOCK)
        for index in range(count if fits else 0):
            block = memory[index * BLOCK : (index + 1) * BLOCK]
            if reason == Request.DISK_READ:
                block[:] = self.storage.read(first + index)
            else:
                self.storage.write(first + index, bytes(block))
