"""Runs the stages, from a module's text to the parts of its `.mpy` file."""

from collections.abc import Callable
from typing import NamedTuple

from pillbox_compiler import backend, dialect, layout, linker, stubs
from pillbox_compiler.layout import Floats
from pillbox_compiler.library import Library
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
            code = _link(unit.text(), floats, assemble, {})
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
    return _built(unit, code) if code else None, outcomes


def game(
    program: Program, floats: Floats, assemble: Assemble = backend.object_file
) -> tuple[dict[str, Built], list[Outcome]]:
    """By name, the modules that have machine code; and what became of each function."""
    marked = sorted(name for name, each in program.modules.items() if each.functions)
    results = {name: module(program, name, floats, assemble) for name in marked}
    outcomes = [outcome for _, own in results.values() for outcome in own]
    return {name: built for name, (built, _) in results.items() if built}, outcomes


def library(
    program: Program, floats: Floats, assemble: Assemble = backend.object_file
) -> tuple[dict[str, Built], list[Outcome]]:
    """Likewise for /flash. Its modules need each other's code, so any failure is raised."""
    blocks = {}
    for unit in Library(program, floats).units.values():
        others = {
            signature.symbol: layout.IMPORTS_CODE + unit.code_of(function.module)
            for function, signature in unit.called_elsewhere.items()
        }
        blocks[unit] = _link(unit.text(), floats, assemble, others)
    linker.join(list(blocks.values()))
    return {unit.module.name: _built(unit, code) for unit, code in blocks.items()}, []


def runtime(floats: Floats, assemble: Assemble = backend.object_file) -> linker.Code:
    """For `pillbox/_machine.py`."""
    return _link(dialect.runtime(floats).whole(), floats, assemble, {})


def _built(unit: Unit, code: linker.Code) -> Built:
    return Built(stubs.with_stubs(unit), code, list(unit.tables.names))


def _link(text: str, floats: Floats, assemble: Assemble, others: dict[str, int]) -> linker.Code:
    exports = {name: at for at, name in enumerate(dialect.runtime(floats).exports)}
    return linker.link(assemble(text, floats), exports | others, layout.function_table(floats))
