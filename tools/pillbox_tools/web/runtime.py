"""MicroPython's official WebAssembly build: one pinned npm package, kept once it is fetched."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_base.files import write_bytes

VERSION = "1.29.0-6"
PACKAGE = f"@micropython/micropython-webassembly-pyscript@{VERSION}"
ARCHIVE = f"micropython-micropython-webassembly-pyscript-{VERSION}.tgz"  # as npm names it
_SHA512 = "kLwGPJFsLY/2aUPmzZxpvauFSmKc0SlJWVvvEttULR0poVQ6W9HV//1fUJyxrGWAxCVDw9aYqJ0LAog0ZLjYVA=="
_DOWNLOAD_SECONDS = 180


class Runtime(NamedTuple):
    script: str
    wasm: bytes


def load_runtime() -> Runtime:
    with tarfile.open(fileobj=io.BytesIO(fetch_runtime().read_bytes())) as archive:

        def read(name: str) -> bytes:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            return member.read()

        return Runtime(read("micropython.mjs").decode(), read("micropython.wasm"))


def fetch_runtime() -> Path:
    """The package's archive, from the wheel or the cache, or else downloaded into the cache."""
    cached = paths.cache_folder() / "web" / ARCHIVE
    for file in (paths.ROOT / "web" / ARCHIVE, cached):
        if _is_genuine(file):
            return file
    npm = shutil.which("npm")
    if npm is None:
        raise PillboxError(
            f"The web export needs the npm package {PACKAGE}. Install npm (it comes with "
            f"Node.js) and try again, or put that package's archive at {cached}"
        )
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", "--ignore-scripts", "--loglevel=error", PACKAGE]
        try:
            run = subprocess.run(
                command,
                cwd=folder,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_DOWNLOAD_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise PillboxError(f"npm did not finish downloading {PACKAGE}.") from None
        if run.returncode:
            raise PillboxError(f"npm could not download {PACKAGE}:\n{run.stderr.strip()}")
        download = Path(folder, ARCHIVE)
        if not _is_genuine(download):
            raise PillboxError(f"What npm gave for {PACKAGE} has the wrong checksum: not used.")
        write_bytes(cached, download.read_bytes())
    return cached


def _is_genuine(file: Path) -> bool:
    if not file.is_file():
        return False
    return hashlib.sha512(file.read_bytes()).digest() == base64.b64decode(_SHA512)
