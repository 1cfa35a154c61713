"""Rewrites a module for the chip: each compiled function is left empty, for the runtime to fill."""

import ast
import re
from collections import defaultdict
from typing import TYPE_CHECKING

from pillbox_compiler import checks, lambdas, marks
from pillbox_compiler.edits import Edits, end, start
from pillbox_compiler.program import Class, Function

if TYPE_CHECKING:
    from pillbox_compiler.library import Library
    from pillbox_compiler.unit import Unit

DECORATOR = "_machine_"
MODULES = "_modules_"


def with_stubs(unit: "Unit") -> str:
    """Its first function is only a place for the machine code."""
    module = unit.module
    edits = Edits(module.text, module.tree)
    link = f"from pillbox._machine import link as {DECORATOR}; {DECORATOR} = {DECORATOR}(lambda: 0)"
    edits.put_before(first := checks.first_statement(module.tree), link)
    bind = f"{DECORATOR}(({''.join(f'{each}, ' for each in unit.tables.constants)}))"
    if not unit.library:
        edits.put_before(first, bind)
    else:
        if MODULES in bind:
            bind = f"from sys import modules as {MODULES}; {bind}; del {MODULES}"
        edits.put_after(_last_needed(unit), bind)
        _leave_out_spare_names(unit.library, unit, edits)
    nodes = [function.marked.node for function in unit.functions]
    for function, node in zip(unit.functions, nodes, strict=True):
        stub = ""
        if unit.needs_object(function):
            edits.add_line(node.lineno, f"@{DECORATOR}")
            # Until it has its code, it raises NameError.
            stub = f"def {node.name}({_parameters(node, edits)}): {MODULES}"
        edits.replace(start(node), end(node), _with_makers(function, stub))
    for each in module.marks.classes:
        if _may_own_floats(unit, module.classes[each]):
            edits.add_line(each.lineno, f"@{DECORATOR}")
    checks.add_checks(module.tree, module.marks, edits, nodes)
    return edits.result()


def _with_makers(function: Function, stub: str) -> str:
    """The maker of each `lambda` stands on its line, for tracebacks."""
    node = function.marked.node
    makers = defaultdict(list)
    for each in lambdas.in_function(function):
        makers[max(each.lineno - node.lineno - stub.count("\n"), 1)].append(
            lambdas.maker(function, each)
        )
    indent = function.module.text.split("\n")[node.lineno - 1][: node.col_offset]
    lines = [
        indent + "; ".join(makers[at]) if at in makers else ""
        for at in range(1, max(makers, default=0) + 1)
    ]
    return "\n".join([stub, *lines])


def _last_needed(unit: "Unit") -> ast.stmt:
    """The last import or statement that binds something that a library's machine code is given."""
    wanted = {name for text in unit.tables.constants for name in re.findall(r"\w+", text)}
    return next(
        node
        for node in reversed(unit.module.tree.body)
        if isinstance(node, ast.Import | ast.ImportFrom) or wanted & set(marks.bound_names(node))
    )


def _leave_out_spare_names(library: "Library", unit: "Unit", edits: Edits) -> None:
    """Each would take heap, and make every later search among MicroPython's names longer."""
    for node in unit.module.tree.body:
        match node:
            case ast.Assign([ast.Name(name)]) if library.is_spare(unit.module, name):
                edits.replace(start(node), end(node), "pass")
            case ast.ImportFrom("pillbox", [ast.alias("compiled", None)]):
                edits.replace(start(node), end(node), "pass")
            case ast.ImportFrom(str(origin), aliases, 0):
                kept = [n for n in aliases if n.asname or not library.is_spare(unit.module, n.name)]
                shorter = ast.unparse(ast.ImportFrom(origin, kept, 0))
                edits.replace(
                    start(node), end(node), shorter if kept else f"__import__({origin!r})"
                )


def _may_own_floats(unit: "Unit", definition: Class, depth: int = 0) -> bool:
    """Not if anything may come between a store and the instance."""
    node, module = definition.node, definition.module
    others = [ast.unparse(d) for d in node.decorator_list if d is not module.marks.mark(node)]
    bases = [unit.program.meaning(module, base) for base in node.bases]
    return (
        not unit.program.may_be_bypassed(definition)
        and all(each in ("dataclass", "dataclasses.dataclass") for each in others)
        and not {"__setattr__", "__delattr__"} & definition.bindings.keys()
        and depth < 10
        and all(isinstance(b, Class) and _may_own_floats(unit, b, depth + 1) for b in bases)
    )


def _parameters(node: marks.Function, edits: Edits) -> str:
    heading = node.args

    def listed(parameter: ast.arg, default: ast.expr | None) -> str:
        return f"{parameter.arg}=({edits.text(default)})" if default else parameter.arg

    positional = [*heading.posonlyargs, *heading.args]
    defaults = [None] * (len(positional) - len(heading.defaults)) + [*heading.defaults]
    parts = list(map(listed, positional, defaults))
    if heading.vararg or heading.kwonlyargs:
        parts.append(f"*{heading.vararg.arg if heading.vararg else ''}")
    parts += map(listed, heading.kwonlyargs, heading.kw_defaults)
    return ", ".join([*parts, f"**{heading.kwarg.arg}"] if heading.kwarg else parts)
