"""In a library, checks the indexes of a plain `for` loop before it starts, and not at each turn.

That is a loop over a `range` of step 1 whose body only assigns, and can run no Python. An index
that moves steadily with the loop's variable is in range if it is so at the first turn and at the
last. One that is not, or is negative, raises IndexError before the first turn.
"""

import ast

from pillbox_compiler import marks, values
from pillbox_compiler.lowering import boxing, expressions, flow, integers, items, names
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.values import Buffer, Flag, Int

_ARITHMETIC = (
    ast.Add,
    ast.Sub,
    ast.Mult,
    ast.BitAnd,
    ast.BitOr,
    ast.BitXor,
    ast.LShift,
    ast.RShift,
)
_PLAIN = (
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.If, ast.IfExp, ast.Compare, ast.BoolOp),
    *(ast.BinOp, ast.UnaryOp, ast.Subscript, ast.Name, ast.Constant, *_ARITHMETIC),
    *(
        ast.expr_context,
        ast.unaryop,
        ast.boolop,
        ast.Lt,
        ast.LtE,
        ast.Gt,
        ast.GtE,
        ast.Eq,
        ast.NotEq,
    ),
)


def check_ahead(out: Emitter, loop: ast.For, first: Int, stop: Int) -> None:
    """Adds the subscripts that it has checked to `out.in_range`."""
    assigned = {name for statement in loop.body for name in marks.bound_names(statement)}
    if not (out.unit.library and isinstance(loop.target, ast.Name)):
        return
    counter = loop.target.id
    if counter in assigned or not _runs_no_python(out, loop, assigned | {counter}):
        return
    sure = {
        ast.unparse(node): node
        for statement in loop.body
        for node in _always_run(statement)
        if isinstance(node, ast.Subscript) and _degree(node.slice, counter, assigned) <= 1
    }
    turns, no_turns = out.fork(integers.compare(out, "slt", first, stop))
    out.resume(turns)
    last = integers.operate(out, ast.Sub, stop, integers.constant(1))
    assert isinstance(last, Int)
    for number in (
        integers.narrowed(out, first, first.low, last.high),
        integers.narrowed(out, last, first.low, last.high),
    ):
        names.store(out, counter, number)
        sure = {text: node for text, node in sure.items() if _check(out, node)}
    flow.merge(out, [no_turns, out.path()._replace(variables=no_turns.variables)])
    nodes = [node for statement in loop.body for node in ast.walk(statement)]
    out.in_range |= {n for n in nodes if isinstance(n, ast.Subscript) and ast.unparse(n) in sure}


def _check(out: Emitter, node: ast.Subscript) -> bool:
    """False for an index that may be too large for the registers."""
    container = expressions.value(out, node.value)
    index = integers.promoted(out, expressions.value(out, node.slice))
    word, buffer = boxing.box(out, container), values.known(container)
    if not (isinstance(buffer, Buffer) and isinstance(index, Int)):
        return False
    length = items.buffer_length(out, word, buffer)
    if not index.within(0, length.low - 1):
        with out.unless(integers.is_index(out, index, length)):
            out.call("fail_index", word)
    return True


def _runs_no_python(out: Emitter, loop: ast.For, changing: set[str]) -> bool:
    """So that nothing can resize a buffer: it works only on ints, and on buffers of ints."""
    annotations = {n.annotation for n in ast.walk(loop) if isinstance(n, ast.AnnAssign)}
    skipped = {node for each in annotations for node in ast.walk(each)}
    nodes = [n for statement in loop.body for n in ast.walk(statement) if n not in skipped]
    if not all(isinstance(node, _PLAIN) for node in nodes):
        return False
    containers = {node.value for node in nodes if isinstance(node, ast.Subscript)}
    for node in nodes:
        if isinstance(node, ast.Constant) and not isinstance(node.value, int):
            return False
        if node in containers:
            if not isinstance(node, ast.Name) or node.id in changing:
                return False
            buffer = values.known(names.load(out, node.id))
            if not isinstance(buffer, Buffer) or buffer.typecode == "f":
                return False
        elif isinstance(node, ast.Name):
            is_new = node.id in changing and out.key(node.id) not in out.variables
            is_counter = node.id == ast.unparse(loop.target)
            if not (is_new or is_counter or isinstance(names.load(out, node.id), Int | Flag)):
                return False
    return True


def _always_run(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.If(test) | ast.IfExp(test) | ast.BoolOp(_, [test, *_]) | ast.Compare(test):
            return _always_run(test)
    return [node, *(each for child in ast.iter_child_nodes(node) for each in _always_run(child))]


def _degree(node: ast.expr, counter: str, changing: set[str]) -> int:
    """As a polynomial in the counter. It is 2 for all that is not a steady one."""
    match node:
        case ast.Constant():
            return 0
        case ast.Name(name) if name not in changing:
            return int(name == counter)
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return max(_degree(left, counter, changing), _degree(right, counter, changing))
        case ast.BinOp(left, ast.Mult(), right):
            return _degree(left, counter, changing) + _degree(right, counter, changing)
    return 2
