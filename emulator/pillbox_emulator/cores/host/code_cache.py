"""Keeps the compiled firmware and SDK between runs, since lowering them is most of a first boot."""

import hashlib
import marshal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType

from pillbox_base import build_cache, paths
from pillbox_compiler import checks, edits, marks

_BASE = Path(paths.__file__).parent
_COMPILER_FILES = [*sorted(_BASE.glob("*.py")), Path(__file__).with_name("compiler.py")]
_COMPILER_FILES += [Path(str(module.__file__)) for module in (checks, edits, marks)]


def remembered(file_name: str, inputs: str, build: Callable[[], CodeType]) -> CodeType:
    """One cache file for each source file, good while `inputs` and the compiler stay the same."""
    if not any(map(Path(file_name).is_relative_to, (paths.FIRMWARE, paths.SDK, paths.STDLIB))):
        return build()
    key = _digest(sys.version + file_name).hex()
    stamp = _compiler_stamp() + _digest(inputs)
    kept = build_cache.read("host", key)
    if kept and kept.startswith(stamp):
        with suppress(EOFError, ValueError):
            code: CodeType = marshal.loads(kept[len(stamp) :])
            return code
    code = build()
    build_cache.write("host", key, stamp + marshal.dumps(code))
    return code


@cache
def _compiler_stamp() -> bytes:
    return _digest("".join(file.read_text("utf-8") for file in _COMPILER_FILES))


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogateescape")).digest()[:16]
