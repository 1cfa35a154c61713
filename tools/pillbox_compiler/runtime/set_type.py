"""The slots and methods of the sets of sdk/stdlib/_sets.py: tables whose values are all None."""

from pillbox_compiler import layout
from pillbox_compiler.runtime.dict_type import built_in_slot, is_table, operate, receiver
from pillbox_compiler.runtime.natives import (
    ANY_NUMBER,
    HASH_NAME,
    as_bool,
    call_if_there,
    counts,
    known,
    slot,
)
from pillbox_compiler.runtime.primitives import call_address, mp, private, stack, word
from pillbox_compiler.runtime.tables import (
    OUR_DICT,
    REPR_NAME,
    entry_at,
    find_key,
    new_table,
    put,
    rebuild,
    room,
    size,
    take_out,
)


@private
def add_all(table: int, count: int, iterables: int) -> int:
    iterator = stack(4)
    while count:
        mp.get_iterator(word(iterables, 0), iterator)
        item = mp.next_item(iterator)
        while item:
            put(table, item, layout.NONE)
            item = mp.next_item(iterator)
        count, iterables = count - 1, iterables + 4
    return table


@private
def make_set(kind: int, count: int, keywords: int, arguments: int) -> int:
    mp.check_count(count, keywords, counts(0, 1))
    return add_all(new_table(kind), count, arguments)


@private
def print_set(printer: int, table: int, manner: int) -> None:
    text = call_if_there(table, known(REPR_NAME), 0, 0)
    call_address(slot(mp.type_of(text), layout.TYPE_PRINT_SLOT), printer, text, 0)


@private
def measure_set(operator: int, table: int) -> int:
    if operator == layout.HASH:
        return call_if_there(table, known(HASH_NAME), 0, 0)
    result, _ = call_address(built_in_slot(layout.TYPE_UNARY_SLOT), operator, table)
    return result


@private
def select(made: int, source: int, other: int, is_shared: bool) -> int:
    """Adds the items of `source` that `other` has too, or else those that it lacks."""
    at = 0
    while at < room(source):
        item = word(entry_at(source, at), 0)
        if item and (find_key(other, item) != 0) == is_shared:
            put(made, item, layout.NONE)
        at += 1
    return made


@private
def is_within(table: int, other: int) -> bool:
    at = 0
    while at < room(table):
        item = word(entry_at(table, at), 0)
        if item and find_key(other, item) == 0:
            return False
        at += 1
    return True


@private
def operate_on_set(operator: int, table: int, other: int) -> int:
    """The commonest need no Python."""
    if is_table(other) and word(other, 0) != known(OUR_DICT):
        if operator == layout.OR:
            union = new_table(word(table, 0))
            rebuild(union, table, size(table) + size(other) + 1)
            return select(union, other, table, False)
        if operator == layout.SUBTRACT:
            return select(new_table(word(table, 0)), table, other, False)
        if operator == layout.AND:
            fewer, more = table, other
            if size(other) < size(table):
                fewer, more = other, table
            return select(new_table(word(table, 0)), fewer, more, True)
        if operator == layout.XOR:
            made = select(new_table(word(table, 0)), table, other, False)
            return select(made, other, table, False)
        if operator == layout.EQUAL:
            return as_bool(size(table) == size(other) and is_within(table, other))
        if operator == layout.LESS_EQUAL:
            return as_bool(is_within(table, other))
    return operate(operator, table, other)


@private
def set_add(function: int, count: int, keywords: int, arguments: int) -> int:
    put(receiver(count, keywords, arguments, counts(2, 2)), word(arguments, 4), layout.NONE)
    return layout.NONE


@private
def set_discard(function: int, count: int, keywords: int, arguments: int) -> int:
    table = receiver(count, keywords, arguments, counts(2, 2))
    entry = find_key(table, word(arguments, 4))
    return take_out(table, entry) if entry else layout.NONE


@private
def set_update(function: int, count: int, keywords: int, arguments: int) -> int:
    add_all(receiver(count, keywords, arguments, counts(1, ANY_NUMBER)), count - 1, arguments + 4)
    return layout.NONE
