"""Arithmetic on ints. Each result's range is worked out, and it is held as widely as that needs."""

import ast

from pillbox_compiler import ir, layout
from pillbox_compiler.dialect import ON_INTEGERS
from pillbox_compiler.ir import FLAG, LONG, WORD
from pillbox_compiler.lowering import boxing, operators
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.values import LARGEST, Boxed, Flag, Int, Value, Wide

Operator = type[ast.operator]

# The low word of these results depends only on the low words of the operands.
_WRAPPING = (ast.Add, ast.Sub, ast.Mult, ast.BitAnd, ast.BitOr, ast.BitXor)
_MOST_PUT_OFF = 12  # operations


def constant(number: int) -> Int:
    return Int(ir.integer(number, Int("", number, number).type), number, number)


def constant_if_held(number: int | float | None) -> Int | None:
    """None unless it is an int that fits in the registers."""
    return constant(number) if isinstance(number, int) and abs(number) < LARGEST else None


def promoted(out: Emitter, value: Value) -> Value:
    """A bool as an int."""
    if isinstance(value, Flag):
        return Int(out.code.cast("zext", FLAG, value.operand, WORD), 0, 1)
    return value


def resized(out: Emitter, value: Int, type: str) -> str:
    if value.type == type:
        return value.operand
    operation = "trunc" if type == WORD else "zext" if value.low >= 0 else "sext"
    return out.code.cast(operation, value.type, value.operand, type)


def narrowed(out: Emitter, value: Int, low: int, high: int) -> Int:
    """For a value that has been found to lie between these."""
    low, high = max(low, value.low), min(high, value.high)
    if low > high:  # so this code never runs
        return value
    return Int(resized(out, value, Int("", low, high).type), low, high)


def compare(out: Emitter, signed: str, left: Int, right: Int) -> str:
    both = Int("", min(left.low, right.low), max(left.high, right.high))
    is_unsigned = both.type == WORD and not both.is_signed_word
    operands = resized(out, left, both.type), resized(out, right, both.type)
    condition = signed.replace("s", "u") if is_unsigned else signed
    return out.code.binary(f"icmp {condition}", both.type, *operands)


def is_index(out: Emitter, value: Int, length: Int) -> str:
    """Whether it is from 0 to before `length`."""
    return out.code.binary("icmp ult", value.type, value.operand, resized(out, length, value.type))


def lies_in(out: Emitter, value: Int, low: int, high: int) -> str:
    if value.made_by and (low, high) == (-(2**31), 2**31 - 1):
        operation, left, right = value.made_by
        both = out.code.value(
            f"call {{i32, i1}} @llvm.s{operation}.with.overflow(i32 {left}, i32 {right})"
        )
        return out.code.invert(out.code.value(f"extractvalue {{i32, i1}} {both}, 1"))
    above = compare(out, "sge", value, constant(low)) if value.low < low else "true"
    below = compare(out, "sle", value, constant(high)) if value.high > high else "true"
    return out.code.binary("and", FLAG, above, below)


def operate(out: Emitter, operator: Operator, left: Value, right: Value) -> Value | None:
    """On two values that are known to be ints. None if it is left to the runtime."""
    if operator in (ast.LShift, ast.RShift):
        right = _shift_count(out, right)
    if operator is ast.Mod and isinstance(right, Int) and _is_power_of_two(right):
        operator, right = ast.BitAnd, constant(right.low - 1)
    if operator is ast.BitAnd:
        for mask, other in ((right, left), (left, right)):
            if isinstance(mask, Int) and mask.is_unsigned_word and not isinstance(other, Int):
                bits = out.code.binary("and", WORD, low_word(out, other), mask.operand)
                return Int(bits, 0, mask.high)
    match left, right:
        case Int(), Int() if result := _in_registers(out, operator, left, right):
            return result
    if operator in _WRAPPING or (operator is ast.LShift and isinstance(right, Int)):
        size = 1 + sum(each.size for each in (left, right) if isinstance(each, Wide))
        wide = Wide(operator, left, right, size)
        return wide if size < _MOST_PUT_OFF else work_out(out, wide)
    if operator is ast.Mod and isinstance(right, Int) and right.within(0, 2**31):
        rest = Boxed(operators.at_run_time(out, operator, left, right).operand)
        return Int(low_word(out, rest), 0, max(0, right.high - 1))
    return None


def _shift_count(out: Emitter, count: Value) -> Int:
    if not isinstance(count, Int):
        count = Int(out.call("shift_count", boxing.box(out, count)), -(2**31), 2**31 - 1)
    if count.low < 0:
        with out.unless(compare(out, "sge", count, constant(0))):
            out.call("fail_shift")
    return constant(0) if count.high < 0 else narrowed(out, count, 0, LARGEST)


def work_out(out: Emitter, value: Wide) -> Boxed:
    result = operators.at_run_time(out, value.operator, value.left, value.right)
    return Boxed(result.operand, "int")


def kept(out: Emitter, value: Value) -> Value:
    """As a variable holds it. What starts from an object is not worked out twice."""
    return work_out(out, value) if isinstance(value, Wide) and _has_object(value) else value


def _has_object(value: Value) -> bool:
    if isinstance(value, Wide):
        return _has_object(value.left) or _has_object(value.right)
    return isinstance(value, Boxed)


def low_word(out: Emitter, value: Value) -> str:
    match value:
        case Int():
            return resized(out, value, WORD)
        case Wide(ast.LShift, left, Int() as count):
            return _shift(out, "shl", WORD, low_word(out, left), count)
        case Wide(operator, left, right):
            words = low_word(out, left), low_word(out, right)
            return out.code.binary(ON_INTEGERS[operator], WORD, *words)
    assert isinstance(value, Boxed)
    return out.pure("low_word", value.operand)


def _is_power_of_two(value: Int) -> bool:
    return value.low == value.high > 0 and value.low.bit_count() == 1


def _in_registers(out: Emitter, operator: Operator, left: Int, right: Int) -> Int | None:
    if operator is ast.FloorDiv and _is_power_of_two(right):
        operator, right = ast.RShift, constant(right.low.bit_length() - 1)
    if operator is ast.Pow and (right.low, right.high) == (2, 2):
        operator, right = ast.Mult, left
    if operator in (ast.FloorDiv, ast.Mod):
        right = _not_zero(out, right)
    ends = result_range(operator, left, right)
    if not ends or min(ends) < -LARGEST or max(ends) > LARGEST:
        return None
    shape = Int("", min(ends), max(ends))
    if shape.low == shape.high:
        return constant(shape.low)
    if operator in _WRAPPING:
        operands = resized(out, left, shape.type), resized(out, right, shape.type)
        operation = with_flags(ON_INTEGERS[operator], shape.type, left, right, shape)
        operand = out.code.binary(operation, shape.type, *operands)
        if operator in (ast.Add, ast.Sub) and left.is_signed_word and right.is_signed_word:
            made_by = ON_INTEGERS[operator], left.operand, right.operand
            return Int(operand, shape.low, shape.high, made_by)
    elif operator is ast.LShift:
        operand = _shift(out, "shl", shape.type, resized(out, left, shape.type), right)
    elif operator is ast.RShift:
        shifted = _shift(out, "lshr" if left.low >= 0 else "ashr", left.type, left.operand, right)
        operand = resized(out, Int(shifted, left.low, left.high), shape.type)
    else:
        operand = _divide(out, operator, left, right, shape.type)
    return Int(operand, shape.low, shape.high)


def with_flags(operation: str, type: str, *operands_and_result: Int) -> str:
    """Tells LLVM that it does not wrap, which lets it reason about loops and indexes."""
    if operation not in ("add", "sub", "mul"):
        return operation
    half = 1 << int(type[1:]) - 1
    spans = {"nuw": (0, 2 * half - 1), "nsw": (-half, half - 1)}
    flags = [f for f, span in spans.items() if all(n.within(*span) for n in operands_and_result)]
    return " ".join([operation, *flags])


def result_range(operator: Operator, left: Int, right: Int) -> list[int]:
    """Numbers that the result lies between. Empty if they are not known."""
    a, b, c, d = left.low, left.high, right.low, right.high
    corners = [(a, c), (a, d), (b, c), (b, d)]
    match operator:
        case ast.Add:
            return [a + c, b + d]
        case ast.Sub:
            return [a - d, b - c]
        case ast.Mult:
            return [x * y for x, y in corners]
        case ast.LShift if d < 64:
            return [x << y for x, y in corners]
        case ast.RShift:
            return [x >> min(y, 64) for x, y in corners]
        case ast.FloorDiv:
            divisors = [y for y in (c, d, -1, 1) if y and c <= y <= d]
            return [x // y for x in (a, b) for y in divisors] or [0]
        case ast.Mod:
            return [min(0, c + 1), max(0, d - 1)]
        case ast.BitAnd if a >= 0 or c >= 0:
            return [0, min(high for low, high in ((a, b), (c, d)) if low >= 0)]
        case ast.BitAnd | ast.BitOr | ast.BitXor:
            size = 1 << max(max(end, ~end).bit_length() for end in (a, b, c, d))
            return [0 if min(a, c) >= 0 else -size, size - 1]
    return []


def _shift(out: Emitter, operation: str, type: str, operand: str, count: Int) -> str:
    """LLVM leaves a shift by the whole width, or more, undefined."""
    code, bits = out.code, int(type[1:])
    if type != WORD and count.low != count.high:
        out.unit.has_long_shift = True
    shifted = code.binary(operation, type, operand, resized(out, count, type))
    if count.high < bits:
        return shifted
    beyond = code.binary("ashr", type, operand, bits - 1) if operation == "ashr" else "0"
    return code.select(compare(out, "slt", count, constant(bits)), type, shifted, beyond)


def _not_zero(out: Emitter, divisor: Int) -> Int:
    if divisor.low <= 0 <= divisor.high:
        with out.unless(compare(out, "ne", divisor, constant(0))):
            out.call("fail_division")
    return divisor


def _divide(out: Emitter, operator: Operator, left: Int, right: Int, type: str) -> str:
    """Python rounds down. Below 0, that is the inverse of dividing the inverse."""
    code = out.code
    dividend, divisor = left, right
    if right.low < 0:
        is_negative = compare(out, "slt", right, constant(0))
        dividend, divisor = (_negated_if(out, is_negative, each) for each in (left, right))
        divisor = narrowed(out, divisor, 0, LARGEST)
    is_below = compare(out, "slt", dividend, constant(0)) if dividend.low < 0 else "false"
    sign = code.cast("sext", FLAG, is_below, dividend.type)
    plain = Int("", 0, max(dividend.high, ~dividend.low))
    inverse = code.binary("xor", dividend.type, dividend.operand, sign)
    plain = Int(_cut(out, inverse, dividend.type, plain.type), plain.low, plain.high)
    if plain.type == divisor.type == WORD:
        whole = _cut(out, code.binary("udiv", WORD, plain.operand, divisor.operand), WORD, type)
    else:
        longs = resized(out, plain, LONG), resized(out, divisor, LONG)
        whole = _cut(out, out.pure("long_quotient", *longs), LONG, type)
    whole = code.binary("xor", type, whole, code.cast("sext", FLAG, is_below, type))
    if operator is ast.FloorDiv:
        return whole
    product = code.binary("mul", type, whole, resized(out, right, type))
    return code.binary("sub", type, resized(out, left, type), product)


def _cut(out: Emitter, unsigned: str, source: str, target: str) -> str:
    if source == target:
        return unsigned
    return out.code.cast("trunc" if target == WORD else "zext", source, unsigned, target)


def _negated_if(out: Emitter, flag: str, value: Int) -> Int:
    most = max(value.high, -value.low)
    type = Int("", -most, most).type
    operand = resized(out, value, type)
    negated = out.code.binary("sub", type, "0", operand)
    return Int(out.code.select(flag, type, negated, operand), -most, most)


def magnitude(out: Emitter, value: Int) -> Int:
    is_negative = compare(out, "slt", value, constant(0))
    return narrowed(out, _negated_if(out, is_negative, value), 0, LARGEST)


def small_int(out: Emitter, operand: str) -> Int:
    """From an object that has been found to be one."""
    return Int(out.code.binary("ashr", WORD, operand, 1), -layout.SMALL, layout.SMALL - 1)


def is_small_int(out: Emitter, operand: str) -> str:
    return out.code.cast("trunc", WORD, operand, FLAG)
