"""The slots and methods of the dicts of sdk/stdlib/_dicts.py. Sets share some."""

from typing import NoReturn

from pillbox_compiler import layout
from pillbox_compiler.runtime.natives import (
    ANY_NUMBER,
    as_bool,
    call_if_there,
    call_with,
    counts,
    item_of,
    known,
    slot,
    state_of,
)
from pillbox_compiler.runtime.primitives import (
    address,
    call_address,
    half,
    inline,
    mp,
    private,
    set_byte,
    set_word,
    stack,
    static,
    unreachable,
    word,
)
from pillbox_compiler.runtime.tables import (
    BUILT_IN_DICT,
    END,
    KEY_ERROR,
    MAPPING_NAME,
    NOT_IMPLEMENTED,
    OPERATOR_NAMES,
    OUR_DICT,
    PAIRS_OF,
    START,
    TYPE_ERROR,
    VIEW_TYPES,
    copy_of,
    empty,
    ensure_index,
    entry_at,
    find_key,
    find_or_add,
    has_index,
    index_of,
    new_table,
    put,
    put_all,
    rebuild,
    size,
    take_out,
)


@inline
def built_in_slot(which: int) -> int:
    return slot(known(BUILT_IN_DICT), which)


@inline
def is_table(value: int) -> bool:
    return value & 3 == 0 and slot(word(value, 0), layout.TYPE_ITERATOR_SLOT) == address(iterate)


@private
def checked(value: int) -> int:
    if not is_table(value):
        mp.throw(known(TYPE_ERROR))
    return value


@private
def receiver(count: int, keywords: int, arguments: int, allowed: int) -> int:
    """A method's `self`, once its arguments have been counted."""
    mp.check_count(count, keywords, allowed)
    return checked(word(arguments, 0))


@private
def fail_key(key: int) -> NoReturn:
    mp.throw(call_with(known(KEY_ERROR), key))
    unreachable()


@private
def iterate(table: int, buffer: int) -> int:
    """MicroPython's iterator, which reads the table anew at each step, from the first entry on."""
    iterator, _ = call_address(built_in_slot(layout.TYPE_ITERATOR_SLOT), table, buffer)
    if has_index(table):
        set_word(iterator, layout.ITERATOR_PLACE, half(index_of(table), START))
    return iterator


@private
def iterate_view(view: int, buffer: int) -> int:
    kind = 0
    while kind < layout.OF_VALUES and known(VIEW_TYPES + kind) != word(view, 0):
        kind += 1
    iterator = iterate(checked(mp.load_attribute(view, known(MAPPING_NAME) >> 3)), buffer)
    set_byte(iterator, layout.ITERATOR_KIND, kind)
    return iterator


@private
def print_dict(printer: int, table: int, manner: int) -> None:
    """MicroPython puts the name of any type but its own in front."""
    twin = stack(4)
    mp.move(twin, table, 16)
    set_word(twin, 0, known(BUILT_IN_DICT))
    call_address(built_in_slot(layout.TYPE_PRINT_SLOT), printer, twin, manner)


@private
def access_item(table: int, key: int, value: int) -> int:
    """The value is SENTINEL for a load, and 0 for a deletion."""
    if value & ~layout.SENTINEL:
        put(table, key, value)
        return layout.NONE
    entry = find_key(table, key)
    if entry == 0:
        fail_key(key)
    return word(entry, 4) if value else take_out(table, entry)


@private
def access_item_of_instance(instance: int, key: int, value: int) -> int:
    """For a subclass that only adds what happens when a key is missing, or is deleted."""
    table = word(instance, layout.NATIVE_BASE)
    if value and is_table(table):
        if value != layout.SENTINEL:
            return access_item(table, key, value)
        entry = find_key(table, key)
        if entry:
            return word(entry, 4)
    result, _ = call_address(word(static("usual_item_access", 1), 0), instance, key, value)
    return result


@inline
def operator_place(operator: int) -> int:
    """Among the names: the five comparisons, and then `|`, `^`, `&` and `-` in three forms each."""
    if operator < layout.NOT_EQUAL:
        return operator
    place = layout.NOT_EQUAL
    if operator < layout.OR:
        operator, place = operator - layout.IN_PLACE, place + 4
    elif operator > layout.CONTAINS:
        operator, place = operator - layout.REVERSED, place + 8
    if operator >= layout.OR and operator <= layout.AND:
        return place + operator - layout.OR
    return place + 3 if operator == layout.SUBTRACT else -1


@private
def operate(operator: int, table: int, other: int) -> int:
    """All but `in` are methods in Python."""
    if operator == layout.CONTAINS:
        return as_bool(find_key(table, other) != 0)
    place = operator_place(operator)
    if place < 0:
        return 0
    result = call_if_there(table, item_of(known(OPERATOR_NAMES), place), 1, other)
    return 0 if result == known(NOT_IMPLEMENTED) else result


@private
def operate_on_instance(operator: int, instance: int, other: int) -> int:
    """MicroPython would hand `|=` and `&=` to the table inside, and give that as the result."""
    if operator == layout.OR + layout.IN_PLACE or operator == layout.AND + layout.IN_PLACE:
        name = item_of(known(OPERATOR_NAMES), operator_place(operator))
        return call_if_there(instance, name, 1, other)
    result, _ = call_address(word(static("usual_operation", 1), 0), operator, instance, other)
    return result


@private
def fill(table: int, count: int, keywords: int, arguments: int) -> int:
    """From what `dict()` takes."""
    source = word(arguments, 0) if count else 0
    if count and slot(mp.type_of(source), layout.TYPE_NEW_SLOT) == built_in_slot(
        layout.TYPE_NEW_SLOT
    ):
        put_all(table, source)
    elif count:
        iterator, pair = stack(4), stack(2)
        mp.get_iterator(call_with(known(PAIRS_OF), source), iterator)
        item = mp.next_item(iterator)
        while item:
            mp.unpack(item, 2, pair)
            put(table, word(pair, 4), word(pair, 0))
            item = mp.next_item(iterator)
    return put_row(table, 2 * keywords, arguments + 4 * count)


@private
def put_row(table: int, count: int, row: int) -> int:
    while count > 1:
        put(table, word(row, 0), word(row, 4))
        count, row = count - 2, row + 8
    return table


@private
def dict_new(function: int, count: int, keywords: int, arguments: int) -> int:
    mp.check_count(count, keywords, counts(0, 1) + 1)
    return fill(new_table(known(OUR_DICT)), count, keywords, arguments)


@private
def dict_of(function: int, count: int, keywords: int, arguments: int) -> int:
    mp.check_count(count, keywords, counts(0, ANY_NUMBER))
    table = new_table(known(OUR_DICT))
    if count > 1:
        rebuild(table, table, count >> 1)
    return put_row(table, count, arguments)


@private
def dict_update(function: int, count: int, keywords: int, arguments: int) -> int:
    table = receiver(count, keywords, arguments, counts(1, 2) + 1)
    fill(table, count - 1, keywords, arguments + 4)
    return layout.NONE


@private
def dict_get(function: int, count: int, keywords: int, arguments: int) -> int:
    entry = find_key(receiver(count, keywords, arguments, counts(2, 3)), word(arguments, 4))
    if entry:
        return word(entry, 4)
    return word(arguments, 8) if count == 3 else layout.NONE


@private
def dict_setdefault(function: int, count: int, keywords: int, arguments: int) -> int:
    table = receiver(count, keywords, arguments, counts(2, 3))
    value = word(arguments, 8) if count == 3 else layout.NONE
    return word(find_or_add(table, word(arguments, 4), value), 4)


@private
def dict_pop(function: int, count: int, keywords: int, arguments: int) -> int:
    table = receiver(count, keywords, arguments, counts(2, 3))
    entry = find_key(table, word(arguments, 4))
    if entry:
        return take_out(table, entry)
    if count == 2:
        fail_key(word(arguments, 4))
    return word(arguments, 8)


@private
def dict_popitem(function: int, count: int, keywords: int, arguments: int) -> int:
    table, pair = receiver(count, keywords, arguments, counts(1, 1)), mp.new_tuple(2, 0)
    ensure_index(table)
    if size(table) == 0:
        mp.throw(known(KEY_ERROR))
    entry = entry_at(table, half(index_of(table), END) - 1)
    set_word(pair, layout.TUPLE_ITEMS, word(entry, 0))
    set_word(pair, layout.TUPLE_ITEMS + 4, take_out(table, entry))
    return pair


@private
def dict_view(function: int, count: int, keywords: int, arguments: int) -> int:
    """The function's state is the view's class."""
    table = receiver(count, keywords, arguments, counts(1, 1))
    view = mp.new_dict(1)  # an instance is laid out alike
    mp.dict_store(view, known(MAPPING_NAME), table)
    set_word(view, 0, state_of(function))
    return view


@private
def table_clear(function: int, count: int, keywords: int, arguments: int) -> int:
    empty(receiver(count, keywords, arguments, counts(1, 1)))
    return layout.NONE


@private
def table_copy(function: int, count: int, keywords: int, arguments: int) -> int:
    return copy_of(receiver(count, keywords, arguments, counts(1, 1)))
