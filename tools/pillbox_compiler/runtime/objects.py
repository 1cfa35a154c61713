"""Telling objects apart, making them, and holding them to annotations."""

from typing import NoReturn

from pillbox_compiler import layout
from pillbox_compiler.runtime.primitives import (
    FLOAT_VALUE,
    UNUSED,
    Long,
    below,
    byte,
    given,
    inline,
    likely,
    merged,
    mp,
    private,
    real,
    set_word,
    stack,
    to_real,
    to_word,
    unreachable,
    word,
)


@inline
def has_type(value: int, kind: int) -> bool:
    """`value` must not be UNBOXED."""
    return value & 3 == 0 and word(value, 0) == kind


@inline
def is_name(value: int) -> bool:
    return value & 7 == layout.NAME_TAG


@inline
def is_small(number: int) -> bool:
    return number + layout.SMALL >= 0


@inline
def small(number: int) -> int:
    return number << 1 | 1


@inline
def truth(value: int) -> bool:
    return value == layout.TRUE or (value != layout.FALSE and is_true(value))


@inline
def truth_of_pair(value: int, number: float) -> bool:
    return value != layout.FALSE and value != small(0) and is_pair_true(value, number)


def is_pair_true(value: int, number: float) -> bool:
    return number != 0.0 if value == layout.UNBOXED else value & 1 != 0 or truth(value)


def is_true(value: int) -> bool:
    if value & 1:
        return value != small(0)
    return value != layout.NONE and mp.is_true(value)


@inline
def box(value: int, number: float) -> int:
    return value if value != layout.UNBOXED else mp.new_float(number)


@inline
def box_int(number: int) -> int:
    return small(number) if is_small(number) else mp.to_object(number, layout.AS_INT)


@inline
def box_unsigned(number: int) -> int:
    if below(number, layout.SMALL):
        return small(number)
    return mp.to_object(number, layout.AS_UNSIGNED)


def box_int_apart(number: int) -> int:
    """Not inline, for where room matters more than time."""
    return box_int(number)


def box_unsigned_apart(number: int) -> int:
    return box_unsigned(number)


def box_long(number: Long) -> int:
    low, high = to_word(number), to_word(number >> 32)
    if high == low >> 31:
        return box_int(low)
    upper = mp.binary(layout.SHIFT_LEFT, box_int(high), small(32))
    return mp.binary(layout.ADD, upper, box_unsigned(low))


@inline
def low_word(integer: int) -> int:
    return integer >> 1 if integer & 1 else mp.from_object(integer, layout.AS_INT)


@private
def allocate(size: int) -> int:
    memory = mp.reallocate(0, size, 1)
    if memory == 0:
        mp.throw(given.memory_error)
    return memory


def new_instance(kind: int, fields: int) -> int:
    """The caller fills in each field's name and value."""
    table = allocate(8 * fields)
    instance = allocate(16)
    set_word(instance, 0, kind)
    flags = layout.MAP_OF_ORDERED_NAMES | fields << layout.MAP_USED_SHIFT
    set_word(instance, layout.MAP_FLAGS, flags)
    set_word(instance, layout.MAP_SIZE, fields)
    set_word(instance, layout.MAP_TABLE, table)
    return instance


@private
def call_given(function: int, count: int, first: int, second: int, third: int) -> int:
    arguments = stack(3)
    set_word(arguments, 0, first)
    set_word(arguments, 4, second)
    set_word(arguments, 8, third)
    return mp.call_function(function, count, arguments)


def is_instance(value: int, kind: int) -> bool:
    if mp.type_of(value) == kind:
        return True
    return call_given(given.isinstance, 2, value, kind, 0) == layout.TRUE


@inline
def quick_is_instance(value: int, kind: int) -> bool:
    if likely(has_type(value, kind)):
        return True
    return is_instance(value, kind)


def type_of(value: int) -> int:
    """It may be UNBOXED."""
    if value & 3 == 0:
        return word(value, 0) if value else given.float_type
    return mp.type_of(value)


def check(value: int, number: float, kind: int, name: int) -> int:
    """Converts a value for an annotation, or raises."""
    return call_given(given.check, 3, box(value, number), kind, name)


def refuse(value: int, number: float, kind: int, name: int) -> NoReturn:
    call_given(given.refuse, 3, box(value, number), kind, name)
    unreachable()


def fail_overflow(kind: int, name: int) -> NoReturn:
    check(mp.binary(layout.SHIFT_LEFT, small(1), small(32)), UNUSED, kind, name)
    unreachable()


def check_instance(value: int, number: float, kind: int, name: int) -> None:
    """`name` is the address of one."""
    if not is_exactly(value, kind) and not is_instance(box(value, number), kind):
        refuse(value, number, kind, word(name, 0))


def check_word(value: int, number: float, kind: int, name: int) -> int:
    """For `int` and `uint32`. A sum or product may be a big int with a small value."""
    return low_word(check(value, number, kind, name))


def check_float(value: int, number: float, name: int) -> float:
    """`name` is the address of one."""
    if value == layout.UNBOXED:
        return number
    if value & 1:
        return to_real(value >> 1)
    if not has_type(value, given.float_type):
        value = check(value, number, given.float_name, word(name, 0))
    return real(value, FLOAT_VALUE)


@inline
def is_number(value: int) -> bool:
    return value & 1 != 0 or value == layout.UNBOXED or has_type(value, given.float_type)


def check_number(value: int, name: int) -> None:
    """For `int | float`, given an object that is no small int. `name` is the address of one."""
    if not has_type(value, given.float_type):
        check_other_number(value, name)


@merged
def free_from(code: int, holder: int) -> None:
    """Cut the block of the function `holder` short, at this address."""
    block = word(holder, layout.FUNCTION_CODE)
    mp.reallocate(block, code - block & ~1, 0)


@private
def check_other_number(value: int, name: int) -> None:
    if value != layout.TRUE and value != layout.FALSE and not is_instance(value, given.int_type):
        refuse(value, UNUSED, given.number_name, word(name, 0))


@inline
def is_exactly(value: int, kind: int) -> bool:
    return value != layout.UNBOXED and has_type(value, kind)


@inline
def is_array(value: int, typecode: int) -> bool:
    return is_exactly(value, given.array_type) and byte(value, layout.TYPECODE) == typecode


def throw(error: int) -> NoReturn:
    # MicroPython's own function passes over None. Any other that is no exception is refused.
    mp.throw(layout.FALSE if error == layout.NONE else error)
    unreachable()


def fail_unbound() -> NoReturn:
    call_given(given.unbound, 0, 0, 0, 0)
    unreachable()
