"""Lowers an expression to a value."""

import ast
from collections.abc import Sequence

from pillbox_compiler import ir, lambdas, layout
from pillbox_compiler.lowering import (
    boxing,
    calls,
    conditions,
    flow,
    integers,
    items,
    iteration,
    literals,
    members,
    names,
    operators,
)
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.values import NONE, Boxed, Flag, Record, Value

_SIGNS = {ast.UAdd: layout.POSITIVE, ast.USub: layout.NEGATIVE, ast.Invert: layout.INVERT}


def value(out: Emitter, node: ast.expr) -> Value:
    if literals.is_literal(out, node):
        return literals.value(out, out.module, node)
    match node:
        case ast.Name(name):
            return names.load(out, name)
        case ast.Attribute():
            return members.attribute(out, node)
        case ast.Subscript(container, index):
            return items.load(out, node, value(out, container), value(out, index))
        case ast.Call():
            return calls.call(out, node)
        case ast.BinOp(left, _, right):
            return operators.binary(out, node, value(out, left), value(out, right))
        case ast.UnaryOp(ast.Not(), inner):
            return Flag(out.code.invert(boxing.truth(out, value(out, inner))))
        case ast.UnaryOp(sign, inner):
            return operators.unary(out, node, _SIGNS[type(sign)], value(out, inner))
        case ast.Compare():
            return conditions.chain(out, node)
        case ast.BoolOp():
            return _first_deciding(out, node)
        case ast.IfExp(test, body, orelse):
            paths = []
            for side, result in zip(conditions.branch(out, test), (body, orelse), strict=True):
                if flow.merge(out, side):
                    paths.append(flow.carrying(out, value(out, result)))
            return flow.choose(out, paths)
        case ast.NamedExpr(ast.Name(name), inner):
            names.store(out, name, result_value := integers.kept(out, value(out, inner)))
            return result_value
        case ast.Lambda():
            used = [names.load(out, n) for n in lambdas.locals_used(out.scope.function, node)]
            return calls.call_value(out, names.load_made_up(out, lambdas.maker_name(node)), used)
        case ast.Slice(lower, upper, step):
            parts = [value(out, each) if each else NONE for each in (lower, upper, step)]
            return Boxed(out.call_slow("mp.new_slice", *(boxing.box(out, each) for each in parts)))
        case ast.Tuple(elements) | ast.List(elements) | ast.Set(elements):
            return _display(out, node, elements)
        case ast.Dict(keys, entries):
            made = out.call_slow("mp.new_dict", len(keys))
            for key, entry in zip(keys, entries, strict=True):
                assert key
                store_entry(out, made, key, entry)
            return Boxed(made)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return iteration.collect(out, node)
    raise AssertionError(f"{ast.unparse(node)} should have been an obstacle")


def has_stars(nodes: Sequence[ast.expr]) -> bool:
    return any(isinstance(each, ast.Starred) for each in nodes)


def store_entry(out: Emitter, made: str, key: ast.expr, entry: ast.expr) -> None:
    """MicroPython works out the value first."""
    word = boxing.box(out, value(out, entry))
    out.call("mp.dict_store", made, boxing.box(out, value(out, key)), word)


def as_list(out: Emitter, elements: Sequence[ast.expr]) -> str:
    made = out.call_slow("mp.new_list", 0, 0)
    for node in elements:
        if isinstance(node, ast.Starred):
            out.call("extend", made, boxing.box(out, value(out, node.value)))
        else:
            out.call("mp.list_append", made, boxing.box(out, value(out, node)))
    return made


def _first_deciding(out: Emitter, node: ast.BoolOp) -> Value:
    paths = []
    for part in node.values[:-1]:
        result = integers.kept(out, value(out, part))
        yes, no = out.fork(boxing.truth(out, result))
        going_on, decided = (yes, no) if isinstance(node.op, ast.And) else (no, yes)
        out.resume(decided)
        paths.append(flow.carrying(out, result))
        out.resume(going_on)
    return flow.choose(out, [*paths, flow.carrying(out, value(out, node.values[-1]))])


def _display(out: Emitter, node: ast.expr, elements: list[ast.expr]) -> Value:
    helper = f"mp.new_{type(node).__name__.lower()}"
    if has_stars(elements):
        made = as_list(out, elements)
        if isinstance(node, ast.List):
            return Boxed(made)
        parts = [out.code.load(ir.WORD, made, each) for each in (layout.LENGTH, layout.ITEMS)]
        return Boxed(out.call(helper, *parts))
    if isinstance(node, ast.Tuple) and len(elements) <= literals.LONGEST_UNBOXED:
        held = tuple(integers.kept(out, value(out, each)) for each in elements)
        return boxing.new_record(out, Record(None, held, f"#{out.key_for(node)}"))
    words = [boxing.box(out, value(out, each)) for each in elements]
    return Boxed(out.call_slow(helper, len(words), out.row(words)))
