"""Calls a compiled function that is known at build time, or inlines it, or makes a record."""

import ast
from collections.abc import Mapping

from pillbox_compiler import layout, marks, values
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import (
    annotations,
    boxing,
    expressions,
    flow,
    integers,
    literals,
    members,
    names,
    signatures,
    statements,
)
from pillbox_compiler.lowering.emitter import FRAMES, Emitter
from pillbox_compiler.program import Class, Function
from pillbox_compiler.values import ClassItself, Flag, Int, Mixed, Real, Record, Value

_TINY, _SMALL, _WORTH_A_RECORD = 12, 70, 200  # nodes of a function that is inlined
_DEEPEST = 5


def method_of(out: Emitter, holder: Value, name: str, decorator: str = "") -> Function | None:
    known = values.known(holder)
    if isinstance(known, ClassItself) and decorator in ("staticmethod", "classmethod"):
        owner = known.definition
    elif isinstance(known, Class) and decorator != "classmethod":
        owner = known
    else:
        return None
    method = out.program.method(owner, name) if out.program.is_final(owner) else None
    return method if method and method.decorators == ([decorator] if decorator else []) else None


def lacks(out: Emitter, holder: Value, name: str) -> bool:
    known = values.known(holder)
    return isinstance(known, Class) and out.program.lacks(known, name)


def can_call(out: Emitter, function: Function, node: ast.Call, leading: int) -> bool:
    """Whether the arguments suit it. If not, MicroPython is left to say why."""
    heading = function.marked.node.args
    positional = [each.arg for each in (*heading.posonlyargs, *heading.args)]
    given = _given_names(positional[leading:], node)
    if given is None or leading > len(positional) or not _is_reachable(out, function):
        return False
    wanted = set(marks.parameters(function.marked.node)[leading:])
    defaults = signatures.defaults(function)
    return set(given) <= wanted and all(
        name in defaults and signatures.has_default(out, function, name)
        for name in wanted - set(given)
    )


def call_as_written(out: Emitter, node: ast.Call, function: Function, first: list[Value]) -> Value:
    parameters = marks.parameters(function.marked.node)
    given = dict(zip(parameters, first, strict=False)) | _given(out, parameters[len(first) :], node)
    return _call_by_name(out, node, function, given)


def call_with_defaults(
    out: Emitter, node: ast.AST, function: Function, first: list[Value]
) -> Value:
    parameters = marks.parameters(function.marked.node)
    return _call_by_name(out, node, function, dict(zip(parameters, first, strict=False)))


def _call_by_name(
    out: Emitter, node: ast.AST, function: Function, given: Mapping[str, Value]
) -> Value:
    parameters = marks.parameters(function.marked.node)
    arguments = [given.get(n) or signatures.default(out, function, n) for n in parameters]
    result = call(out, node, function, arguments)
    assert result
    return result


def call(out: Emitter, node: ast.AST, function: Function, arguments: list[Value]) -> Value | None:
    """None, with nothing done, if it must be called through the runtime."""
    if len(arguments) != len(marks.parameters(function.marked.node)):
        return None
    if not _is_reachable(out, function):
        return None
    if _can_inline(out, function, _most_inlined(out, function, arguments)):
        return _inlined(out, node, function, arguments)
    match arguments, signatures.shapes(out, function):
        case [Mixed(word)], [Mixed()] if out.unit.library and _is_all_small(out, function, _SMALL):
            # For a small int little is left of such a function, so that much is inlined.
            small, other = out.fork(integers.is_small_int(out, word), likely=True)
            out.resume(small)
            ints: list[Value] = [integers.small_int(out, word)]
            inlined = flow.carrying(out, _inlined(out, node, function, ints))
            out.resume(other)
            return flow.choose(
                out, [inlined, flow.carrying(out, _called(out, function, arguments))]
            )
    return _called(out, function, arguments)


def _is_all_small(out: Emitter, function: Function, room: int) -> bool:
    """Whether it can be inlined, and has no more nodes than that with all that it calls."""
    called = [each.func for each in function.nodes if isinstance(each, ast.Call)]
    meanings = {out.program.meaning(function.module, each) for each in called}
    left = room - function.size
    return _can_inline(out, function, room) and all(
        _is_all_small(out, each, left) for each in meanings if isinstance(each, Function)
    )


def _inlined(out: Emitter, node: ast.AST, function: Function, arguments: list[Value]) -> Value:
    out.enter(function, f"{out.key_for(node)}.", out.site())
    result = statements.body(out, signatures.checked(out, function, arguments))
    out.scopes.pop()
    return result


def _called(out: Emitter, function: Function, arguments: list[Value]) -> Value:
    body = out.unit.body(function)
    assert body
    out.unit.note_call(function, body)
    operands = [] if out.unit.library else [out.code.binary("add", WORD, FRAMES, 2)]
    checked = signatures.checked(out, function, arguments)
    for argument, shape in zip(checked, signatures.shapes(out, function), strict=True):
        operands += flow.operands(out, boxing.to_shape(out, argument, shape))
    out.note_site(is_direct_call=True)
    out.forget_cells()
    out.frames_needed = max(out.frames_needed, body.frames_needed + 1)
    operand = out.code.call(body.signature, *operands)
    if isinstance(body.result, Mixed):
        return flow.with_operands(body.result, [*out.code.split_pair(operand)])
    return flow.with_operands(body.result, [operand])


def _most_inlined(out: Emitter, function: Function, arguments: list[Value]) -> int:
    """It pays where it keeps a record off the heap, tells a number's type, or is in a loop."""
    result_class = annotations.final_class(out, function.module, function.result)
    gives_tuple = any(isinstance(each.value, ast.Tuple) for each in _returns(function))
    gives_record = gives_tuple or (result_class and can_stay_unboxed(out, result_class))
    if gives_record or any(isinstance(n, Record) for n in arguments):
        return _WORTH_A_RECORD
    passed = zip(arguments, signatures.shapes(out, function), strict=True)
    tells_a_type = any(isinstance(a, Int | Real) and isinstance(b, Mixed) for a, b in passed)
    is_busy = out.loop_depth and all(isinstance(each, Int | Flag) for each in arguments)
    return _SMALL if tells_a_type or (is_busy and _is_all_small(out, function, _SMALL)) else _TINY


def _returns(function: Function) -> list[ast.Return]:
    return [each for each in function.nodes if isinstance(each, ast.Return)]


def _is_reachable(out: Emitter, function: Function) -> bool:
    heading = function.marked.node.args
    if heading.vararg or heading.kwarg or not out.unit.can_compile(function):
        return False
    if _can_inline(out, function, _TINY):
        return True
    body = out.unit.body(function)
    return body is not None and body.frames_needed < layout.MOST_FRAMES


def _can_inline(out: Emitter, function: Function, most_nodes: int) -> bool:
    never_inlined = (ast.For, ast.While, ast.Global, *marks.COMPREHENSIONS)
    return (
        function.size <= most_nodes
        and len(out.scopes) < _DEEPEST
        and out.unit.can_take_in(function)
        and not any(scope.function is function for scope in out.scopes)
        and not any(isinstance(each, never_inlined) for each in function.nodes)
    )


def _given_names(positional: list[str], node: ast.Call) -> list[str] | None:
    if expressions.has_stars(node.args) or len(node.args) > len(positional):
        return None
    given = positional[: len(node.args)] + [keyword.arg or "**" for keyword in node.keywords]
    return given if len(set(given)) == len(given) else None


def _given(out: Emitter, positional: list[str], node: ast.Call) -> dict[str, Value]:
    nodes = [*node.args, *(keyword.value for keyword in node.keywords)]
    found = zip(_given_names(positional, node) or [], nodes, strict=True)
    return {name: integers.kept(out, expressions.value(out, each)) for name, each in found}


def is_record(out: Emitter, definition: Class) -> bool:
    return bool(definition.record_fields) and out.program.is_final(definition)


def can_stay_unboxed(out: Emitter, definition: Class) -> bool:
    program = out.program
    is_plain = definition.record_fields or program.is_plain_dataclass(definition)
    return bool(is_plain) and program.is_final(definition)


def can_make(out: Emitter, definition: Class, node: ast.Call) -> bool:
    given = _given_names(list(definition.fields), node)
    if given is None or not can_stay_unboxed(out, definition):
        return False
    fields = definition.fields
    return set(given) <= fields.keys() and all(n in given or fields[n].value for n in fields)


def make(out: Emitter, node: ast.Call, definition: Class) -> Value:
    given = _given(out, list(definition.fields), node)
    for name, field in definition.fields.items():
        if name not in given:
            assert field.value
            if isinstance(field.value, ast.Constant):
                given[name] = literals.value(out, definition.module, field.value)
            else:
                holder = names.load_global(out, definition.module, definition.node.name)
                given[name] = members.load(out, field, holder, name)
    return new_record(out, node, definition, given)


def new_record(out: Emitter, node: ast.AST, definition: Class, given: Mapping[str, Value]) -> Value:
    checks = definition.record_fields or {}
    held = tuple(
        annotations.checked(out, definition.module, checks.get(name), given[name], name)
        for name in definition.fields
    )
    return boxing.new_record(out, Record(definition, held, f"#{out.key_for(node)}"))
