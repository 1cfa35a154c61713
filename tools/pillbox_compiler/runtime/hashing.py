"""A hash that tells points apart. MicroPython's own, of a tuple, is the sum of its items'."""

from pillbox_compiler import layout
from pillbox_compiler.runtime.attributes import is_of_a_class, search
from pillbox_compiler.runtime.natives import (
    FLOAT_TYPE,
    HASH_NAME,
    TUPLE_TYPE,
    item_of,
    known,
    slot,
)
from pillbox_compiler.runtime.objects import has_type, small
from pillbox_compiler.runtime.primitives import (
    FLOAT_SIZE,
    FLOAT_VALUE,
    half,
    inline,
    magnitude,
    mp,
    private,
    real,
    to_real,
    to_word,
    word,
)

GOLDEN = -1640531535  # 2**32 over the golden ratio, which spreads a run of numbers most evenly
DEEPEST = 8  # tuples within tuples. Those further in count for nothing, which spares the stack.
IS_TUPLE, HAS_HASH = range(2)


@inline
def mixed(so_far: int, part: int) -> int:
    """It fits in a small int."""
    product = (so_far + part) * GOLDEN
    return (product ^ product >> 15) << 1 >> 1


@inline
def is_tuple(value: int) -> bool:
    """Or a named one. An instance of a class is not, since it only holds one."""
    if value & 3 or is_of_a_class(value):
        return False
    kind = word(value, 0)
    return kind == known(TUPLE_TYPE) or slot(kind, layout.TYPE_PARENT_SLOT) == known(TUPLE_TYPE)


@private
def ancestry(kind: int, wanted: int) -> bool:
    """Whether a type, or any in a tuple of bases, comes from tuple, or has a hash in Python."""
    while kind and not has_type(kind, known(TUPLE_TYPE)):
        if wanted == IS_TUPLE and kind == known(TUPLE_TYPE):
            return True
        if (
            wanted == HAS_HASH
            and half(kind, layout.TYPE_FLAGS) & layout.IS_CLASS
            and search(slot(kind, layout.TYPE_DICT_SLOT), known(HASH_NAME))
        ):
            return True
        kind = slot(kind, layout.TYPE_PARENT_SLOT)
    at = word(kind, layout.TUPLE_LENGTH) if kind else 0
    while at and not ancestry(item_of(kind, at - 1), wanted):
        at -= 1
    return at != 0


@private
def held_tuple(instance: int) -> int:
    kind = word(instance, 0)
    if not ancestry(kind, IS_TUPLE) or ancestry(kind, HAS_HASH):
        return instance
    held = word(instance, layout.NATIVE_BASE)
    return held if is_tuple(held) else instance  # it is none until it has been initialised


@inline
def as_key(value: int) -> int:
    """An instance of a subclass of tuple stands for that tuple, unless it has its own hash."""
    return held_tuple(value) if is_of_a_class(value) else value


@private
def hash_of(value: int, depth: int) -> int:
    """The same for equal values. It fits in a small int."""
    if value & 1:
        return value >> 1
    items = as_key(value)
    if is_tuple(items):
        total, at = word(items, layout.TUPLE_LENGTH), 0
        while at < word(items, layout.TUPLE_LENGTH) and depth < DEEPEST:
            total = mixed(total, hash_of(item_of(items, at), depth + 1))
            at += 1
        return total
    if has_type(value, known(FLOAT_TYPE)):  # MicroPython's hash drops the fraction
        number = real(value, FLOAT_VALUE)
        if magnitude(number) < 1048576.0 and to_real(to_word(number)) != number:
            return mixed(0, word(value, FLOAT_VALUE + FLOAT_SIZE - 4))
    return mp.unary(layout.HASH, value) >> 1


@inline
def hashing_holds(samples: int) -> bool:
    """The samples start with None, True, 3.0 and an instance of a class that holds `(7,)`."""
    instance = item_of(samples, 3)
    return (
        has_type(samples, known(TUPLE_TYPE))
        and item_of(samples, 0) == layout.NONE
        and item_of(samples, 1) == layout.TRUE
        and has_type(item_of(samples, 2), known(FLOAT_TYPE))
        and real(item_of(samples, 2), FLOAT_VALUE) == 3.0
        and is_of_a_class(instance)
        and slot(word(instance, 0), layout.TYPE_PARENT_SLOT) == known(TUPLE_TYPE)
        and has_type(word(instance, layout.NATIVE_BASE), known(TUPLE_TYPE))
        and mp.unary(layout.HASH, item_of(samples, 2)) == small(3)
    )
