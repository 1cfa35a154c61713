"""Card images made by dosfstools and mtools, and judged by them."""

import shutil
import subprocess

from pillbox_emulator.devices.card import BLOCK, MemoryStorage

# kind: (size in KiB, blocks in a cluster)
KINDS = {"fat16": (8 * 1024, 2), "fat32": (34 * 1024, 1)}


def tool(name, *arguments, check=True):
    program = shutil.which(name) or shutil.which(name, path="/sbin:/usr/sbin")
    assert program, f"{name} is missing: install dosfstools and mtools"
    return subprocess.run([program, *map(str, arguments)], capture_output=True, check=check)


def make_card(folder, kind="fat16", files=(), serial=1, deleted=()):
    """`deleted` names files that leave their directory entries behind."""
    path = folder / f"{kind}-{serial}.img"
    size, cluster = KINDS[kind]
    tool("mkfs.fat", "-C", "-F", kind[3:], "-s", cluster, "-i", f"{serial:08x}", path, size)
    tree = folder / f"{kind}-{serial}"
    for name, data in dict(files).items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_bytes(data)
    if files:
        tool("mcopy", "-s", "-i", path, *sorted(tree.iterdir()), "::")
    for name in deleted:
        tool("mdel", "-i", path, f"::{name}")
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


def extract(image, folder):
    """Every file on the image, by path, as mtools reads it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    tool("mcopy", "-s", "-n", "-i", image, "::*", folder, check=False)
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def fsck(image):
    """What fsck.fat finds wrong, or "" if nothing."""
    result = tool("fsck.fat", "-n", image, check=False)
    return result.stdout.decode(errors="replace") if result.returncode else ""
