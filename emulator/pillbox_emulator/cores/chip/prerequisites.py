"""What the build needs from outside: MicroPython's source and the ARM compiler."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from pillbox_base import paths
from pillbox_base.errors import PillboxError

VERSION = "1.25.0"
_SUITE = "trixie"
_ARCHIVE = f"micropython_{VERSION}+ds.orig.tar.xz"
_SHA256 = "7b25be99a502f070b2de81dafc08da7051d992325d6e67daa9045a918fffdbea"
_PACKAGES = ("make", "gcc-arm-none-eabi", "libnewlib-arm-none-eabi")

_GET_SOURCE = f"""Get it with
  git clone --depth 1 --branch v{VERSION} https://github.com/micropython/micropython
and set MICROPYTHON_DIR to that folder."""

_GET_COMPILER = f"""The chip core needs make, arm-none-eabi-gcc and newlib. Install them:
  Debian, Ubuntu, WSL: sudo apt-get install {" ".join(_PACKAGES)}
  Fedora: sudo dnf install make arm-none-eabi-gcc-cs arm-none-eabi-newlib
  macOS: brew install --cask gcc-arm-embedded
Then run `pillbox setup` again."""

_NOT_ON_WINDOWS = """The chip core cannot be built on Windows. Pillbox's wheel has it.
`make dist` builds that, in WSL or on another system."""


def micropython_source() -> Path:
    """MicroPython's source tree: MICROPYTHON_DIR, or Debian's, which is downloaded once."""
    if named := os.environ.get("MICROPYTHON_DIR"):
        if not Path(named, "py", "mkenv.mk").is_file():
            raise PillboxError(f"MICROPYTHON_DIR is {named}, which is not MicroPython's source.")
        return Path(named).resolve()
    folder = paths.cache_folder() / f"micropython-{VERSION}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as work:
            _unpack(_download(Path(work)), Path(work, "tree")).rename(folder)
    return folder


def install_compiler() -> None:
    """Installs it if it is missing, where apt can do so without a password."""
    if shutil.which("apt-get") and not _has_compiler():
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "--non-interactive", "apt-get"]
        if shutil.which(apt[0]):
            install = ["install", "--yes", "--no-install-recommends", *_PACKAGES]
            for command in (["update"], install):
                subprocess.run([*apt, "-qq", *command], stdin=subprocess.DEVNULL, check=False)


def require_compiler() -> None:
    if sys.platform == "win32":
        raise PillboxError(_NOT_ON_WINDOWS)
    if not _has_compiler():
        raise PillboxError(_GET_COMPILER)


def _has_compiler() -> bool:
    if not (shutil.which("make") and shutil.which("arm-none-eabi-gcc")):
        return False
    # Debian packs the C library's headers apart from the compiler.
    command = ["arm-none-eabi-gcc", "-E", "-"]
    return not subprocess.run(command, input=b"#include <alloca.h>", capture_output=True).returncode


def _download(work: Path) -> Path:
    """Runs apt with lists and caches of its own, so that the system's are untouched."""
    if not shutil.which("apt-get"):
        raise PillboxError(f"The chip core needs MicroPython's source. {_GET_SOURCE}")
    for name in ("lists/partial", "cache", "empty"):
        (work / name).mkdir(parents=True)
    # The archive's SHA-256 is checked below, so this machine need not hold the suite's key.
    (work / "sources.list").write_text(f"deb-src [trusted=yes] {_mirror()} {_SUITE} main\n")
    private = {
        "Dir::Etc::SourceList": work / "sources.list",
        "Dir::Etc::SourceParts": work / "empty",
        "Dir::State::Lists": work / "lists",
        "Dir::Cache": work / "cache",
    }
    # Hooks such as Docker's would clean the system's cache after an update.
    (work / "apt.conf").write_text(
        "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n"
    )
    apt = ["apt-get", "-c", "apt.conf", *(f"-o{name}={path}" for name, path in private.items())]
    for command in (["update"], ["source", "--download-only", "micropython"]):
        done = subprocess.run([*apt, *command], cwd=work, capture_output=True, text=True)
    if not (work / _ARCHIVE).is_file():
        problem = done.stderr.strip()
        raise PillboxError(f"apt could not fetch {_ARCHIVE}.\n{problem}\n{_GET_SOURCE}")
    return work / _ARCHIVE


def _mirror() -> str:
    """The Debian mirror that this machine uses."""
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    known = subprocess.run(command, capture_output=True, text=True).stdout.split()
    mirrors = [address for address in known if address.rstrip("/").endswith("/debian")]
    if not mirrors:
        raise PillboxError(f"apt has no Debian mirror for MicroPython's source. {_GET_SOURCE}")
    return mirrors[0]


def _unpack(archive: Path, into: Path) -> Path:
    if hashlib.sha256(archive.read_bytes()).hexdigest() != _SHA256:
        raise PillboxError(f"The downloaded {archive.name} has the wrong SHA-256. {_GET_SOURCE}")
    with tarfile.open(archive) as tar:
        tar.extraction_filter = lambda member, _: member  # the hash vouches for every member
        tar.extractall(into)
    return next(into.iterdir())
