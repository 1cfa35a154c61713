"""Compiles console code with mpy-cross, and keeps the results."""

import ast
import hashlib
import os
import subprocess
import tempfile
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from pillbox_emulator import paths
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.system.sources import SYSTEM, Source

_ARCHITECTURE = "armv7emsp"  # a chip with double floats loads this too


def compiled(files: Mapping[str, Source]) -> dict[str, bytes]:
    """The bytes that a board gets. Only what stands in /flash itself stays as source."""
    result = {}
    for path, source in files.items():
        if "/" in path:
            name = path.removeprefix(f"{SYSTEM}/")
            result[path.removesuffix(".py") + ".mpy"] = compile_module(source.text, name)
        else:
            result[path] = source.text.encode()
    return result


@lru_cache(maxsize=512)
def compile_module(text: str, name: str) -> bytes:
    """`.mpy` for both boards. `name` is what tracebacks will call the file."""
    import mpy_cross

    options = [f"-march={_ARCHITECTURE}", "-s", name]
    key = hashlib.sha256(f"{os.stat(mpy_cross.mpy_cross).st_size}{options}{text}".encode())
    cached = paths.cache_folder() / "mpy" / f"{key.hexdigest()[:32]}.mpy"
    if not cached.exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            Path(folder, "module.py").write_bytes(strip_type_checking(text).encode())
            # Relative names, because on Windows mpy-cross cannot take every letter of a path.
            command = [mpy_cross.mpy_cross, *options, "-o", "module.mpy", "module.py"]
            run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
            if run.returncode:
                reason = run.stderr.replace('"module.py"', f'"{name}"')
                reason = reason.removeprefix("Traceback (most recent call last):\n")
                raise PillboxError(f"MicroPython cannot compile {name}:\n{reason.rstrip()}")
            Path(folder, "module.mpy").replace(cached)
    return cached.read_bytes()


def strip_type_checking(text: str) -> str:
    """Blank out the blocks under `TYPE_CHECKING`, and the flag unless it is still read.

    Line numbers stay.
    """
    if "TYPE_CHECKING" not in text:
        return text
    lines = text.split("\n")
    flags, blocks, others = [], [], []
    for node in ast.parse(text).body:
        match node:
            case ast.Assign([ast.Name("TYPE_CHECKING")], ast.Constant(False)):
                if ";" not in lines[node.lineno - 1]:
                    flags.append(node)
            case ast.If(test=ast.Name("TYPE_CHECKING"), orelse=[]):
                blocks.append(node)
            case _:
                others += lines[node.lineno - 1 : node.end_lineno]
    still_read = any("TYPE_CHECKING" in line for line in others)
    for node in blocks if still_read else (*flags, *blocks):
        assert node.end_lineno is not None
        lines[node.lineno - 1 : node.end_lineno] = [""] * (node.end_lineno - node.lineno + 1)
    return "\n".join(lines)
