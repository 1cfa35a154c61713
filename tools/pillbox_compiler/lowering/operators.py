"""Binary and unary operators, on values of any kind."""

import ast

from pillbox_compiler import ir, layout, values
from pillbox_compiler.dialect import ON_REALS
from pillbox_compiler.lowering import boxing, direct, integers, likely_floats
from pillbox_compiler.lowering.emitter import Emitter, Path
from pillbox_compiler.values import Boxed, Flag, Int, Mixed, Real, Value

# MicroPython's number, the runtime's helper, and the method's name.
_OPERATORS: dict[type[ast.operator], tuple[int, str, str]] = {
    ast.Add: (layout.ADD, "add", "add"),
    ast.Sub: (layout.SUBTRACT, "subtract", "sub"),
    ast.Mult: (layout.MULTIPLY, "multiply", "mul"),
    ast.Div: (layout.DIVIDE, "divide", "truediv"),
    ast.FloorDiv: (layout.FLOOR_DIVIDE, "floor_divide", "floordiv"),
    ast.Mod: (layout.MODULO, "modulo", "mod"),
    ast.Pow: (layout.POWER, "operate", "pow"),
    ast.MatMult: (layout.MATRIX_MULTIPLY, "operate", "matmul"),
    ast.LShift: (layout.SHIFT_LEFT, "operate", "lshift"),
    ast.RShift: (layout.SHIFT_RIGHT, "operate", "rshift"),
    ast.BitAnd: (layout.AND, "operate", "and"),
    ast.BitOr: (layout.OR, "operate", "or"),
    ast.BitXor: (layout.XOR, "operate", "xor"),
}
_UNARY_METHODS = {layout.NEGATIVE: "__neg__", layout.ABSOLUTE: "__abs__"}


def binary(out: Emitter, node: ast.BinOp | ast.AugAssign, left: Value, right: Value) -> Value:
    operator, in_place = type(node.op), isinstance(node, ast.AugAssign)
    if result := _by_method(out, node, left, right):
        return result
    if _is_number(left) and _is_number(right):
        left, right = integers.promoted(out, left), integers.promoted(out, right)
        return _on_numbers(out, operator, left, right)

    def on_reals(reals: list[str], unusual: list[Path]) -> Value:
        if operator is ast.Div:
            is_allowed = out.code.binary("fcmp une", out.code.real, reals[1], ir.real(0))
            out.go_on_if(is_allowed, unusual)
        return Real(out.code.binary(ON_REALS[operator], out.code.real, *reals))

    def by_helper() -> Value:
        return at_run_time(out, operator, left, right, in_place)

    if operator in ON_REALS and likely_floats.suit(left, right):
        return likely_floats.work_on(out, [left, right], on_reals, by_helper)
    is_likely = likely_floats.is_likely(left) or likely_floats.is_likely(right)
    return likely_floats.as_likely(by_helper()) if is_likely else by_helper()


def at_run_time(
    out: Emitter, operator: type[ast.operator], left: Value, right: Value, in_place: bool = False
) -> Mixed:
    number, helper, _ = _OPERATORS[operator]
    may_be_ints = not any(isinstance(n, Real) or likely_floats.is_likely(n) for n in (left, right))
    is_busy = out.loop_depth or all(isinstance(n, Mixed) and n.is_number for n in (left, right))
    if is_busy and may_be_ints and operator in (ast.Add, ast.Sub):
        helper = f"quick_{helper}"
    operands = *boxing.pair(out, left), *boxing.pair(out, right)
    result = out.call_slow(helper, number + (layout.IN_PLACE if in_place else 0), *operands)
    return boxing.from_pair(out, result)


def unary(out: Emitter, node: ast.expr, operator: int, value: Value) -> Value:
    code = out.code
    method = direct.method_of(out, value, _UNARY_METHODS.get(operator, ""))
    if method and (result := direct.call(out, node, method, [value])):
        return result
    if likely_floats.is_likely(value) and operator in _UNARY_METHODS:
        return likely_floats.work_on(
            out,
            [value],
            lambda reals, _: unary(out, node, operator, Real(reals[0])),
            lambda: boxing.from_pair(out, out.call("unary", operator, *boxing.pair(out, value))),
        )
    if isinstance(value, Int | Real) and operator == layout.POSITIVE:
        return value
    if isinstance(value, Real) and operator == layout.NEGATIVE:
        return Real(code.value(f"fneg {code.real} {value.operand}"))
    if isinstance(value, Real) and operator == layout.ABSOLUTE:
        return Real(code.value(f"call {code.real} @llvm.fabs({code.real} {value.operand})"))
    if isinstance(value, Int) and operator == layout.ABSOLUTE:
        return integers.magnitude(out, value)
    if values.is_integer(value) and operator in (layout.NEGATIVE, layout.INVERT):
        minuend = integers.constant(0 if operator == layout.NEGATIVE else -1)
        return _on_numbers(out, ast.Sub, minuend, value)
    result = boxing.from_pair(out, out.call_slow("unary", operator, *boxing.pair(out, value)))
    return Boxed(result.operand, "int") if values.is_integer(value) else result


def _is_number(value: Value) -> bool:
    """Of a known kind."""
    return values.is_integer(value) or isinstance(value, Real | Flag)


def _on_numbers(out: Emitter, operator: type[ast.operator], left: Value, right: Value) -> Value:
    are_ints = values.is_integer(left) and values.is_integer(right)
    if are_ints and (result := integers.operate(out, operator, left, right)):
        return result
    if operator in ON_REALS:
        x, y = boxing.as_real(out, left), boxing.as_real(out, right)
        if x and y:
            if operator is ast.Div:
                with out.unless(out.code.binary("fcmp une", out.code.real, y, ir.real(0))):
                    out.call("fail_division")
            return Real(out.code.binary(ON_REALS[operator], out.code.real, x, y))
    mixed = at_run_time(out, operator, left, right)
    if operator is ast.Pow:  # which may give any kind of number
        return mixed
    if are_ints and operator is not ast.Div:
        return Boxed(mixed.operand, "int")
    return Real(out.pure("as_real", mixed.operand, mixed.real))


def _by_method(
    out: Emitter, node: ast.BinOp | ast.AugAssign, left: Value, right: Value
) -> Value | None:
    """A direct call, if the method is known and cannot give NotImplemented."""
    name = _OPERATORS[type(node.op)][2]
    if _is_number(left):
        method, arguments = direct.method_of(out, right, f"__r{name}__"), [right, left]
    else:
        method, arguments = direct.method_of(out, left, f"__{name}__"), [left, right]
        if isinstance(node, ast.AugAssign) and not direct.lacks(out, left, f"__i{name}__"):
            method = direct.method_of(out, left, f"__i{name}__")
    if not method or not method.result:
        return None
    if any(getattr(each, "id", "") == "NotImplemented" for each in method.nodes):
        return None
    return direct.call(out, node, method, arguments)
