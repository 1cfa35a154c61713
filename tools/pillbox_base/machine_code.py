"""Builds the `.mpy` files of modules that have `@compiled` code, and keeps the results."""

import hashlib
import pickle
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import pillbox_compiler
from pillbox_base import build_cache
from pillbox_compiler import backend, marks
from pillbox_compiler.layout import Floats
from pillbox_compiler.program import Program, Source
from pillbox_compiler.report import Outcome

# Gives the bytecode for a text and a file's name, as `mpy.compile_module` does.
Bytecode = Callable[[str, str], bytes]
_Result = TypeVar("_Result")


class Built(NamedTuple):
    files: dict[str, bytes]  # by module, for those that have any machine code
    outcomes: list[Outcome]
    constants: list[tuple[str, str]]  # as `Program.relied_on`


def build(
    sources: Mapping[str, Source], floats: Floats, bytecode: Bytecode, is_library: bool = False
) -> Built:
    """`sources` are all the modules of a game, or of /flash, by their dotted names."""
    if not any(marks.may_have_marks(source.text) for source in sources.values()):
        return Built({}, [], [])

    def make() -> Built:
        from pillbox_compiler import build, mpy_file

        program, built = Program(sources, is_library), Built({}, [], [])
        compile_all = build.library if is_library else build.game
        modules, outcomes = compile_all(program, floats, _object_file)
        built.outcomes.extend(outcomes)
        for name, parts in modules.items():
            stubs = bytecode(parts.text, sources[name].file)
            built.files[name] = mpy_file.with_code(stubs, parts.code, parts.names, floats)
        built.constants.extend(sorted(program.relied_on) if built.files else ())
        return built

    return _remembered(make, "program", sorted(sources.items()), floats, is_library)


def with_runtime(mpy: bytes, floats: Floats) -> bytes:
    """Completes `pillbox/_machine.py`."""

    def make() -> bytes:
        from pillbox_compiler import build, mpy_file

        return mpy_file.with_code(mpy, build.runtime(floats, _object_file), [], floats)

    return _remembered(make, "runtime", mpy, floats)


def with_extension(name: str, mpy: bytes, floats: Floats) -> bytes:
    """Completes a standard module that has machine code of its own."""

    def make() -> bytes:
        from pillbox_compiler import extensions, mpy_file

        return mpy_file.with_code(mpy, extensions.code(name, floats, _object_file), [], floats)

    return _remembered(make, "extension", name, mpy, floats)


def _object_file(text: str, floats: Floats) -> bytes:
    """An edit to one module seldom changes the IR of the others."""
    return _remembered(lambda: backend.object_file(text, floats), "object", text, floats)


def _remembered(make: Callable[[], _Result], *inputs: object) -> _Result:
    key = hashlib.sha256(_compiler_stamp() + ascii(inputs).encode()).hexdigest()[:32]
    stored = build_cache.read("mpy", key) or b""
    if hashlib.sha256(stored[32:]).digest() == stored[:32]:
        kept: _Result = pickle.loads(stored[32:])
        return kept
    content = pickle.dumps(result := make())
    build_cache.write("mpy", key, hashlib.sha256(content).digest() + content)
    return result


@cache
def _compiler_stamp() -> bytes:
    files = sorted(Path(pillbox_compiler.__file__).parent.rglob("*.py*"))
    files.append(Path(__file__))  # what is kept names this module's classes
    texts = [file.read_bytes() for file in files if file.suffix != ".pyc"]
    return hashlib.sha256(b"".join([str(backend.version()).encode(), *texts])).digest()
