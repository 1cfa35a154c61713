"""`min` and `max`. A `key` that is a simple `lambda` becomes the body of a loop."""

import ast

from pillbox_compiler import layout, obstacles
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import (
    boxing,
    calls,
    conditions,
    expressions,
    flow,
    integers,
    iteration,
    names,
)
from pillbox_compiler.lowering.emitter import Emitter, Path
from pillbox_compiler.values import NONE, Boxed, Flag, Int, Value


def of_values(out: Emitter, comparison: "conditions.Comparison", arguments: list[Value]) -> Value:
    best, *others = arguments
    for other in others:
        paths = []
        for side, value in zip(_fork(out, comparison, other, best), (other, best), strict=True):
            out.resume(side)
            paths.append(flow.carrying(out, value))
        chosen = flow.choose(out, paths)
        if isinstance(chosen, Int) and isinstance(best, Int) and isinstance(other, Int):
            pick = min if comparison is ast.Lt else max
            low, high = pick(best.low, other.low), pick(best.high, other.high)
            chosen = integers.narrowed(out, chosen, low, high)
        best = chosen
    return best


def by_key(out: Emitter, comparison: "conditions.Comparison", node: ast.Call) -> Value | None:
    """None, with nothing done, for any other call."""
    options = {keyword.arg: keyword.value for keyword in node.keywords}
    key, default = options.pop("key", None), options.pop("default", None)
    if options or len(node.args) != 1 or expressions.has_stars(node.args):
        return None
    if not (isinstance(key, ast.Lambda) and isinstance(default, ast.Constant | None)):
        return None
    if not (parameter := obstacles.parameter_if_simple(key)):
        return None
    clause = ast.comprehension(ast.Name(parameter, ast.Store()), node.args[0], [], 0)
    loop = out.unit.made_up.setdefault(node, ast.GeneratorExp(key.body, [clause]))
    best, best_rank = f"{out.key_for(node)}best", f"{out.key_for(node)}rank"

    def consider() -> None:
        rank, worse = integers.kept(out, expressions.value(out, key.body)), list[Path]()
        if best in out.variables:
            later, first = out.fork(boxing.truth(out, out.is_bound(best)))
            out.resume(later)
            better, *worse = _fork(out, comparison, rank, out.variables[best_rank])
            flow.merge(out, [first, better])
        for variable, value in (best, names.load(out, parameter)), (best_rank, rank):
            out.variables[variable] = value
            out.variables.pop(f"?{variable}", None)
        flow.merge(out, [out.path(), *worse])

    iteration.each_item(out, loop, consider)
    is_set, result = out.is_bound(best), out.variables.get(best, NONE)
    for variable in best, best_rank, f"?{best}", f"?{best_rank}":
        out.variables.pop(variable, None)
    some, none = out.fork(boxing.truth(out, is_set), likely=True)
    with out.rarely(none):
        empty = flow.carrying(out, _of_nothing(out, node, default))
    out.resume(some)
    return flow.choose(out, [flow.carrying(out, result), empty])


def _of_nothing(out: Emitter, node: ast.Call, default: ast.expr | None) -> Value:
    if default:
        return expressions.value(out, default)
    return calls.call_value(out, expressions.value(out, node.func), [Boxed(out.constant("()"))])


def _fork(
    out: Emitter, comparison: "conditions.Comparison", value: Value, best: Value
) -> tuple[Path, Path]:
    result = conditions.compare(out, comparison, value, best)
    if isinstance(result, Boxed):  # MicroPython takes nothing but True
        result = Flag(out.code.binary("icmp eq", WORD, result.operand, layout.TRUE))
    return out.fork(boxing.truth(out, result))
