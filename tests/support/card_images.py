"""Card images made by dosfstools and mtools, and judged by them."""

import os
import shutil
import subprocess

from pillbox_emulator.devices.card import BLOCK, MemoryStorage

# kind: (size in KiB, blocks in a cluster)
KINDS = {"fat16": (8 * 1024, 2), "fat32": (34 * 1024, 1)}


def tool(name, *arguments, check=True):
    program = shutil.which(name) or shutil.which(name, path="/sbin:/usr/sbin")
    assert program, f"{name} is missing: install dosfstools and mtools"
    # Otherwise mtools reads no file at all from a card that has one half-written FAT entry.
    lenient = os.environ | {"MTOOLS_SKIP_CHECK": "1"}
    command = [program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=check, env=lenient)


def make_card(folder, kind="fat16", files=(), serial=1):
    path = folder / f"{kind}-{serial}.img"
    size, cluster = KINDS[kind]
    tool("mkfs.fat", "-C", "-F", kind[3:], "-s", cluster, "-i", f"{serial:08x}", path, size)
    tree = folder / f"{kind}-{serial}"
    for name, data in dict(files).items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_bytes(data)
    if files:
        tool("mcopy", "-s", "-i", path, *sorted(tree.iterdir()), "::")
    storage = MemoryStorage(2 * size)
    empty = bytes(BLOCK)
    with path.open("rb") as file:
        for number in range(storage.blocks):
            if (block := file.read(BLOCK)) != empty:
                storage.write(number, block)
    path.unlink()
    shutil.rmtree(tree, ignore_errors=True)
    return storage


def copy(storage):
    return MemoryStorage(storage.blocks, storage.written)


def write_image(storage, path):
    with path.open("wb") as file:
        file.truncate(storage.blocks * BLOCK)
        for number, block in storage.written.items():
            file.seek(number * BLOCK)
            file.write(block)
    return path


def extract(image, paths, folder):
    """These files, as mtools reads them: None for one that it cannot. Their names must differ."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    tool("mcopy", "-n", "-i", image, *(f"::{path}" for path in paths), folder, check=False)
    copies = {path: folder / path.rpartition("/")[2] for path in paths}
    return {path: file.read_bytes() if file.exists() else None for path, file in copies.items()}


def fsck(image):
    """What fsck.fat finds wrong, or "" if nothing."""
    result = tool("fsck.fat", "-n", image, check=False)
    return result.stdout.decode(errors="replace") if result.returncode else ""
