"""Rewrites a module for the chip: each compiled function is left empty, for the runtime to fill."""

import ast

from pillbox_compiler import checks, marks
from pillbox_compiler.edits import Edits, end, start
from pillbox_compiler.program import Class
from pillbox_compiler.unit import Unit

_DECORATOR = "_machine_"


def with_stubs(unit: Unit) -> str:
    """Its first function is only a place for the machine code."""
    module = unit.module
    edits = Edits(module.text, module.tree)
    constants = "".join(f"{each}, " for each in unit.tables.constants)
    link = f"from pillbox._machine import link as {_DECORATOR}"
    edits.put_before(
        checks.first_statement(module.tree),
        f"{link}; {_DECORATOR} = {_DECORATOR}(lambda: 0, ({constants}))",
    )
    nodes = [function.marked.node for function in unit.functions]
    for function, node in zip(unit.functions, nodes, strict=True):
        stub = ""
        if unit.needs_object(function):
            edits.add_line(node.lineno, f"@{_DECORATOR}")
            stub = f"def {node.name}({_parameters(node, edits)}): pass"
        edits.replace(start(node), end(node), stub)
    for each in module.marks.classes:
        if _may_own_floats(unit, module.classes[each]):
            edits.add_line(each.lineno, f"@{_DECORATOR}")
    checks.add_checks(module.tree, module.marks, edits, nodes)
    return edits.result()


def _may_own_floats(unit: Unit, definition: Class, depth: int = 0) -> bool:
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
