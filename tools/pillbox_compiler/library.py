"""The modules of /flash, which are compiled together, and more tightly than a game's.

They call each other's code directly, and keep no lines for tracebacks. A module's code is given all
its fixed names at once, so it can be called only when the statements that bind them have run.
"""

import ast
from collections.abc import Iterator
from functools import cached_property

from pillbox_compiler.layout import Floats
from pillbox_compiler.program import Assigned, Function, Module, Program
from pillbox_compiler.unit import Unit


class Library:
    def __init__(self, program: Program, floats: Floats) -> None:
        self.program = program
        self.lowering: list[Function] = []
        self.called_from_afar: set[Function] = set()
        self.taken_as_objects: set[str] = set()  # by compiled code
        units = [Unit(program, module, floats, self) for module in program.modules.values()]
        self.units = {unit.module: unit for unit in units if unit.functions}
        for unit in self.units.values():
            for function in unit.functions:
                unit.body(function)
        # Entries add their parameters' names later, which must not change what is spare.
        self._in_bodies = {name for unit in self.units.values() for name in unit.tables.names}

    def is_spare(self, module: Module, name: str) -> bool:
        """Whether a name need not be bound on the chip, since only machine code has any use for it.

        That is a private int or compiled function, or the importing of one.
        """
        if module not in self.units or name in self.taken_as_objects or name in self._in_bytecode:
            return False
        if name in self._in_bodies:  # as an attribute, say
            return False
        match self.program.lookup(module, name):
            case Function(home) as function:
                is_folded = self.units[module].can_compile(function)
            case Assigned(home, value):
                number = self.program.number(home, value)
                is_folded = isinstance(number, int) and abs(number) < 2**32
            case _:
                return False
        return is_folded and home in self.units and (name.startswith("_") or "._" in home.name)

    @cached_property
    def _in_bytecode(self) -> set[str]:
        """Every name, attribute and string in what is not compiled."""
        compiled = {
            statement
            for unit in self.units.values()
            for function in unit.functions
            for statement in function.marked.node.body
        }
        modules = self.program.modules.values()
        roots = [n for m in modules for n in m.nodes if isinstance(n, ast.Module | ast.Lambda)]
        return {name for root in roots for name in _names_read(root, compiled)}


def _names_read(node: ast.AST, leaving_out: set[ast.stmt]) -> Iterator[str]:
    match node:
        case ast.Name(name, ast.Load()) | ast.Attribute(_, name) | ast.Constant(str(name)):
            yield name
        case ast.alias(name, str()):
            yield name
    for child in ast.iter_child_nodes(node):
        if child not in leaving_out:
            yield from _names_read(child, leaving_out)
