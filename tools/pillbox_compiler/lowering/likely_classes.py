"""Guesses the class of an object whose type is not known, and tests for it."""

import ast
from collections.abc import Iterator, Sequence

from pillbox_compiler import values
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import annotations, boxing, direct, members, names
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.program import Class
from pillbox_compiler.values import Boxed

_LARGEST_REPEATED = 80  # nodes of a loop's body that is lowered twice


def candidates(out: Emitter) -> list[Class]:
    """This module's classes, and those that are sure to exist."""
    return [*dict.fromkeys([*out.unit.module.classes.values(), *_bound_above(out)])]


def is_instance(out: Emitter, word: str, owner: Class) -> str:
    """It may be false for an instance, but never true for anything else."""
    if out.unit.library or owner.module is not out.unit.module:
        kind = boxing.box(out, names.load_global(out, owner.module, owner.node.name))
    else:
        # The class may not exist yet. Its word is 0 until a method has checked its `self`.
        slot = out.tables.fixed(owner.module.name, owner.node.name)
        kind = out.code.load(WORD, slot, 0, out.unit.NOT_ITEMS)
    return out.pure("has_type", word, kind)


def versions(out: Emitter, target: ast.expr | None, body: Sequence[ast.AST]) -> Iterator[None]:
    """Yields for each time that a loop's body must be lowered, once its target has been set.

    That is twice if knowing the item's class keeps records off the heap: with it, and without.
    """
    key = out.key(target.id) if isinstance(target, ast.Name) else None
    item = out.variables.get(key or "")
    if not (
        target and key and isinstance(item, Boxed) and (owner := _guess(out, target, item, body))
    ):
        yield
        return
    usual, other = out.fork(is_instance(out, item.operand, owner), likely=True)
    out.resume(usual)
    out.variables[key] = Boxed(item.operand, owner)
    yield
    with out.rarely(other):
        yield


def _guess(out: Emitter, target: ast.expr, item: Boxed, body: Sequence[ast.AST]) -> Class | None:
    nodes = [node for each in body for node in ast.walk(each)]
    if values.known(item) or sum(isinstance(n, ast.expr) for n in nodes) > _LARGEST_REPEATED:
        return None
    if any(
        isinstance(node, ast.For | ast.While | ast.comprehension | ast.Lambda) for node in nodes
    ):
        return None
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    used = {node.attr for node in attributes if ast.unparse(node.value) == ast.unparse(target)}
    found = [
        owner
        for owner in candidates(out)
        if used <= owner.bindings.keys()
        and out.program.is_final(owner)
        and any(_gives_record(out, owner, name) for name in used)
    ]
    return found[0] if len(found) == 1 else None


def _gives_record(out: Emitter, owner: Class, name: str) -> bool:
    if method := out.program.method(owner, name):
        given = annotations.final_class(out, owner.module, method.result)
    else:
        given = members.class_of_field(out, owner, name)
    return given is not None and direct.can_stay_unboxed(out, given)


def _bound_above(out: Emitter) -> Iterator[Class]:
    """Those that the function's own module has defined or imported above it."""
    line = out.scope.function.marked.node.lineno
    for name, node in () if out.unit.library else out.module.sole_bindings.items():
        is_above = isinstance(node, ast.ImportFrom | ast.ClassDef) and node.lineno < line
        if is_above and isinstance(found := out.program.lookup(out.module, name), Class):
            yield found
