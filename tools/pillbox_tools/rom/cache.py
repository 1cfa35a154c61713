"""Keeps the results of slow steps, under a digest of all that went into them."""

import contextlib
import hashlib
import pickle
from pathlib import Path
from typing import Any

import PIL

from pillbox_emulator import paths
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.files import write_bytes

_TOOLS = Path(__file__).resolve().parents[1]
_RECIPES = [_TOOLS / folder for folder in ("rom", "rom/convert", "rom/language")]
_RECIPES += [paths.SDK, paths.STDLIB]


def digest(*parts: object) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part if type(part) is bytes else ascii(part).encode()).digest())
    return whole.hexdigest()


class Cache:
    """Make one for each build: it notices changes to the converters and the SDK when it is made."""

    def __init__(self) -> None:
        self._folder = paths.cache_folder() / "assets"
        code = [path.read_bytes() for folder in _RECIPES for path in sorted(folder.glob("*.py"))]
        self._recipe = digest(PIL.__version__, *code)

    def get(self, key: str) -> Any:
        """What was put under this key, or None if nothing was or it has been damaged since."""
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, content = stored[:32], stored[32:]
        return pickle.loads(content) if hashlib.sha256(content).digest() == checksum else None

    def put(self, key: str, value: object) -> None:
        content = pickle.dumps(value)
        # A full or read-only disk only makes builds slower.
        with contextlib.suppress(OSError, PillboxError):
            write_bytes(self._path(key), hashlib.sha256(content).digest() + content)

    def _path(self, key: str) -> Path:
        return self._folder / digest(self._recipe, key)
