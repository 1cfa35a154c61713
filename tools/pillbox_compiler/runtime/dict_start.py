"""Starts the block of sdk/stdlib/_dicts.py, and turns its classes into native types."""

from pillbox_compiler import layout
from pillbox_compiler.runtime.dict_type import (
    access_item,
    access_item_of_instance,
    built_in_slot,
    dict_get,
    dict_new,
    dict_of,
    dict_pop,
    dict_popitem,
    dict_setdefault,
    dict_update,
    dict_view,
    iterate,
    iterate_view,
    operate,
    operate_on_instance,
    print_dict,
    table_clear,
    table_copy,
)
from pillbox_compiler.runtime.hashing import hash_of, hashing_holds
from pillbox_compiler.runtime.natives import (
    counts,
    item_of,
    known,
    native,
    offer,
    remember,
    set_slot,
    slot,
)
from pillbox_compiler.runtime.objects import free_from, is_name, small
from pillbox_compiler.runtime.primitives import (
    address,
    byte,
    call_address,
    inline,
    mp,
    once,
    private,
    set_byte,
    set_half,
    set_word,
    stack,
    static,
    word,
)
from pillbox_compiler.runtime.set_type import (
    make_set,
    measure_set,
    operate_on_set,
    print_set,
    set_add,
    set_discard,
    set_update,
)
from pillbox_compiler.runtime.tables import (
    BUILT_IN_DICT,
    MAPPING_NAME,
    OUR_DICT,
    VIEW_TYPES,
    entry_at,
    room,
    size,
)


@private
def become_table(kind: int, make: int, show: int, measure: int) -> None:
    """For a class that has no instances yet."""
    set_half(kind, layout.TYPE_FLAGS, layout.EQUALS_OTHER_TYPES)
    set_slot(kind, layout.TYPE_NEW_SLOT, make)
    set_slot(kind, layout.TYPE_PRINT_SLOT, show)
    set_slot(kind, layout.TYPE_UNARY_SLOT, measure)
    set_slot(kind, layout.TYPE_BINARY_SLOT, address(operate))
    set_slot(kind, layout.TYPE_ITEM_SLOT, address(access_item))
    set_slot(kind, layout.TYPE_ITERATOR_SLOT, address(iterate))
    set_byte(kind, layout.TYPE_CALL_SLOT, 0)
    set_byte(kind, layout.TYPE_ATTRIBUTE_SLOT, 0)
    set_byte(kind, layout.TYPE_BUFFER_SLOT, 0)


@private
def become_set(function: int, count: int, keywords: int, arguments: int) -> int:
    kind = word(arguments, 0)
    become_table(kind, address(make_set), address(print_set), address(measure_set))
    set_slot(kind, layout.TYPE_BINARY_SLOT, address(operate_on_set))
    set_byte(kind, layout.TYPE_ITEM_SLOT, 0)
    return kind


@private
def quicken(function: int, count: int, keywords: int, arguments: int) -> int:
    kind = word(arguments, 0)
    set_slot(kind, layout.TYPE_ITEM_SLOT, address(access_item_of_instance))
    return kind


@private
def mend_operators(function: int, count: int, keywords: int, arguments: int) -> int:
    set_slot(word(arguments, 0), layout.TYPE_BINARY_SLOT, address(operate_on_instance))
    return layout.NONE


@private
def hash_function(function: int, count: int, keywords: int, arguments: int) -> int:
    mp.check_count(count, keywords, counts(1, 1))
    return small(hash_of(word(arguments, 0), 0))


@inline
def dicts_hold(sample: int, keys: int) -> bool:
    """The samples are an OrderedDict from 7 to 8, and its keys."""
    flags = layout.MAP_IS_ORDERED | 1 << layout.MAP_USED_SHIFT
    if not (
        word(sample, layout.MAP_FLAGS) == flags
        and room(sample) >= size(sample)
        and word(entry_at(sample, 0), 0) == small(7)
        and word(entry_at(sample, 0), 4) == small(8)
        and slot(word(sample, 0), layout.TYPE_PARENT_SLOT) == known(BUILT_IN_DICT)
        and slot(word(sample, 0), layout.TYPE_NEW_SLOT) == built_in_slot(layout.TYPE_NEW_SLOT)
        and is_name(known(MAPPING_NAME))
    ):
        return False
    iterator = stack(4)
    mp.get_iterator(keys, iterator)
    mp.next_item(iterator)
    operator = built_in_slot(layout.TYPE_BINARY_SLOT)
    found, _ = call_address(operator, layout.CONTAINS, sample, small(7))
    same, _ = call_address(operator, layout.OR + layout.IN_PLACE, sample, sample)
    return (
        byte(iterator, layout.ITERATOR_KIND) == layout.OF_KEYS
        and word(iterator, layout.ITERATOR_DICT) == sample
        and word(iterator, layout.ITERATOR_PLACE) == 1
        and found == layout.TRUE
        and same == sample
    )


@private
def start(function: int, count: int, keywords: int, arguments: int) -> int:
    """Gives the native functions, or None if this MicroPython lays its objects out otherwise."""
    functions = set_up(function, word(arguments, 0), word(arguments, 4))
    free_from(address(set_up), function)
    return functions


@once
def set_up(function: int, objects: int, samples: int) -> int:
    remember(function, objects)
    if not hashing_holds(samples) or not dicts_hold(item_of(samples, 4), item_of(samples, 5)):
        return layout.NONE
    kind = known(OUR_DICT)
    set_word(static("usual_item_access", 1), 0, slot(kind, layout.TYPE_ITEM_SLOT))
    set_word(static("usual_operation", 1), 0, slot(kind, layout.TYPE_BINARY_SLOT))
    # MicroPython's own code takes for a dict whatever is made as its own is.
    make, measure = built_in_slot(layout.TYPE_NEW_SLOT), built_in_slot(layout.TYPE_UNARY_SLOT)
    become_table(kind, make, address(print_dict), measure)
    functions, at = mp.new_list(0, 0), 0
    while at <= layout.OF_VALUES:
        set_slot(known(VIEW_TYPES + at), layout.TYPE_ITERATOR_SLOT, address(iterate_view))
        mp.list_append(functions, native(address(dict_view), known(VIEW_TYPES + at)))
        at += 1
    offer(functions, address(table_clear))
    offer(functions, address(table_copy))
    offer(functions, address(dict_get))
    offer(functions, address(dict_pop))
    offer(functions, address(dict_popitem))
    offer(functions, address(dict_setdefault))
    offer(functions, address(dict_update))
    offer(functions, address(dict_new))
    offer(functions, address(dict_of))
    offer(functions, address(hash_function))
    offer(functions, address(quicken))
    offer(functions, address(mend_operators))
    offer(functions, address(become_set))
    offer(functions, address(set_add))
    offer(functions, address(set_discard))
    offer(functions, address(set_update))
    return functions
