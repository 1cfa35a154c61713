"""What the blocks of `extensions.py` share: functions that Python can call, and slots of types.

A native function takes itself, its counts of positional and of keyword arguments, and their row.
"""

from pillbox_compiler import layout
from pillbox_compiler.runtime.attributes import slot_of
from pillbox_compiler.runtime.primitives import (
    byte,
    inline,
    mp,
    private,
    set_word,
    stack,
    static,
    word,
)

# Each module hands over a tuple of objects, which starts with these.
HASH_NAME, TUPLE_TYPE, FLOAT_TYPE = range(3)

ANY_NUMBER = 0xFFFF  # of arguments


@inline
def item_of(items: int, at: int) -> int:
    """Of a tuple."""
    return word(items, layout.TUPLE_ITEMS + 4 * at)


@inline
def known(which: int) -> int:
    return item_of(word(static("handed_over", 1), 0), which)


@inline
def remember(function: int, objects: int) -> None:
    """`function` is the module's first, which holds the code."""
    set_word(static("holder", 1), 0, function)
    set_word(static("handed_over", 1), 0, objects)


@private
def native(code: int, state: int) -> int:
    """A function, whose code finds `state` among its children. It keeps the block alive."""
    holder = word(static("holder", 1), 0)
    made = mp.new_tuple(3, 0)  # for its five words
    mp.move(made, holder, 16)
    set_word(made, layout.FUNCTION_CHILDREN, state)
    set_word(made, layout.FUNCTION_CODE, code)
    set_word(made, 16, holder)
    return made


@private
def offer(functions: int, code: int) -> None:
    mp.list_append(functions, native(code, 0))


@inline
def state_of(function: int) -> int:
    return word(function, layout.FUNCTION_CHILDREN)


@inline
def counts(least: int, most: int) -> int:
    """For `mp.check_count`. One more allows keywords."""
    return least << 17 | most << 1


@inline
def slot(kind: int, which: int) -> int:
    """Or 0 if the type has none."""
    return word(slot_of(kind, which), 0) if byte(kind, which) else 0


@inline
def set_slot(kind: int, which: int, code: int) -> None:
    """Of a type on the heap, which has that slot."""
    set_word(slot_of(kind, which), 0, code)


@inline
def as_bool(flag: bool) -> int:
    return layout.TRUE if flag else layout.FALSE


@private
def call_with(function: int, argument: int) -> int:
    row = stack(1)
    set_word(row, 0, argument)
    return mp.call_function(function, 1, row)


@private
def call_if_there(holder: int, name: int, count: int, argument: int) -> int:
    """Calls a method with one argument or none. Gives 0 if there is no such method."""
    row = stack(3)
    mp.find_method(holder, name >> 3, row)
    set_word(row, 8, argument)
    return mp.call_method(count, 0, row) if word(row, 0) else 0
