"""What goes on a console's /flash: one list of files for both cores and for the flasher."""

import ast
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pillbox_emulator import archive, binding, folding, paths, renaming, shrinking
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.files import replacing
from pillbox_emulator.system.board import DEFAULT_PANEL, Board, load_board

CORE_SDK = ("__init__", "screen", "buttons", "sound", "save", "scene", "_savedata")
CLUSTER = 512
_ARCHITECTURE = "armv7emsp"
_FLASH_BUDGET = 48_128 - 4096  # the smallest board's, less what stays free for its owner
# These are loaded before a game starts, and freed again.
_PASSING = (
    *("config", "panels", "panel_start", "card_start", "card_saves"),
    *("startup", "kept", "library"),
)
_SDK_POINTER = 'import firmware\n__path__ = "/_/p"\n'


class Source(NamedTuple):
    text: str
    origin: Path | None = None  # None if it was generated


def sources(
    board: Board, panel: str = DEFAULT_PANEL, glass: Mapping[str, object] | None = None
) -> dict[str, Source]:
    """The firmware and the core of the SDK, by path below /flash."""
    files = {f"pillbox/{name}.py": _read(paths.SDK / f"{name}.py") for name in core_sdk()}
    for file in sorted(paths.FIRMWARE.rglob("*.py")):
        name = file.relative_to(paths.FIRMWARE)
        files[name.name if name.parts[0] == "root" else f"firmware/{name.as_posix()}"] = _read(file)
    # Games get this font from their ROMs, but the system screens need it with no card.
    files["firmware/tiny.py"] = _read(paths.SDK / "_tiny.py")
    settings = {"WIRING": board.wiring, "PANEL": panel, "GLASS": dict(glass or {})}
    files["firmware/config.py"] = Source("".join(f"{k} = {v!r}\n" for k, v in settings.items()))
    files["SKIPSD"] = Source("")  # or a pyboard would boot from its card
    return files


def script_sources(script: str) -> dict[str, Source]:
    """A script as main.py, beside the SDK modules that it may need and no firmware."""
    names = core_sdk() | optional_sdk(script)
    files = {f"pillbox/{name}.py": _read(paths.SDK / f"{name}.py") for name in sorted(names)}
    return files | {"main.py": Source(script)}


def compiled(files: Mapping[str, Source], debug: bool = False) -> dict[str, bytes]:
    """The bytes that a board gets. Only what stands in /flash itself stays as source.

    With the firmware there, its modules and the SDK's are packed into firmware.bin. Each of the
    two packages is then one small module that points `import` into that file.

    To save heap, private names are respelled and there are no line numbers. `debug` keeps
    both, for tracebacks that can be read.
    """
    texts = {name: source.text for name, source in files.items()}
    result = {name: texts.pop(name).encode() for name in files if "/" not in name}
    reader = texts.pop("firmware/archive.py", None)
    if reader is None:
        return result | _compile_all(texts)
    texts["firmware/__init__.py"] += reader
    texts["pillbox/__init__.py"] += _SDK_POINTER
    modules = _compile_all(texts) if debug else _compile_small(texts)
    for package in ("firmware", "pillbox"):
        result[f"{package}.mpy"] = modules.pop(f"{package}/__init__.mpy")
    # Each module's path stays on the heap, so the two folders are just f and p.
    modules = {name[0] + name[name.index("/") :]: mpy for name, mpy in modules.items()}
    return result | {"firmware.bin": archive.pack(modules, _FLASH_BUDGET - flash_used(result))}


def private_spellings(modules: Mapping[str, str]) -> dict[str, str]:
    """What these modules' private names are called on the console."""
    optional = [f for f in sorted(paths.SDK.glob("*.py")) if f"pillbox/{f.name}" not in modules]
    outsiders = [strip_type_checking(_read(file).text) for file in optional]
    return renaming.plan(_folded(modules), outsiders)


def flash_used(files: Mapping[str, bytes]) -> int:
    folders = {folder for name in files for folder in Path(name).parents[:-1]}
    return CLUSTER * (len(folders) + sum(-(-len(data) // CLUSTER) for data in files.values()))


def core_sdk() -> set[str]:
    """The SDK modules on /flash: the contract's, and all that they import at top level."""
    return _with_imports({name for name in CORE_SDK if (paths.SDK / f"{name}.py").exists()})


def optional_sdk(*program: str) -> set[str]:
    """The other SDK modules that these sources need: all private ones, and what they import."""
    names = {file.stem for file in paths.SDK.glob("_*.py")}
    for text in program:
        names |= _sdk_imports(text, anywhere=True)
    return _with_imports(names) - core_sdk()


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


def compile_module(text: str, name: str, line_numbers: bool = True) -> bytes:
    """`.mpy` for both boards. `name` is what tracebacks will call the file."""
    import mpy_cross

    compiler = mpy_cross.mpy_cross
    if name.startswith(("pillbox/", "pillbox.")) and "@micropython.native" in text:
        text = binding.bind_globals(text)
    options = [f"-march={_ARCHITECTURE}", "-O0" if line_numbers else "-O3", "-s", name]
    cached = _cache_file("mpy", f"{options}{text}", ".mpy")
    if not cached.exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            source, result = Path(folder, "module.py"), Path(folder, "module.mpy")
            source.write_bytes(strip_type_checking(text).encode())
            command = [compiler, *options, "-o", result, source]
            run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
            if run.returncode:
                reason = run.stderr.replace(str(source), name)
                reason = reason.removeprefix("Traceback (most recent call last):\n")
                raise PillboxError(f"MicroPython cannot compile {name}:\n{reason.rstrip()}")
            result.replace(cached)
    return cached.read_bytes()


def _compile_all(texts: Mapping[str, str]) -> dict[str, bytes]:
    return {n.removesuffix(".py") + ".mpy": compile_module(text, n) for n, text in texts.items()}


def _compile_small(texts: Mapping[str, str]) -> dict[str, bytes]:
    """The rewriting takes most of a second, so its result is kept."""
    code = (__file__, *(str(each.__file__) for each in (binding, folding, renaming, shrinking)))
    rules = [*map(Path, code), renaming.BUILTINS]
    inputs = [file.read_bytes() for file in (*rules, *sorted(paths.SDK.glob("*.py")))]
    cached = _cache_file("firmware", repr((texts, inputs)), ".json")
    if not cached.exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        modules = {name: mpy.hex() for name, mpy in _shrunk(texts)}
        with replacing(cached) as file:
            file.write(json.dumps(modules).encode())
    return {name: bytes.fromhex(mpy) for name, mpy in json.loads(cached.read_bytes()).items()}


def _shrunk(texts: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    spellings = private_spellings(texts)
    for name, text in _folded(texts).items():
        stem = name.removesuffix(".py")
        # A module's name is on the heap anyway, so tracebacks give that for its file.
        name = stem.removesuffix("/__init__").replace("/", ".")
        text = shrinking.shrink(text, Path(stem).name in _PASSING)
        yield f"{stem}.mpy", renaming.apply(compile_module(text, name, False), spellings)


def _folded(texts: Mapping[str, str]) -> dict[str, str]:
    modules = {
        shrinking.flattened(name).removesuffix(".py").replace("/", "."): shrinking.flattened(
            strip_type_checking(text)
        )
        for name, text in texts.items()
    }
    assert len(modules) == len(texts), "a driver has the name of another module"
    return {name.replace(".", "/") + ".py": text for name, text in folding.fold(modules).items()}


def _cache_file(folder: str, inputs: str, suffix: str) -> Path:
    import mpy_cross

    key = hashlib.sha256(f"{os.stat(mpy_cross.mpy_cross).st_size}{inputs}".encode()).hexdigest()
    return paths.cache_folder() / folder / f"{key[:32]}{suffix}"


def _read(file: Path) -> Source:
    return Source(file.read_text(encoding="utf-8"), file)


def _with_imports(names: set[str]) -> set[str]:
    found, waiting = set(), list(names)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found.add(name)
            waiting += _sdk_imports(_read(paths.SDK / f"{name}.py").text, anywhere=False)
    return found


@cache
def _sdk_imports(text: str, anywhere: bool) -> frozenset[str]:
    tree = ast.parse(text)
    dotted: list[str] = []
    for node in ast.walk(tree) if anywhere else tree.body:
        if isinstance(node, ast.Import):
            dotted += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = ".".join(filter(None, ["pillbox" if node.level else "", node.module]))
            dotted += [f"{base}.{alias.name}" for alias in node.names]
    names = {name.split(".")[1] for name in dotted if name.startswith("pillbox.")}
    return frozenset(name for name in names if (paths.SDK / f"{name}.py").exists())


if __name__ == "__main__":
    chosen = load_board(*sys.argv[1:])
    all_sources = sources(chosen)
    modules = _compile_all({n: s.text for n, s in all_sources.items() if "/" in n})
    for path, content in sorted(modules.items()):
        print(f"{len(content):7}   {path}, before packing")
    contents = compiled(all_sources)
    for path, content in sorted(contents.items()):
        print(f"{len(content):7} {path}")
    print(f"{flash_used(contents):7} of {chosen.chip['flash_usable']} bytes, in whole clusters")
