"""Keeps the results of slow steps, under a digest of all that went into them."""

import hashlib
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import PIL

from pillbox_base import build_cache, paths

_TOOLS = Path(__file__).resolve().parents[1]
_RECIPES = [_TOOLS / folder for folder in ("rom", "rom/convert", "rom/language")]
_RECIPES += [paths.SDK, paths.SDK / "_sound", paths.STDLIB]

T = TypeVar("T")


def digest(*parts: object) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part if type(part) is bytes else ascii(part).encode()).digest())
    return whole.hexdigest()


class Cache:
    """Make one for each build: it notices changes to the converters and the SDK when it is made."""

    def __init__(self) -> None:
        code = [path.read_bytes() for folder in _RECIPES for path in sorted(folder.glob("*.py"))]
        self._recipe = digest(PIL.__version__, *code)

    def get_or_make(self, key: str, make: Callable[[], T]) -> T:
        value: T | None = self.get(key)
        if value is None:
            self.put(key, value := make())
        return value

    def get(self, key: str) -> Any:
        """What was put under this key, or None if nothing was or it has been damaged since."""
        stored = build_cache.read("assets", digest(self._recipe, key)) or b""
        checksum, content = stored[:32], stored[32:]
        return pickle.loads(content) if hashlib.sha256(content).digest() == checksum else None

    def put(self, key: str, value: object) -> None:
        content = pickle.dumps(value)
        checksum = hashlib.sha256(content).digest()
        build_cache.write("assets", digest(self._recipe, key), checksum + content)
