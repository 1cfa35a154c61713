"""The board's /flash: a FAT12 volume of its real size."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath

from pillbox_base.errors import PillboxError
from pillbox_base.files import write_bytes
from pillbox_emulator.cores.chip.fat import Volume
from pillbox_emulator.cores.chip.storage import FileStorage
from pillbox_emulator.devices.card import BLOCK, MemoryStorage, Storage

# A new board has four files, which take as much room as these.
FACTORY_FILES = {
    "boot.py": b"# Runs first, after every reset.\r\n".ljust(360),
    "main.py": b"# Runs after boot.py.\r\n",
    "README.txt": b"Stands in for the notes on a new MicroPython board.\r\n".ljust(530),
    "pybcdc.inf": b"; Stands in for the Windows driver on a new board.\r\n".ljust(2990),
}


def new_flash(blocks: int, files: Mapping[str, bytes]) -> MemoryStorage:
    in_folders = {name: data for name, data in files.items() if "/" in name}
    storage = MemoryStorage(blocks, _blocks_of(blocks, tuple(in_folders.items())))
    volume = Volume(storage, "/flash")
    volume.mount()
    for name, data in files.items():
        if name not in in_folders:  # such as a script, which is seldom the same twice
            volume.write(name, data)
    return storage


@lru_cache(maxsize=4)
def _blocks_of(blocks: int, files: tuple[tuple[str, bytes], ...]) -> dict[int, bytes]:
    """FatFs runs on the emulated processor, which would be a sixth of every console's start."""
    storage = MemoryStorage(blocks)
    fill_flash(storage, dict(files))
    return storage.written


def fill_flash(storage: Storage, files: Mapping[str, bytes]) -> None:
    """Formats it first."""
    volume = Volume(storage, "/flash")
    volume.format()
    for folder in sorted({up for name in files for up in PurePosixPath(name).parents[:-1]}):
        volume.make_folder(str(folder))
    for name, data in files.items():
        volume.write(name, data)


def flash_in_file(path: Path, blocks: int, files: Mapping[str, bytes]) -> FileStorage:
    """/flash kept in an image file, which is made with these files if it does not exist."""
    if not path.exists():
        write_bytes(path, b"".join(map(new_flash(blocks, files).read, range(blocks))))
    storage = FileStorage(path)
    try:
        # The console would format anything else, and it may be a file that the user needs.
        if storage.blocks != blocks:
            raise PillboxError(f"{path}: this board's /flash is a file of {blocks * BLOCK:,} bytes")
        Volume(storage, str(path)).mount()
    except PillboxError:
        storage.close()
        raise
    return storage
