"""Lowers a call: as a built-in, directly, or else through the runtime."""

import ast
from collections.abc import Callable

from pillbox_compiler import values
from pillbox_compiler.ir import FLAG, WORD
from pillbox_compiler.lowering import (
    boxing,
    built_ins,
    direct,
    expressions,
    flow,
    integers,
    members,
    shortcuts,
)
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.program import Function, Outside
from pillbox_compiler.values import Boxed, ClassItself, Mixed, Real, Value


def call(out: Emitter, node: ast.Call) -> Value:
    line, out.scope.line = out.scope.line, node.lineno
    out.call_depth += 1
    result = _call(out, node)
    out.call_depth -= 1
    out.scope.line = line
    return result


def _call(out: Emitter, node: ast.Call) -> Value:
    meaning = out.meaning(node.func)
    if isinstance(meaning, Outside) and (result := built_ins.call(out, meaning.dotted, node)):
        return result
    if isinstance(meaning, Function) and direct.can_call(out, meaning, node, 0):
        return direct.call_as_written(out, node, meaning, [])
    row = out.code.scratch(f"call {out.call_depth}", 3 + len(node.args) + 2 * len(node.keywords))
    if not isinstance(node.func, ast.Attribute) or (meaning and not isinstance(meaning, Outside)):
        function = expressions.value(out, node.func)
        known = values.known(function)
        if isinstance(known, ClassItself) and direct.can_make(out, known.definition, node):
            return direct.make(out, node, known.definition)
        out.code.store(WORD, row, 0, boxing.box(out, function))
        out.code.store(WORD, row, 4, "0")
    elif members.is_super(node.func.value):
        members.load_super_method(out, node.func.attr, row)
    else:
        return _method(out, node, node.func, row)
    return _through_runtime(out, node, row)


def _method(out: Emitter, node: ast.Call, callee: ast.Attribute, row: str) -> Value:
    holder, name = expressions.value(out, callee.value), callee.attr
    for decorator in ("", "staticmethod", "classmethod"):
        method = direct.method_of(out, holder, name, decorator)
        first = [] if decorator == "staticmethod" else [holder]
        if method and direct.can_call(out, method, node, len(first)):
            return direct.call_as_written(out, node, method, first)
    word, paths = boxing.box(out, holder), []
    match node:
        case ast.Call(ast.Attribute(_, "split"), [ast.Constant(str(letter))], []) if (
            len(letter.encode()) == 1
        ):
            is_text, other = out.fork(out.pure("is_str", word))
            out.resume(is_text)
            paths.append(flow.carrying(out, Boxed(out.call("split", word, ord(letter)))))
            out.resume(other)
    if not paths and (found := shortcuts.find(out, node, holder, word, name)):
        return _by_shortcut(out, node, found, lambda: _load_method(out, word, name, row), row)
    _load_method(out, word, name, row)
    return flow.choose(out, [*paths, flow.carrying(out, _through_runtime(out, node, row))])


def _load_method(out: Emitter, word: str, name: str, row: str) -> None:
    if name.startswith("__"):
        out.call_slow("mp.load_method", word, out.name_number(name), row)
    else:
        out.call_slow("load_method", word, out.tables.name(name), row)


def _by_shortcut(
    out: Emitter,
    node: ast.Call,
    found: "list[shortcuts.Shortcut]",
    load_method: Callable[[], None],
    row: str,
) -> Value:
    """Any other method is loaded before the arguments are worked out, as in bytecode."""
    any_applies = "false"
    for shortcut in found:
        any_applies = out.code.binary("or", FLAG, any_applies, shortcut.applies)
    usual, other = out.fork(any_applies, likely=True)
    with out.rarely(other):
        load_method()
    flow.merge(out, [usual, out.path()])
    arguments = [integers.kept(out, expressions.value(out, each)) for each in node.args]
    paths = []
    for shortcut in found:
        taken, other = out.fork(shortcut.applies, likely=True)
        out.resume(taken)
        paths.append(flow.carrying(out, shortcut.call(arguments)))
        out.resume(other)
    with out.rarely(out.path()):
        paths.append(flow.carrying(out, with_values(out, row, arguments)))
    return flow.choose(out, paths)


def _through_runtime(out: Emitter, node: ast.Call, row: str) -> Value:
    """`row` starts with the function, and `self` or 0."""
    given = [each.value if isinstance(each, ast.Starred) else each for each in node.args]
    arguments = [expressions.value(out, each) for each in given]
    if not node.keywords and not expressions.has_stars(node.args):
        return with_values(out, row, arguments)
    words = [boxing.box(out, each) for each in arguments]
    for keyword in node.keywords:
        word = boxing.box(out, expressions.value(out, keyword.value))
        words += [out.name(keyword.arg) if keyword.arg else "0", word]
    stars = sum(1 << at for at, each in enumerate(node.args) if isinstance(each, ast.Starred))
    for at, word in enumerate([*words, str(2 * stars + 1)]):
        out.code.store(WORD, row, 8 + 4 * at, word)
    if stars or not all(keyword.arg for keyword in node.keywords):
        counts = len(arguments) | len(node.keywords) << 8
        return Boxed(out.call_slow("mp.call_with_stars", 1, counts, row))
    return Boxed(out.call_slow("mp.call_method", len(arguments), len(node.keywords), row))


def with_values(out: Emitter, row: str, arguments: list[Value]) -> Mixed:
    """Floats are boxed only if the function turns out not to be compiled."""
    code, size = out.code, out.unit.runtime.constants["FLOAT_SIZE"]
    has_floats = any(isinstance(each, Real | Mixed) for each in arguments)
    floats = code.scratch("floats", len(arguments) * size // 4) if has_floats else row
    for at, argument in enumerate(arguments):
        word, real = boxing.pair(out, argument)
        code.store(WORD, row, 8 + 4 * at, word)
        if isinstance(argument, Real | Mixed):
            code.store(code.real, floats, size * at, real)
    has_catcher = int(not out.unit.library)
    return boxing.from_pair(out, out.call_slow("call", row, floats, len(arguments), has_catcher))


def call_value(out: Emitter, function: Value, arguments: list[Value]) -> Mixed:
    row = out.code.scratch("call of a value", 2 + len(arguments))
    out.code.store(WORD, row, 0, boxing.box(out, function))
    out.code.store(WORD, row, 4, "0")
    return with_values(out, row, arguments)
