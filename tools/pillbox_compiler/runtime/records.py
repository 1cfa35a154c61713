"""The block of sdk/stdlib/_records.py: a dataclass's methods, and a named tuple's attributes."""

from pillbox_compiler import layout
from pillbox_compiler.runtime.attributes import is_of_a_class, search
from pillbox_compiler.runtime.hashing import hash_of, hashing_holds, mixed
from pillbox_compiler.runtime.natives import (
    TUPLE_TYPE,
    call_if_there,
    counts,
    item_of,
    known,
    native,
    offer,
    remember,
    set_slot,
    slot,
    state_of,
)
from pillbox_compiler.runtime.objects import is_name, small
from pillbox_compiler.runtime.primitives import (
    address,
    byte,
    call_address,
    half,
    inline,
    mp,
    private,
    set_byte,
    set_word,
    word,
)

# The rest of what the module hands over.
NOT_IMPLEMENTED, MISSING, AFTER_NAME, PADDED_NAME, SAMPLE_TYPE = range(3, 8)
# The state of an `__init__`.
NAMES, DEFAULTS, GENERAL_INIT, IS_FROZEN, HAS_AFTER = range(5)

MOST_ARGUMENTS = 255  # that `mp.call_function` takes


@inline
def length(items: int) -> int:
    return word(items, layout.TUPLE_LENGTH)


@private
def field_of(instance: int, name: int) -> int:
    entry = search(instance, name) if is_of_a_class(instance) else 0
    if entry and word(entry, 0) == name:
        return word(entry, 4)
    return mp.load_attribute(instance, name >> 3)


@private
def hash_fields(function: int, count: int, keywords: int, arguments: int) -> int:
    mp.check_count(count, keywords, counts(1, 1))
    names, at = state_of(function), 0
    total = length(names)
    while at < length(names):
        total = mixed(total, hash_of(field_of(word(arguments, 0), item_of(names, at)), 1))
        at += 1
    return small(total)


@private
def compare_fields(function: int, count: int, keywords: int, arguments: int) -> int:
    mp.check_count(count, keywords, counts(2, 2))
    names, at = state_of(function), 0
    first, second = word(arguments, 0), word(arguments, 4)
    if mp.type_of(first) != mp.type_of(second):
        return known(NOT_IMPLEMENTED)
    while at < length(names):
        a, b = field_of(first, item_of(names, at)), field_of(second, item_of(names, at))
        if a != b and not mp.is_true(mp.binary(layout.EQUAL, a, b)):
            return layout.FALSE
        at += 1
    return layout.TRUE


@inline
def is_blank(instance: int, plan: int) -> bool:
    """Whether it has no attributes yet, and nothing comes between a store and it."""
    return (
        is_of_a_class(instance)
        and word(instance, layout.MAP_SIZE) == 0
        and (
            item_of(plan, IS_FROZEN) == layout.TRUE
            or half(word(instance, 0), layout.TYPE_FLAGS) & layout.HAS_ACCESSORS == 0
        )
    )


@private
def bound_fields(plan: int, count: int, keywords: int, row: int) -> int:
    """A dict with each field in order, or 0 unless the arguments and defaults give each once."""
    names = item_of(plan, NAMES)
    fields, at, unused = mp.new_dict(length(names)), 0, keywords
    while at < length(names):
        value = word(row, 4 * at) if at < count else item_of(item_of(plan, DEFAULTS), at)
        keyword = 0 if at >= count else keywords
        while keyword < keywords:
            if word(row, 4 * count + 8 * keyword) == item_of(names, at):
                value = word(row, 4 * count + 8 * keyword + 4)
                unused, keyword = unused - 1, keywords
            keyword += 1
        if value == known(MISSING):
            return 0
        set_word(word(fields, layout.MAP_TABLE), 8 * at, item_of(names, at))
        set_word(word(fields, layout.MAP_TABLE), 8 * at + 4, value)
        at += 1
    set_word(fields, layout.MAP_FLAGS, layout.MAP_OF_ORDERED_NAMES | at << layout.MAP_USED_SHIFT)
    return fields if unused == 0 and count <= at else 0


@private
def fill_fields(function: int, count: int, keywords: int, arguments: int) -> int:
    """Whatever is unusual, or wrong, goes to the same method in Python."""
    mp.check_count(count, keywords, counts(1, MOST_ARGUMENTS) + 1)
    plan, instance = state_of(function), word(arguments, 0)
    fields = 0
    if is_blank(instance, plan):
        fields = bound_fields(plan, count - 1, keywords, arguments + 4)
    if fields == 0:
        return mp.call_function(item_of(plan, GENERAL_INIT), count | keywords << 8, arguments)
    mp.move(instance + 4, fields + 4, 12)
    if item_of(plan, HAS_AFTER) == layout.TRUE:
        call_if_there(instance, known(AFTER_NAME), 0, 0)
    return layout.NONE


@private
def make_method(function: int, count: int, keywords: int, arguments: int) -> int:
    """Its own state is the method's code, and its argument becomes the method's state."""
    return native(state_of(function), word(arguments, 0))


@private
def access_named_tuple(items: int, attribute: int, result: int) -> None:
    """What is no field is sought in the type's dict."""
    call_address(slot(known(SAMPLE_TYPE), layout.TYPE_ATTRIBUTE_SLOT), items, attribute, result)
    if word(result, 0) == 0:
        set_word(result, 4, layout.SENTINEL)


@private
def make_named_tuple(kind: int, count: int, keywords: int, arguments: int) -> int:
    if count + keywords >= word(kind, layout.NAMED_TUPLE_FIELD_COUNT) or count > MOST_ARGUMENTS:
        usual = slot(known(SAMPLE_TYPE), layout.TYPE_NEW_SLOT)
        made, _ = call_address(usual, kind, count, keywords, arguments)
        return made
    padded = mp.load_attribute(kind, known(PADDED_NAME) >> 3)
    return mp.call_function(padded, count | keywords << 8, arguments)


@private
def extend_named_tuple(function: int, count: int, keywords: int, arguments: int) -> int:
    """Gives a copy of the type, with a slot for a dict behind the names of its fields."""
    plain = word(arguments, 0)
    size = layout.NAMED_TUPLE_FIELD_COUNT + 4 + 4 * word(plain, layout.NAMED_TUPLE_FIELD_COUNT)
    kind = mp.new_tuple(size >> 2, 0)  # for its room
    mp.move(kind, plain, size)
    set_byte(kind, layout.TYPE_DICT_SLOT, size - layout.TYPE_SLOTS >> 2)
    set_slot(kind, layout.TYPE_DICT_SLOT, word(arguments, 4))
    set_slot(kind, layout.TYPE_ATTRIBUTE_SLOT, address(access_named_tuple))
    set_slot(kind, layout.TYPE_NEW_SLOT, address(make_named_tuple))
    return kind


@inline
def records_hold(instance: int) -> bool:
    """The sample type has three fields. The instance has one attribute, `PADDED_NAME`."""
    kind = known(SAMPLE_TYPE)
    return (
        slot(kind, layout.TYPE_PARENT_SLOT) == known(TUPLE_TYPE)
        and word(kind, layout.NAMED_TUPLE_FIELD_COUNT) == 3
        and byte(kind, layout.TYPE_DICT_SLOT) == 0
        and word(instance, layout.MAP_FLAGS) == 1 | 1 << layout.MAP_USED_SHIFT
        and search(instance, known(PADDED_NAME)) != 0
        and is_name(known(AFTER_NAME))
    )


@private
def start(function: int, count: int, keywords: int, arguments: int) -> int:
    """Gives the native functions, or None if this MicroPython lays its objects out otherwise."""
    objects, samples = word(arguments, 0), word(arguments, 4)
    remember(function, objects)
    if not hashing_holds(samples) or not records_hold(item_of(samples, 3)):
        return layout.NONE
    functions = mp.new_list(0, 0)
    mp.list_append(functions, native(address(make_method), address(fill_fields)))
    mp.list_append(functions, native(address(make_method), address(compare_fields)))
    mp.list_append(functions, native(address(make_method), address(hash_fields)))
    offer(functions, address(extend_named_tuple))
    return functions
