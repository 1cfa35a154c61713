"""Arithmetic on values whose types are not known until the program runs.

An operand is a pair: `a` and `x` on the left, `b` and `y` on the right.
"""

from typing import NoReturn

from pillbox_compiler import layout
from pillbox_compiler.runtime.objects import (
    box,
    box_int,
    call_given,
    has_type,
    is_exactly,
    is_instance,
    is_name,
    is_number,
    is_small,
    low_word,
    small,
    truth,
)
from pillbox_compiler.runtime.primitives import (
    FLOAT_VALUE,
    UNUSED,
    Long,
    Pair,
    below,
    given,
    inline,
    likely,
    magnitude,
    merged,
    mp,
    private,
    product_overflows,
    quotient,
    real,
    to_long,
    to_real,
    to_word,
    unreachable,
)


@inline
def as_real(value: int, number: float) -> float:
    """For what `is_number`."""
    if value == layout.UNBOXED:
        return number
    return to_real(value >> 1) if value & 1 else real(value, FLOAT_VALUE)


@private
def ask_micropython(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    return mp.binary(operator, box(a, x), box(b, y)), UNUSED


def add(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    if a & b & 1:
        return box_int((a >> 1) + (b >> 1)), UNUSED
    if is_number(a) and is_number(b):
        return layout.UNBOXED, as_real(a, x) + as_real(b, y)
    return ask_micropython(operator, a, x, b, y)


def subtract(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    if a & b & 1:
        return box_int((a >> 1) - (b >> 1)), UNUSED
    if is_number(a) and is_number(b):
        return layout.UNBOXED, as_real(a, x) - as_real(b, y)
    return ask_micropython(operator, a, x, b, y)


def multiply(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    if a & b & 1:
        if not product_overflows(a - 1, b >> 1):
            return (a - 1) * (b >> 1) + 1, UNUSED
    elif is_number(a) and is_number(b):
        return layout.UNBOXED, as_real(a, x) * as_real(b, y)
    return ask_micropython(operator, a, x, b, y)


def divide(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    if is_number(a) and is_number(b) and as_real(b, y) != 0.0:
        return layout.UNBOXED, as_real(a, x) / as_real(b, y)
    return ask_micropython(operator, a, x, b, y)


def floor_divide(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    if a & b & 1 and b > small(0):
        sign = a >> 31
        return small(quotient(a >> 1 ^ sign, b >> 1) ^ sign), UNUSED
    return ask_micropython(operator, a, x, b, y)


def modulo(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    if a & b & 1:
        if b > small(0):
            rest = (a >> 1) - quotient(a >> 1, b >> 1) * (b >> 1)
            return small(rest + (b >> 1) if rest < 0 else rest), UNUSED
    elif is_number(a) and is_number(b):
        left, right = as_real(a, x), as_real(b, y)
        if left > 0.0 and left < right:
            return layout.UNBOXED, left
    return ask_micropython(operator, a, x, b, y)


def operate(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    """Any other operator."""
    if a & b & 1:
        plain = operator if operator >= layout.OR else operator - layout.IN_PLACE
        if plain == layout.AND:
            return a & b, UNUSED
        if plain == layout.OR:
            return a | b, UNUSED
        if plain == layout.XOR:
            return a ^ b | 1, UNUSED
        count = b >> 1
        if plain == layout.SHIFT_RIGHT and below(count, 32):
            return a >> count | 1, UNUSED
        if plain == layout.SHIFT_LEFT and below(count, 32) and a - 1 << count >> count == a - 1:
            return a - 1 << count | 1, UNUSED
    return ask_micropython(operator, a, x, b, y)


@inline
def quick_add(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    total = (a >> 1) + (b >> 1)
    if likely(a & b & 1 and is_small(total)):
        return small(total), UNUSED
    return add(operator, a, x, b, y)


@inline
def quick_subtract(operator: int, a: int, x: float, b: int, y: float) -> Pair:
    total = (a >> 1) - (b >> 1)
    if likely(a & b & 1 and is_small(total)):
        return small(total), UNUSED
    return subtract(operator, a, x, b, y)


def unary(operator: int, a: int, x: float) -> Pair:
    if a & 1:
        if operator == layout.NEGATIVE or (operator == layout.ABSOLUTE and a < 0):
            return box_int(0 - (a >> 1)), UNUSED
        if operator == layout.ABSOLUTE:
            return a, UNUSED
    elif is_number(a):
        if operator == layout.NEGATIVE:
            return layout.UNBOXED, -as_real(a, x)
        if operator == layout.ABSOLUTE:
            return layout.UNBOXED, magnitude(as_real(a, x))
    return mp.unary(operator, box(a, x)), UNUSED


@inline
def order_of_words(a: int, b: int) -> int:
    return layout.IF_LESS if a < b else layout.IF_EQUAL if a == b else layout.IF_MORE


@inline
def order_of_reals(x: float, y: float) -> int:
    if x < y:
        return layout.IF_LESS
    return layout.IF_MORE if x > y else layout.IF_EQUAL if x == y else layout.IF_UNORDERED


@inline
def as_plain_int(value: int) -> int:
    """MicroPython's int cannot be ranked against a subclass's, such as an IntEnum's member."""
    return mp.unary(layout.POSITIVE, value) if is_instance(value, given.int_type) else value


@inline
def comparing(comparison: int, a: int, x: float, b: int, y: float) -> int:
    operator = comparison & 7
    if a & b & 1:
        outcome = order_of_words(a, b)
    elif is_number(a) and is_number(b):
        outcome = order_of_reals(as_real(a, x), as_real(b, y))
    elif is_name(a) and is_name(b) and (operator == layout.EQUAL or operator == layout.NOT_EQUAL):
        outcome = order_of_words(a, b)
    else:
        if a & 1 and operator != layout.EQUAL and operator != layout.NOT_EQUAL:
            b = as_plain_int(b)
        return mp.binary(operator, box(a, x), box(b, y))
    return layout.TRUE if comparison & outcome else layout.FALSE


def compare(comparison: int, a: int, x: float, b: int, y: float) -> int:
    return comparing(comparison, a, x, b, y)


def holds(comparison: int, a: int, x: float, b: int, y: float) -> bool:
    if a == layout.UNBOXED and (b & 1 or b == layout.UNBOXED):
        return comparison & order_of_reals(x, to_real(b >> 1) if b else y) != 0
    if b == layout.UNBOXED and a & 1:
        return comparison & order_of_reals(to_real(a >> 1), y) != 0
    return holds_otherwise(comparison, a, x, b, y)


@private
def holds_otherwise(comparison: int, a: int, x: float, b: int, y: float) -> bool:
    return truth(comparing(comparison, a, x, b, y))


@inline
def quick_holds(comparison: int, a: int, x: float, b: int, y: float) -> bool:
    if likely(a & b & 1):
        return comparison & order_of_words(a, b) != 0
    return holds(comparison, a, x, b, y)


@inline
def is_roundable(number: float) -> bool:
    """Whether it is a small int however it is rounded."""
    return magnitude(number) < 1000000000.0


@inline
def floor_of(number: float) -> int:
    """For what `is_roundable`."""
    whole = to_word(number)
    return whole - 1 if to_real(whole) > number else whole


@inline
def ceiling_of(number: float) -> int:
    whole = to_word(number)
    return whole + 1 if to_real(whole) < number else whole


@inline
def whole_of(number: float) -> int:
    return to_word(number)


@inline
def nearest_of(number: float) -> int:
    """A half goes to the even one."""
    whole = to_word(number)
    rest = magnitude(number - to_real(whole))
    if rest > 0.5 or (rest == 0.5 and whole & 1 != 0):
        return whole + 1 if number > 0.0 else whole - 1
    return whole


@inline
def is_exact_as_float(value: int) -> bool:
    """Whether it is an int that a single float holds."""
    return value & 1 != 0 and below(value + 0x2000000, 0x4000000)


@inline
def is_float(value: int) -> bool:
    return value == layout.UNBOXED or has_type(value, given.float_type)


def long_quotient(dividend: Long, divisor: Long) -> Long:
    """Of two numbers that are not negative. The processor divides only words."""
    if (dividend | divisor) >> 31 == 0:
        return to_long(quotient(to_word(dividend), to_word(divisor)))
    result, bit = to_long(0), to_long(1)
    while divisor <= dividend >> 1:
        divisor <<= 1
        bit <<= 1
    while bit != 0:
        if dividend >= divisor:
            dividend -= divisor
            result |= bit
        divisor >>= 1
        bit >>= 1
    return result


def fail_division() -> NoReturn:
    mp.binary(layout.FLOOR_DIVIDE, small(1), small(0))
    unreachable()


def fail_shift() -> NoReturn:
    mp.binary(layout.SHIFT_LEFT, small(1), small(-1))
    unreachable()


def shift_count(integer: int) -> int:
    if integer & 1 == 0:
        mp.binary(layout.SHIFT_RIGHT, small(0), integer)  # raises unless it fits in a word
    return low_word(integer)


def is_same(a: int, x: float, b: int, y: float) -> bool:
    """A number loses its identity in a register, so for two equal ones this raises."""
    if a == b and a != layout.UNBOXED:
        return True
    if is_float(a) and is_float(b):
        x, y = as_real(a, x), as_real(b, y)
        if x == y or (x != x and y != y):
            call_given(given.indistinct, 0, 0, 0, 0)
    elif are_equal_big_ints(a, b):
        call_given(given.indistinct, 0, 0, 0, 0)
    return False


@merged
def are_equal_big_ints(a: int, b: int) -> bool:
    return (
        is_exactly(a, given.int_type)
        and is_exactly(b, given.int_type)
        and mp.binary(layout.EQUAL, a, b) == layout.TRUE
    )
