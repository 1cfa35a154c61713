"""Quick ways to do what some built-in and standard functions do.

Each gives None, having emitted nothing, for a call that it does not know.
"""

import ast
from collections.abc import Callable

from pillbox_compiler import ir, layout, values
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import (
    annotations,
    boxing,
    calls,
    conditions,
    direct,
    expressions,
    flow,
    integers,
    items,
    iteration,
    members,
    operators,
    ranking,
)
from pillbox_compiler.lowering.emitter import Emitter, Path
from pillbox_compiler.marks import Declared
from pillbox_compiler.program import Class
from pillbox_compiler.values import Boxed, Buffer, Flag, Int, Mixed, Real, Record, Value

Rule = Callable[[Emitter, ast.Call, list[Value]], Value]

_ROUNDINGS = {"int": "whole_of", "floor": "floor_of", "ceil": "ceiling_of", "trunc": "whole_of"}
_GIVE_FLOATS = ("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "exp", "radians", "degrees")
_FLOAT = Declared("float")


def call(out: Emitter, dotted: str, node: ast.Call) -> Value | None:
    name = dotted.replace("_full_math.", "math.")
    if name == "dataclasses.replace" and len(node.args) == 1:
        return _replace(out, node)
    if name in ("min", "max") and node.keywords:
        return ranking.by_key(out, ast.Lt if name == "min" else ast.Gt, node)
    if node.keywords:
        return None
    if name in ("zip", "list", "tuple", "set") and expressions.has_stars(node.args):
        function = boxing.box(out, expressions.value(out, node.func))
        return Boxed(
            out.call_slow("call_on_iterables", function, expressions.as_list(out, node.args))
        )
    match node.args:
        case [ast.GeneratorExp() as generator] if name in ("any", "all"):
            return _any_or_all(out, generator, name == "any")
        case [ast.GeneratorExp() as generator, *first] if name == "sum" and len(first) < 2:
            return _sum(out, generator, *first)
        case [ast.GeneratorExp() as generator] if name in ("list", "set"):
            return iteration.collect(out, generator, as_set=name == "set")
    rule = _RULES.get((name, len(node.args)))
    if name in ("min", "max") and len(node.args) > 1:
        rule = _least if name == "min" else _greatest
    if not rule or expressions.has_stars(node.args):
        return None
    return rule(out, node, [integers.kept(out, expressions.value(out, each)) for each in node.args])


def _as_usual(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    return calls.call_value(out, expressions.value(out, node.func), arguments)


def _giving_float(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    return annotations.checked(
        out, out.module, _FLOAT, _as_usual(out, node, arguments), "the result"
    )


def _giving_int(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    return Boxed(boxing.box(out, _as_usual(out, node, arguments)), "int")


def _len(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    [container] = arguments
    if isinstance(container, Record) and not container.definition:
        return integers.constant(len(container.items))
    word = boxing.box(out, container)
    if isinstance(buffer := values.known(container), Buffer):
        return items.buffer_length(out, word, buffer)
    length = Boxed(out.call("length", word))
    return annotations.checked(out, out.module, Declared("int"), length, "the length")


def _abs(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    return operators.unary(out, node, layout.ABSOLUTE, arguments[0])


def _bool(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    return Flag(boxing.truth(out, arguments[0]))


def _with_reals(quick: Callable[[Emitter, list[str], list[Path]], str]) -> Rule:
    """For a function of floats. `quick` adds the paths on which it gives up."""

    def rule(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
        unusual: list[Path] = []
        reals = [_real_or_else(out, each, unusual) for each in arguments]
        return _or_as_usual(out, node, arguments, quick(out, reals, unusual), unusual)

    return rule


def _or_as_usual(
    out: Emitter, node: ast.Call, arguments: list[Value], real: str, unusual: list[Path]
) -> Value:
    paths = [flow.carrying(out, Real(real))]
    if flow.merge(out, unusual):
        with out.rarely(out.path()):
            paths.append(flow.carrying(out, _giving_float(out, node, arguments)))
    return flow.choose(out, paths)


def _real_or_else(out: Emitter, value: Value, unusual: list[Path]) -> str:
    if real := boxing.as_real(out, value):
        return real
    word, real = boxing.pair(out, value)
    out.go_on_if(out.pure("is_number", word), unusual)
    return out.pure("as_real", word, real)


def _intrinsic(out: Emitter, name: str, reals: list[str]) -> str:
    typed = ", ".join(f"{out.code.real} {each}" for each in reals)
    return out.code.value(f"call {out.code.real} @llvm.{name}({typed})")


def _square_root(out: Emitter, reals: list[str], unusual: list[Path]) -> str:
    out.go_on_if(out.code.binary("fcmp oge", out.code.real, reals[0], ir.real(0)), unusual)
    return _intrinsic(out, "sqrt", reals)


def _hypot(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    """As `_full_math.hypot` has it."""
    return _of_floats(out, node, arguments, arguments, lambda reals: _norm(out, reals))


def _dist(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    def distance(reals: list[str]) -> str:
        pairs = zip(reals[:2], reals[2:], strict=True)
        return _norm(out, [out.code.binary("fsub", out.code.real, *pair) for pair in pairs])

    match arguments:
        case [Record(None, [x0, y0]), Record(None, [x1, y1])]:
            return _of_floats(out, node, arguments, [x0, y0, x1, y1], distance)
    return _giving_float(out, node, arguments)


def _norm(out: Emitter, reals: list[str]) -> str:
    code = out.code
    total, *others = [code.binary("fmul", code.real, each, each) for each in reals]
    for square in others:
        total = code.binary("fadd", code.real, total, square)
    return _intrinsic(out, "sqrt", [total])


def _of_floats(
    out: Emitter,
    node: ast.Call,
    arguments: list[Value],
    numbers: list[Value],
    quick: Callable[[list[str]], str],
) -> Value:
    """For a function that would do exact sums on any ints among its numbers."""
    if not all(isinstance(each, Real | Mixed | Boxed) for each in numbers):
        return _giving_float(out, node, arguments)
    reals, unusual = [], list[Path]()
    for each in numbers:
        word, real = boxing.pair(out, each)
        if not isinstance(each, Real):
            out.go_on_if(out.pure("is_float", word), unusual)
            real = out.pure("as_real", word, real)
        reals.append(real)
    return _or_as_usual(out, node, arguments, quick(reals), unusual)


def _rounding(helper: str) -> Rule:
    def rule(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
        value = integers.promoted(out, arguments[0])
        is_exact = isinstance(value, Int) and value.within(-(2**24), 2**24)
        if is_exact or (values.is_integer(value) and out.meaning(node.func) == ("int",)):
            return value
        unusual: list[Path] = []
        paths = []
        if not isinstance(value, Real):
            # `floor` makes even an int a float first, which may round it.
            word, real = boxing.pair(out, value)
            is_whole, other = out.fork(out.pure("is_exact_as_float", word))
            out.resume(is_whole)
            paths.append(flow.carrying(out, integers.small_int(out, word)))
            out.resume(other)
            out.go_on_if(out.pure("is_float", word), unusual)
            real = out.pure("as_real", word, real)
        else:
            real = value.operand
        out.go_on_if(out.pure("is_roundable", real), unusual)
        paths.append(
            flow.carrying(out, Int(out.pure(helper, real), -layout.SMALL, layout.SMALL - 1))
        )
        flow.merge(out, unusual)
        with out.rarely(out.path()):
            paths.append(flow.carrying(out, _giving_int(out, node, arguments)))
        return flow.choose(out, paths)

    return rule


def _least(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    return ranking.of_values(out, ast.Lt, arguments)


def _greatest(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    return ranking.of_values(out, ast.Gt, arguments)


def ordinal(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    code, unusual = out.pure("code_of", boxing.box(out, arguments[0])), list[Path]()
    out.go_on_if(out.code.binary("icmp sge", WORD, code, 0), unusual)
    quick = flow.carrying(out, Int(code, 0, 255))
    with out.rarely(unusual[0]):
        other = integers.small_int(out, boxing.box(out, _as_usual(out, node, arguments)))
    return flow.choose(out, [quick, flow.carrying(out, Int(other.operand, 0, 2**21))])


def _isinstance(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    value, kind = (boxing.box(out, each) for each in arguments)
    return Flag(out.call("quick_is_instance", value, kind))


def _type(out: Emitter, node: ast.Call, arguments: list[Value]) -> Value:
    if isinstance(value := arguments[0], Int | Real):
        kind = "int" if isinstance(value, Int) else "float"
        return Boxed(ir.address_of(f"given.{kind}_type"), "object")
    return Boxed(out.pure("type_of", boxing.pair(out, value)[0]), "object")


def _any_or_all(out: Emitter, generator: ast.GeneratorExp, is_any: bool) -> Value:
    decided: list[Path] = []
    outside = set(out.variables)

    def test() -> None:
        yes, no = conditions.branch(out, generator.elt)
        for path in yes if is_any else no:
            out.resume(path)
            out.variables = {k: v for k, v in out.variables.items() if k in outside}
            decided.append(flow.carrying(out, Flag(str(is_any).lower())))
        flow.merge(out, no if is_any else yes)

    iteration.each_item(out, generator, test)
    return flow.choose(out, [*decided, flow.carrying(out, Flag(str(not is_any).lower()))])


def _sum(out: Emitter, generator: ast.GeneratorExp, first: ast.expr | None = None) -> Value:
    key, addition = f"{out.key_for(generator)}+", ast.BinOp(generator, ast.Add(), generator)

    def add() -> None:
        item = expressions.value(out, generator.elt)
        total = out.variables[key]
        if isinstance(values.known(item), Class) and not isinstance(values.known(total), Class):
            out.variables[key] = operators.at_run_time(out, ast.Add, total, item)
        else:
            out.variables[key] = integers.kept(out, operators.binary(out, addition, total, item))

    iteration.each_item(out, generator, add, iteration.Total(key, first))
    return out.variables.pop(key)


def _replace(out: Emitter, node: ast.Call) -> Value | None:
    [original] = node.args
    key = out.key(original.id) if isinstance(original, ast.Name) else None
    definition = values.known(out.variables[key]) if key and key in out.variables else None
    if not (isinstance(definition, Class) and direct.is_record(out, definition)):
        return None
    if not all(keyword.arg in definition.fields for keyword in node.keywords):
        return None
    old = expressions.value(out, original)
    given = {str(k.arg): integers.kept(out, expressions.value(out, k.value)) for k in node.keywords}
    for name in definition.fields:
        given[name] = given.get(name) or members.load(out, node, old, name)
    return direct.new_record(out, node, definition, given)


_RULES: dict[tuple[str, int], Rule] = {
    ("len", 1): _len,
    ("abs", 1): _abs,
    ("bool", 1): _bool,
    ("ord", 1): ordinal,
    ("isinstance", 2): _isinstance,
    ("type", 1): _type,
    ("float", 1): _with_reals(lambda out, reals, _: reals[0]),
    ("math.sqrt", 1): _with_reals(_square_root),
    ("math.fabs", 1): _with_reals(lambda out, reals, _: _intrinsic(out, "fabs", reals)),
    ("math.copysign", 2): _with_reals(lambda out, reals, _: _intrinsic(out, "copysign", reals)),
    ("math.hypot", 2): _hypot,
    ("math.hypot", 3): _hypot,
    ("math.dist", 2): _dist,
    ("round", 1): _rounding("nearest_of"),
    **{(f"math.{name}", 1 + (name == "atan2")): _giving_float for name in _GIVE_FLOATS},
    **{
        (name if name == "int" else f"math.{name}", 1): _rounding(helper)
        for name, helper in _ROUNDINGS.items()
    },
}
