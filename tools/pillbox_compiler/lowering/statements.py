"""Lowers statements. Each function says whether the code after them can be reached."""

import ast

from pillbox_compiler import checks, layout, marks, values
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import (
    annotations,
    boxing,
    conditions,
    expressions,
    flow,
    hoisting,
    items,
    iteration,
    likely_classes,
    members,
    names,
    operators,
)
from pillbox_compiler.lowering.emitter import Emitter, Exits, Path
from pillbox_compiler.values import NONE, Boxed, Buffer, Record, Value


def body(out: Emitter, arguments: list[Value]) -> Value:
    """Of the current scope's function. The arguments have been checked."""
    scope = out.scope
    node = scope.function.marked.node
    for name, argument in zip(marks.parameters(node), arguments, strict=True):
        names.store(out, name, argument)
    if _run(out, node.body):
        scope.returns.append(flow.carrying(out, NONE))
    return flow.choose(out, flow.pruned(out, scope.returns, frozenset()))


def assign(out: Emitter, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name(name):
            names.store(out, name, value)
        case ast.Attribute(holder, name):
            members.store(out, expressions.value(out, holder), name, value)
        case ast.Subscript(container, index):
            holding = expressions.value(out, container)
            items.store(out, target, holding, expressions.value(out, index), value)
        case ast.Starred(inner):
            assign(out, inner, value)
        case ast.Tuple(targets) | ast.List(targets):
            for each, part in zip(targets, _unpacked(out, targets, value), strict=True):
                assign(out, each, part)


def _unpacked(out: Emitter, targets: list[ast.expr], value: Value) -> list[Value]:
    count = len(targets)
    stars = [at for at, each in enumerate(targets) if isinstance(each, ast.Starred)]
    if isinstance(value, Record) and not (value.definition or stars) and len(value.items) == count:
        return list(value.items)
    row, word = out.code.scratch("row", count + 1), boxing.box(out, value)
    if isinstance(buffer := values.known(value), Buffer) and buffer.length == count and not stars:
        return [items.buffer_item(out, word, buffer, str(at)) for at in range(count)]
    if stars:
        out.call_slow("mp.unpack_starred", word, stars[0] | count - stars[0] - 1 << 8, row)
    else:
        out.call_slow("unpack", word, count, row)
    return [Boxed(out.code.load(WORD, row, 4 * at)) for at in reversed(range(count))]


def _run(out: Emitter, statements: list[ast.stmt]) -> bool:
    for node in statements:
        out.scope.line = node.lineno
        if not _statement(out, node):
            return False
        for name in checks.assigned_names(node):
            if declared := out.scope.function.variables.get(name):
                value = names.load(out, name)
                names.store(out, name, annotations.checked(out, out.module, declared, value, name))
    return True


def _statement(out: Emitter, node: ast.stmt) -> bool:
    scope = out.scope
    match node:
        case ast.Expr(ast.Constant()) | ast.Pass() | ast.Global() | ast.AnnAssign(value=None):
            pass
        case ast.Expr(inner):
            expressions.value(out, inner)
        case ast.Assign(targets, inner):
            value = expressions.value(out, inner)
            for target in targets:
                assign(out, target, value)
        case ast.AnnAssign(target, _, ast.expr() as inner):
            assign(out, target, expressions.value(out, inner))
        case ast.AugAssign():
            _change(out, node)
        case ast.Delete(targets):
            for target in targets:
                _delete(out, target)
        case ast.If(test, first, second):
            ends = []
            for side, branch in zip(conditions.branch(out, test), (first, second), strict=True):
                if flow.merge(out, side) and _run(out, branch):
                    ends.append(out.path())
            return flow.merge(out, flow.pruned(out, ends, scope.liveness.after[node]))
        case ast.While() | ast.For():
            return _loop(out, node)
        case ast.Assert(test, message):
            passed, failed = conditions.branch(out, test)
            if flow.merge(out, failed):
                with out.rarely(out.path()):
                    _fail_assertion(out, message)
            return flow.merge(out, passed)
        case _:
            _leave(out, node)
            return False
    return True


def _leave(out: Emitter, node: ast.stmt) -> None:
    scope = out.scope
    match node:
        case ast.Break():
            scope.loops[-1].breaks.append(out.path())
        case ast.Continue():
            scope.loops[-1].continues.append(out.path())
        case ast.Raise(ast.expr() as error):
            with out.rarely(out.path()):
                out.call("throw", boxing.box(out, expressions.value(out, error)))
        case ast.Return(result):
            value = expressions.value(out, result) if result else NONE
            if marks.is_checked_return(node):
                declared = scope.function.result
                value = annotations.checked(out, out.module, declared, value, checks.RESULT)
            scope.returns.append(flow.carrying(out, value))
        case _:
            raise AssertionError(f"{ast.unparse(node)} should have been an obstacle")


def _fail_assertion(out: Emitter, message: ast.expr | None) -> None:
    error = boxing.box(out, names.load_global(out, out.module, "AssertionError"))
    if message:
        row = out.row([boxing.box(out, expressions.value(out, message))])
        error = out.call("mp.call_function", error, 1, row)
    out.call("throw", error)


def _change(out: Emitter, node: ast.AugAssign) -> None:
    def changed(old: Value) -> Value:
        return operators.binary(out, node, old, expressions.value(out, node.value))

    match node.target:
        case ast.Name(name):
            names.store(out, name, changed(names.load(out, name)))
        case ast.Attribute(inner, name):
            holder = expressions.value(out, inner)
            members.store(out, holder, name, changed(members.load(out, node.target, holder, name)))
        case ast.Subscript(inner, position):
            container, index = expressions.value(out, inner), expressions.value(out, position)
            old = items.load(out, node.target, container, index)
            items.store(out, node.target, container, index, changed(old))


def _delete(out: Emitter, target: ast.expr) -> None:
    match target:
        case ast.Attribute(holder, name):
            word = boxing.box(out, expressions.value(out, holder))
            out.call_slow("mp.store_attribute", word, out.name_number(name), layout.UNBOXED)
        case ast.Subscript(container, index):
            words = [boxing.box(out, expressions.value(out, each)) for each in (container, index)]
            out.call_slow("mp.subscript", *words, layout.UNBOXED)
        case ast.Tuple(targets) | ast.List(targets):
            for each in targets:
                _delete(out, each)


def _loop(out: Emitter, node: ast.While | ast.For) -> bool:
    scope, exits = out.scope, Exits([], [])
    live = scope.liveness.at_head[node]
    iterator = iteration.start(out, node.iter) if isinstance(node, ast.For) else None
    ended: list[Path] = []

    def turn() -> list[Path]:
        if isinstance(node, ast.While):
            going_on, stopping = conditions.branch(out, node.test)
            ended.extend(stopping)
            flow.merge(out, going_on)
        elif iterator:
            assign(out, node.target, iterator.advance(ended))
        scope.loops.append(exits)
        for _ in likely_classes.versions(out, getattr(node, "target", None), node.body):
            if _run(out, node.body):
                exits.continues.append(out.path())
        scope.loops.pop()
        scope.line = node.lineno
        return flow.pruned(out, exits.continues, live)

    flow.merge(out, flow.pruned(out, [out.path()], live))
    out.note_site()  # for the profiler
    _read_buffers_ahead(out, node)
    checked_before = set(out.in_range)
    if iterator and iterator.bounds and isinstance(node, ast.For):
        hoisting.check_ahead(out, node, *iterator.bounds)
    polls = not iterator or iteration.polls(out, iterator, [*node.body])
    unrolls = _is_worth_unrolling(out, node, iterator)
    changing = [key for name in sorted({*marks.bound_names(node)}) if (key := out.key(name))]
    flow.loop(out, out.key_for(node), turn, polls, unrolls, changing)
    out.in_range = checked_before
    if flow.merge(out, ended) and _run(out, node.orelse):
        exits.breaks.append(out.path())
    return flow.merge(out, flow.pruned(out, exits.breaks, scope.liveness.after[node]))


def _is_worth_unrolling(
    out: Emitter, loop: ast.While | ast.For, iterator: "iteration.Iterator | None"
) -> bool:
    """One that fills a row of items has more counting than work."""
    match loop.body, iterator and iterator.bounds:
        case [ast.Assign([item], ast.Name() | ast.Constant())], (first, stop):
            return item in out.in_range and first.low == first.high and stop.low == stop.high
    return False


def _read_buffers_ahead(out: Emitter, loop: ast.While | ast.For) -> None:
    """Only an innermost loop has the registers to spare."""
    nodes = [node for statement in loop.body for node in ast.walk(statement)]
    if any(isinstance(node, ast.While | ast.For) for node in nodes):
        return
    indexed = [node.value for node in nodes if isinstance(node, ast.Subscript)]
    for key in dict.fromkeys(out.key(each.id) for each in indexed if isinstance(each, ast.Name)):
        value = out.variables.get(key or "")
        is_bound = f"?{key}" not in out.variables
        if isinstance(value, Boxed) and isinstance(value.known, Buffer) and is_bound:
            items.read_ahead(out, value.operand, value.known)
