"""Runs the stages, from a module's text to the parts of its `.mpy` file."""

from collections.abc import Callable
from typing import NamedTuple

from pillbox_compiler import backend, dialect, layout, linker, stubs
from pillbox_compiler.layout import Floats
from pillbox_compiler.program import Program
from pillbox_compiler.report import Outcome
from pillbox_compiler.unit import Unit

# Turns IR into an object file, as `backend.object_file` does. It may remember the results.
Assemble = Callable[[str, Floats], bytes]


class Built(NamedTuple):
    """For `mpy_file.with_code`, once mpy-cross has compiled the text."""

    text: str
    code: linker.Code
    names: list[str]


def module(
    program: Program, name: str, floats: Floats, assemble: Assemble = backend.object_file
) -> tuple[Built | None, list[Outcome]]:
    """None if all of it stays as bytecode."""
    unit = Unit(program, program.modules[name], floats)
    code, failure = None, ""
    if not backend.version():
        failure = "llvmlite is not installed"
    elif unit.functions:
        try:
            code = _link(unit.text(), floats, assemble)
        except linker.LinkError as error:
            failure = str(error)
        except Exception as error:  # the game still runs, so this must not stop its build
            failure = f"the compiler failed on this module, with {type(error).__name__}"
    outcomes = []
    for function in unit.module.functions.values():
        node = function.marked.node
        outcome = Outcome(unit.module.file, function.marked.name, node.lineno, node.end_lineno or 0)
        if obstacle := unit.obstacle(function):
            outcome = outcome._replace(reason=obstacle.reason, reason_line=obstacle.line)
        elif code and (body := unit.body(function)):
            size = sum(code.sizes.get(symbol, 0) for symbol in unit.symbols(function))
            outcome = outcome._replace(size=size, slow_lines=tuple(body.slow_lines))
        else:
            outcome = outcome._replace(reason=failure, reason_line=node.lineno)
        outcomes.append(outcome)
    built = Built(stubs.with_stubs(unit), code, list(unit.tables.names)) if code else None
    return built, outcomes


def runtime(floats: Floats, assemble: Assemble = backend.object_file) -> linker.Code:
    """For `pillbox/_machine.py`."""
    return _link(dialect.runtime(floats).whole(), floats, assemble)


def _link(text: str, floats: Floats, assemble: Assemble) -> linker.Code:
    exports = dialect.runtime(floats).exports
    return linker.link(assemble(text, floats), exports, layout.function_table(floats))
