"""Tests and comparisons. On each side of one, an int's range is narrowed to what is possible."""

import ast

from pillbox_compiler import layout
from pillbox_compiler.dialect import COMPARISONS
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import (
    boxing,
    enums,
    expressions,
    flow,
    integers,
    likely_floats,
    names,
)
from pillbox_compiler.lowering.emitter import Emitter, Path
from pillbox_compiler.program import Outside
from pillbox_compiler.values import (
    LARGEST,
    NONE,
    Boxed,
    Flag,
    Int,
    Mixed,
    Real,
    Record,
    Value,
    is_number,
    known,
)

Comparison = type[ast.cmpop]

_CODES: dict[Comparison, int] = {
    ast.Lt: layout.LESS | layout.IF_LESS,
    ast.LtE: layout.LESS_EQUAL | layout.IF_LESS | layout.IF_EQUAL,
    ast.Gt: layout.MORE | layout.IF_MORE,
    ast.GtE: layout.MORE_EQUAL | layout.IF_MORE | layout.IF_EQUAL,
    ast.Eq: layout.EQUAL | layout.IF_EQUAL,
    ast.NotEq: layout.NOT_EQUAL | layout.IF_LESS | layout.IF_MORE | layout.IF_UNORDERED,
}
_OPPOSITES: dict[Comparison, Comparison] = {ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Eq: ast.NotEq}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_MIRRORED: dict[Comparison, Comparison] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE}
_MIRRORED |= {second: first for first, second in _MIRRORED.items()}


def branch(out: Emitter, node: ast.expr) -> tuple[list[Path], list[Path]]:
    """The paths on which it is true, and those on which it is false."""
    match node:
        case ast.Constant(constant):
            return ([out.path()], []) if constant else ([], [out.path()])
        case ast.UnaryOp(ast.Not(), inner):
            yes, no = branch(out, inner)
            return no, yes
        case ast.BoolOp(joiner, parts):
            going_on, decided = [out.path()], []
            for part in parts:
                if flow.merge(out, going_on):
                    yes, no = branch(out, part)
                    going_on, done = (yes, no) if isinstance(joiner, ast.And) else (no, yes)
                    decided += done
            return (going_on, decided) if isinstance(joiner, ast.And) else (decided, going_on)
        case ast.Compare() if result := enums.compare(out, node):
            passed, failure = out.fork(boxing.truth(out, result))
            return [passed], [failure]
        case ast.Compare(first, comparisons, others):
            left, failed = expressions.value(out, first), []
            for comparison, other in zip(comparisons, others, strict=True):
                right = expressions.value(out, other)
                passed, failure = fork_on(out, type(comparison), left, right)
                failed.append(failure)
                out.resume(passed)
                left = _narrowed(
                    out, _MIRRORED.get(type(comparison), type(comparison)), right, left
                )
            return [out.path()], failed
        case ast.Call(called, [ast.Name(name), kind], []) if _asks_if_float(
            out, called, name, kind
        ):
            return _fork_on_float(out, name)
    value = expressions.value(out, node)
    if isinstance(value, Int):
        passed, failure = fork_on(out, ast.NotEq, value, integers.constant(0))
    else:
        passed, failure = out.fork(boxing.truth(out, value))
    return [passed], [failure]


def _asks_if_float(out: Emitter, called: ast.expr, name: str, kind: ast.expr) -> bool:
    """As `isinstance(name, float)` does, of a local that is known to be some number."""
    key = out.key(name) or ""
    if key not in out.variables or f"?{key}" in out.variables:
        return False
    meanings = out.meaning(called), out.meaning(kind)
    return is_number(out.variables[key]) and meanings == (Outside("isinstance"), Outside("float"))


def _fork_on_float(out: Emitter, name: str) -> tuple[list[Path], list[Path]]:
    if not isinstance(value := names.load(out, name), Mixed):
        return ([out.path()], []) if isinstance(value, Real) else ([], [out.path()])
    yes, no = out.fork(out.pure("is_float", value.operand))
    out.resume(no)
    names.store(out, name, Boxed(value.operand))
    no = out.path()
    out.resume(yes)
    names.store(out, name, Real(out.pure("as_real", value.operand, value.real)))
    return [out.path()], [no]


def fork_on(out: Emitter, comparison: Comparison, left: Value, right: Value) -> tuple[Path, Path]:
    sides = out.fork(boxing.truth(out, compare(out, comparison, left, right, as_test=True)))
    if not (isinstance(left, Int) and isinstance(right, Int) and comparison in _OPPOSITES):
        return sides
    paths = []
    for path, holding in zip(sides, (comparison, _OPPOSITES[comparison]), strict=True):
        out.resume(path)
        for key, value in path.variables.items():
            if value == left and left.low < left.high:
                out.variables[key] = _narrowed(out, holding, left, right)
            elif value == right and right.low < right.high:
                out.variables[key] = _narrowed(out, _MIRRORED.get(holding, holding), right, left)
        paths.append(out.path())
    return paths[0], paths[1]


def _narrowed(out: Emitter, holding: Comparison, value: Value, other: Value) -> Value:
    if not (isinstance(value, Int) and isinstance(other, Int)):
        return value
    low, high = -LARGEST, LARGEST
    if holding in (ast.Lt, ast.LtE, ast.Eq):
        high = other.high - (holding is ast.Lt)
    if holding in (ast.Gt, ast.GtE, ast.Eq):
        low = other.low + (holding is ast.Gt)
    if holding is ast.NotEq and other.low == other.high:
        low, high = value.low + (value.low == other.low), value.high - (value.high == other.low)
    return integers.narrowed(out, value, low, high)


def chain(out: Emitter, node: ast.Compare) -> Value:
    if quick := enums.compare(out, node):
        return quick
    left, paths = expressions.value(out, node.left), []
    for comparison, other in zip(node.ops, node.comparators, strict=True):
        right = expressions.value(out, other)
        result = compare(out, type(comparison), left, right)
        if other is not node.comparators[-1]:
            passed, failed = out.fork(boxing.truth(out, result))
            out.resume(failed)
            paths.append(flow.carrying(out, result))
            out.resume(passed)
        left = right
    return flow.choose(out, [*paths, flow.carrying(out, result)])


def compare(
    out: Emitter, comparison: Comparison, left: Value, right: Value, as_test: bool = False
) -> Value:
    """`as_test` says that only the result's truth matters."""
    if comparison in (ast.Is, ast.IsNot, ast.In, ast.NotIn):
        is_identity = comparison in (ast.Is, ast.IsNot)
        flag = _is(out, left, right) if is_identity else _is_in(out, left, right)
        return Flag(flag if comparison in (ast.Is, ast.In) else out.code.invert(flag))
    signed, ordered = COMPARISONS[comparison]
    a, b = integers.promoted(out, left), integers.promoted(out, right)
    if isinstance(a, Int) and isinstance(b, Int):
        return Flag(integers.compare(out, signed, a, b))
    x, y = boxing.as_real(out, a), boxing.as_real(out, b)
    if x and y:
        return Flag(out.code.binary(f"fcmp {ordered}", out.code.real, x, y))
    if likely_floats.suit(left, right):
        return likely_floats.work_on(
            out,
            [left, right],
            lambda reals, _: compare(out, comparison, Real(reals[0]), Real(reals[1])),
            lambda: _at_run_time(out, comparison, left, right, as_test),
        )
    return _at_run_time(out, comparison, left, right, as_test)


def _at_run_time(
    out: Emitter, comparison: Comparison, left: Value, right: Value, as_test: bool
) -> Value:
    operands = _CODES[comparison], *boxing.pair(out, left), *boxing.pair(out, right)
    if not as_test:
        return Boxed(out.call_slow("compare", *operands))
    kinds = {type(left), type(right)}
    is_quick = Int in kinds or (out.loop_depth and Real not in kinds)
    is_quick = is_quick and not any(map(likely_floats.is_likely, (left, right)))
    return Flag(out.call_slow("quick_holds" if is_quick else "holds", *operands))


def _is(out: Emitter, left: Value, right: Value) -> str:
    for one, other in ((left, right), (right, left)):
        if one == NONE and isinstance(other, Int | Real | Record):
            return "false"
    if _may_lack_identity(left) and _may_lack_identity(right):
        return out.call("is_same", *boxing.pair(out, left), *boxing.pair(out, right))
    return out.code.binary("icmp eq", WORD, boxing.pair(out, left)[0], boxing.pair(out, right)[0])


def _may_lack_identity(value: Value) -> bool:
    """As a float or a big int does, which may be given a new object each time it needs one."""
    if isinstance(value, Int):
        return not value.within(-layout.SMALL, layout.SMALL - 1)
    return value != NONE and not isinstance(value, Flag) and known(value) in (None, "int")


def _is_in(out: Emitter, item: Value, container: Value) -> str:
    if isinstance(item, Int) and isinstance(container, Record) and not container.definition:
        choices = [each for each in container.items if isinstance(each, Int)]
        if len(choices) == len(container.items):
            found = "false"
            for choice in choices:
                found = out.code.binary(
                    "or", "i1", found, integers.compare(out, "eq", item, choice)
                )
            return found
    operands = boxing.box(out, item), boxing.box(out, container)
    return out.call("truth", out.call_slow("mp.binary", layout.IN, *operands))
