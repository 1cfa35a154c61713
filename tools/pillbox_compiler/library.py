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
        if module not in self.units or name in self.taken_as_objects:
            return False
        if name in self._globals_read[module] or name in self._reached_from_outside:
            return False
        if name in self._imported_to_read and (module.name, name) in self._imports:
            return False
        if name in self._in_bodies and not name.startswith("_"):  # as a module's attribute, say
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
    def _bytecode(self) -> dict[Module, list[ast.AST]]:
        """The nodes of all that is not compiled."""
        compiled = {
            statement
            for unit in self.units.values()
            for function in unit.functions
            for statement in function.marked.node.body
        }
        return {
            module: [
                node
                for root in module.nodes
                if isinstance(root, ast.Module | ast.Lambda)
                for node in _walk(root, compiled)
            ]
            for module in self.program.modules.values()
        }

    @cached_property
    def _globals_read(self) -> dict[Module, set[str]]:
        return {
            module: {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
            for module, nodes in self._bytecode.items()
        }

    @cached_property
    def _reached_from_outside(self) -> set[str]:
        """The names that bytecode may take from any module, as attributes or to export them."""
        names = set()
        for nodes in self._bytecode.values():
            for node in nodes:
                match node:
                    case ast.Attribute(ast.Name("self")):
                        pass
                    case ast.Attribute(_, name) | ast.Constant(str(name)) | ast.alias(name, str()):
                        names.add(name)
        return names

    @cached_property
    def _imported_to_read(self) -> set[str]:
        return {
            node.name
            for module, nodes in self._bytecode.items()
            for node in nodes
            if isinstance(node, ast.alias) and node.name in self._globals_read[module]
        }

    @cached_property
    def _imports(self) -> set[tuple[str | None, str]]:
        """Each name that is imported, with the module that it is taken from."""
        return {
            (node.module, alias.name)
            for nodes in self._bytecode.values()
            for node in nodes
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }


def _walk(node: ast.AST, leaving_out: set[ast.stmt]) -> Iterator[ast.AST]:
    """Not into annotations, which MicroPython ignores."""
    yield node
    ignored = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in leaving_out and child not in ignored:
            yield from _walk(child, leaving_out)
