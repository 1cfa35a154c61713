"""Builds the chip core's image once, and finds it again: `python -m` this, or `pillbox setup`."""

import functools
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_emulator.cores.chip import prerequisites, protocol

PORT = Path(__file__).with_name("port")
# What each run of make gives. The card reader needs no floats, and is made only once.
_PRODUCTS = {
    "single": ("single.bin", "single.symbols", "reader.bin", "reader.symbols", "LICENSES.txt"),
    "double": ("double.bin", "double.symbols"),
}
_KEPT_IMAGES = 4


@functools.cache
def image_folder() -> Path:
    """Where the image is or will be: in the wheel, else in the cache under a hash of the port."""
    shipped = paths.ROOT / "chip"
    if not paths.IN_CHECKOUT and shipped.is_dir():
        return shipped
    digest = hashlib.sha256(protocol.c_header().encode())
    for file in sorted(PORT.glob("[!.]*")):
        digest.update(file.name.encode() + file.read_bytes())
    return paths.cache_folder() / "chip" / digest.hexdigest()[:16]


def available() -> bool:
    """Whether the chip core can start without a build."""
    return image_folder().is_dir()


def build() -> Path:
    """Returns the image's folder, first fetching the source and compiling if need be."""
    from filelock import FileLock

    folder = image_folder()
    if not available():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "build.lock"):
            if not available():
                prerequisites.require_compiler()
                source = prerequisites.micropython_source()
                with tempfile.TemporaryDirectory(dir=folder.parent) as work:
                    _compile(source, Path(work)).rename(folder)
                _remove_old_images(folder.parent)
    return folder


def set_up() -> Path:
    """Like `build`, but may also install the compiler, which only the user should ask for."""
    if not available():
        prerequisites.install_compiler()
    return build()


def _remove_old_images(parent: Path) -> None:
    """A few stay, for other branches and installations. Call it with the build's lock held."""
    images = sorted(filter(Path.is_dir, parent.iterdir()), key=os.path.getmtime, reverse=True)
    with tempfile.TemporaryDirectory(dir=parent) as removed:
        for image in images[_KEPT_IMAGES:]:
            image.rename(Path(removed, image.name))  # in one step, so that none is seen in part


def _compile(source: Path, work: Path) -> Path:
    import mpy_cross

    # make cannot cope with spaces, so it is given only relative paths.
    shutil.copytree(PORT, work, dirs_exist_ok=True)
    (work / "micropython").symlink_to(source, target_is_directory=True)
    (work / "protocol.h").write_text(protocol.c_header())
    settings = {
        "MAKEFLAGS": "",
        "PYTHONSAFEPATH": "",  # MicroPython's scripts import their neighbours
        "MICROPY_MPYCROSS": str(mpy_cross.mpy_cross),
        # Or the version text would hold today's date and the commit of a surrounding repository.
        "MICROPY_GIT_TAG": f"v{prerequisites.VERSION}",
        "MICROPY_GIT_HASH": "unknown",
        "SOURCE_DATE_EPOCH": "1744675200",
    }
    make = ["make", f"-j{os.cpu_count() or 1}", f"PYTHON={shlex.quote(sys.executable)} -B"]
    image = work / "image"
    image.mkdir()
    for floats, products in _PRODUCTS.items():
        done = subprocess.run(
            [*make, f"FLOATS={floats}", *products],
            cwd=work,
            env=os.environ | settings,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise PillboxError(f"The chip core did not build from {source}:\n{done.stderr[-4000:]}")
        for name in products:
            shutil.copy(work / name, image)
    return image


if __name__ == "__main__":
    try:
        print(set_up())
    except PillboxError as error:
        sys.exit(str(error))
