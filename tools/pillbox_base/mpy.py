"""Compiles console code with mpy-cross, and keeps the results."""

import ast
import hashlib
import os
import subprocess
import tempfile
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from pillbox_base import build_cache, machine_code, paths
from pillbox_base.errors import PillboxError
from pillbox_base.sources import Source
from pillbox_compiler import backend, program
from pillbox_compiler.checks import with_checks
from pillbox_compiler.layout import Floats

PREBUILT = paths.ROOT / "machine-code"

_RUNTIME = "pillbox._machine"
_EXTENDED = ("_dicts", "_records")  # see pillbox_compiler/extensions.py
_ARCHITECTURE = "armv7emsp"  # a chip with double floats loads this too
# The rest of /flash has no line numbers: its faults show on the host core too, which has them.
_WITH_LINES = ("firmware/chips/", "firmware/drivers/")


def compiled(files: Mapping[str, Source], floats: Floats) -> dict[str, bytes]:
    """The bytes that a board gets. Only what stands in /flash itself stays as source."""
    built = with_machine_code(files, floats)
    result = {}
    for path, source in files.items():
        if path.endswith("/__init__.py") and _is_only_a_docstring(source.text):
            continue  # a folder is a package without it, and each file slows every launch
        if "/" in path:
            result[path.removesuffix(".py") + ".mpy"] = built.get(_module_name(path)) or (
                _as_bytecode(source, _file_name(path))
            )
        else:
            result[path] = source.text.encode()
    return result


def with_machine_code(files: Mapping[str, Source], floats: Floats) -> dict[str, bytes]:
    """The modules that have any, by name. A wheel carries them, for where llvmlite is missing."""
    if not backend.version():
        return {file.stem: file.read_bytes() for file in (PREBUILT / floats).glob("*.mpy")}
    modules = {
        _module_name(path): program.Source(_file_name(path), source.text)
        for path, source in files.items()
        if "/" in path and source.origin
    }
    built = machine_code.build(modules, floats, _compile_for_flash, is_library=True).files
    if runtime := modules.get(_RUNTIME):
        bytecode = _compile_for_flash(runtime.text, runtime.file)
        built[_RUNTIME] = machine_code.with_runtime(bytecode, floats)
    for name in filter(modules.__contains__, _EXTENDED):
        bytecode = _compile_for_flash(modules[name].text, modules[name].file)
        built[name] = machine_code.with_extension(name, bytecode, floats)
    return built


def _is_only_a_docstring(text: str) -> bool:
    tree = ast.parse(text)
    return len(tree.body) == 1 and ast.get_docstring(tree) is not None


@lru_cache(maxsize=512)
def _as_bytecode(source: Source, name: str) -> bytes:
    """Only Pillbox's own files lose their line numbers, and with them their `assert`s."""
    compile_text = _compile_for_flash if source.origin else compile_module
    return compile_text(with_checks(source.text, at_entry_only=True), name)


def _compile_for_flash(text: str, name: str) -> bytes:
    """Every game has this code in its heap, so it has nothing that it can run without."""
    text = text.replace("\nfrom micropython import const\n", "\n\n")  # mpy-cross knows the name
    return compile_module(text, name, with_lines=name.startswith(_WITH_LINES))


def _file_name(path: str) -> str:
    return path.partition("/")[2]


def _module_name(path: str) -> str:
    name = _file_name(path).removeprefix("stdlib/").removesuffix(".py")
    return name.removesuffix("/__init__").replace("/", ".")


@lru_cache(maxsize=512)
def compile_module(text: str, name: str, with_lines: bool = True) -> bytes:
    """`.mpy` for both boards. `name` is what tracebacks will call the file."""
    import mpy_cross

    inputs = f"{os.stat(mpy_cross.mpy_cross).st_size} {_ARCHITECTURE} {name!r} {with_lines} {text}"
    key = f"{hashlib.sha256(inputs.encode()).hexdigest()[:32]}.mpy"
    if not (code := build_cache.read("mpy", key)):
        code = _run_compiler(mpy_cross.mpy_cross, strip_type_checking(text), name, with_lines)
        build_cache.write("mpy", key, code)
    return code


def _run_compiler(program: str, text: str, name: str, with_lines: bool) -> bytes:
    """On Windows its arguments lose all letters but the local code page's, so it gets only ASCII.

    Hence the relative paths, and a stand-in for the name, of the same length in bytes.
    """
    stand_in = bytes(min(byte, 0x7F) for byte in name.encode())
    with tempfile.TemporaryDirectory(prefix="pillbox-", ignore_cleanup_errors=True) as folder:
        Path(folder, "module.py").write_bytes(text.encode())
        options = [f"-march={_ARCHITECTURE}", "-s", stand_in.decode(), "-o", "module.mpy"]
        if not with_lines:
            options.append("-O3")
        run = subprocess.run(
            [program, *options, "module.py"], cwd=folder, capture_output=True, encoding="utf-8"
        )
        if run.returncode:
            reason = run.stderr.replace('"module.py"', f'"{name}"')
            reason = reason.removeprefix("Traceback (most recent call last):\n")
            raise PillboxError(f"MicroPython cannot compile {name}:\n{reason.rstrip()}")
        return Path(folder, "module.mpy").read_bytes().replace(stand_in, name.encode(), 1)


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
