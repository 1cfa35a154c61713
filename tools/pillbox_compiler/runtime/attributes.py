"""Attributes and globals. A `name` is the address of one of a unit's names.

Instances stay as MicroPython makes them. But a float that compiled code stores in an instance of a
compiled class is *owned*: nothing else refers to it, so the next store overwrites it and allocates
nothing. Its key is made odd, which hides it from bytecode. MicroPython then asks the class, whose
`reveal_and_access` gives up the ownership.
"""

from pillbox_compiler import layout
from pillbox_compiler.runtime.objects import box, call_given, has_type, is_array, refuse
from pillbox_compiler.runtime.primitives import (
    FLOAT_VALUE,
    UNUSED,
    Pair,
    address,
    below,
    byte,
    call_address,
    given,
    half,
    inline,
    likely,
    merged,
    mp,
    private,
    real,
    set_real,
    set_word,
    static,
    word,
)
from pillbox_compiler.runtime.strings import character


@inline
def is_of_a_class(value: int) -> bool:
    return value & 3 == 0 and half(word(value, 0), layout.TYPE_FLAGS) & layout.IS_CLASS != 0


@inline
def has_accessors(kind: int) -> bool:
    return half(kind, layout.TYPE_FLAGS) & layout.HAS_ACCESSORS != 0


@inline
def slot_of(kind: int, which: int) -> int:
    return kind + layout.TYPE_SLOTS + 4 * byte(kind, which)


@inline
def search(mapping: int, key: int) -> int:
    """The entry of a dict or instance with this key, hidden or not. Or 0."""
    entry = word(mapping, layout.MAP_TABLE)
    end = entry + 8 * word(mapping, layout.MAP_SIZE)
    while entry != end:
        if word(entry, 0) | 1 == key | 1:
            return entry
        entry += 8
    return 0


@private
def search_and_remember(mapping: int, name: int) -> int:
    entry = search(mapping, word(name, 0))
    if entry:
        set_word(name, 4, entry - word(mapping, layout.MAP_TABLE) >> 3)
    return entry


@merged
def find(mapping: int, name: int) -> int:
    at = word(name, 4)
    if below(at, word(mapping, layout.MAP_SIZE)):
        entry = word(mapping, layout.MAP_TABLE) + 8 * at
        if word(entry, 0) | 1 == word(name, 0) | 1:
            return entry
    return search_and_remember(mapping, name)


@private
def find_in_dict(mapping: int, name: int) -> int:
    """The value, or 0. Here an odd key is an int."""
    entry = find(mapping, name)
    return word(entry, 4) if entry and word(entry, 0) & 1 == 0 else 0


@private
def load_slowly(holder: int, name: int) -> Pair:
    if is_of_a_class(holder):
        if search_and_remember(holder, name):
            return load_field(holder, name)
    elif has_type(holder, given.module_type):
        value = find_in_dict(word(holder, layout.MODULE_GLOBALS), name)
        if value:
            return value, UNUSED
    return mp.load_attribute(holder, word(name, 0) >> 3), UNUSED


def load_field(instance: int, name: int) -> Pair:
    at = word(name, 4)
    if below(at, word(instance, layout.MAP_SIZE)):
        entry = word(instance, layout.MAP_TABLE) + 8 * at
        difference = word(entry, 0) - word(name, 0)
        if difference == 0:
            return word(entry, 4), UNUSED
        if difference == 1:
            return layout.UNBOXED, real(word(entry, 4), FLOAT_VALUE)
    return load_slowly(instance, name)


def load_attribute(holder: int, name: int) -> Pair:
    return load_field(holder, name) if is_of_a_class(holder) else load_slowly(holder, name)


def cell_of_field(instance: int, name: int) -> int:
    """The address of the field's float, plus one unless it is owned. Or 0."""
    at = word(name, 4)
    if below(at, word(instance, layout.MAP_SIZE)):
        entry = word(instance, layout.MAP_TABLE) + 8 * at
        difference, value = word(entry, 0) - word(name, 0), word(entry, 4)
        if difference == 1:
            return value
        if difference == 0:
            return value + 1 if has_type(value, given.float_type) else 0
    return seek_cell(instance, name)


@inline
def quick_cell_of_field(instance: int, name: int) -> int:
    at = word(name, 4)
    if likely(below(at, word(instance, layout.MAP_SIZE))):
        entry = word(instance, layout.MAP_TABLE) + 8 * at
        if likely(word(entry, 0) == word(name, 0) + 1):
            return word(entry, 4)
    return cell_of_field(instance, name)


@private
def seek_cell(instance: int, name: int) -> int:
    return cell_of_field(instance, name) if search_and_remember(instance, name) else 0


def cell_of_attribute(holder: int, name: int) -> int:
    return cell_of_field(holder, name) if is_of_a_class(holder) else 0


@private
def store_slowly(holder: int, name: int, value: int, number: float) -> None:
    entry = find(holder, name) if is_of_a_class(holder) else 0
    if entry:
        kind = word(holder, 0)
        is_adopted = word(slot_of(kind, layout.TYPE_ATTRIBUTE_SLOT), 0) == address(
            reveal_and_access
        )
        if is_adopted or not has_accessors(kind):
            if value == layout.UNBOXED and word(entry, 0) & 1:
                set_real(word(entry, 4), FLOAT_VALUE, number)
                return
            boxed = box(value, number)
            hiding = 1 if is_adopted and value == layout.UNBOXED else 0
            set_word(entry, 0, word(name, 0) | hiding)
            set_word(entry, 4, boxed)
            return
    mp.store_attribute(holder, word(name, 0) >> 3, box(value, number))


def store_field(instance: int, name: int, value: int, number: float) -> None:
    at = word(name, 4)
    if below(at, word(instance, layout.MAP_SIZE)):
        entry = word(instance, layout.MAP_TABLE) + 8 * at
        if value == layout.UNBOXED:
            if word(entry, 0) == word(name, 0) + 1:
                set_real(word(entry, 4), FLOAT_VALUE, number)
                return
        elif word(entry, 0) == word(name, 0) and not has_accessors(word(instance, 0)):
            set_word(entry, 4, value)
            return
    store_slowly(instance, name, value, number)


def store_attribute(holder: int, name: int, value: int, number: float) -> None:
    if is_of_a_class(holder):
        store_field(holder, name, value, number)
    else:
        store_slowly(holder, name, value, number)


@private
def reveal_and_access(instance: int, attribute: int, result: int) -> None:
    """A store may move every entry, and `__dict__` copies them, so those reveal all."""
    key = attribute << 3 | layout.NAME_TAG
    reveals_all = word(result, 0) != 0 or key == given.dict_name
    entry = word(instance, layout.MAP_TABLE)
    end = entry + 8 * word(instance, layout.MAP_SIZE)
    while entry != end:
        if reveals_all or word(entry, 0) == key + 1:
            set_word(entry, 0, word(entry, 0) & -2)
        entry += 8
    call_address(word(static("usual_access", 1), 0), instance, attribute, result)


@private
def adopt(kind: int) -> None:
    """Lets the instances of a class own floats."""
    slot = slot_of(kind, layout.TYPE_ATTRIBUTE_SLOT)
    if word(slot, 0) != address(reveal_and_access):
        set_word(static("usual_access", 1), 0, word(slot, 0))
        set_word(slot, 0, address(reveal_and_access))


def load_method(holder: int, name: int, call: int) -> None:
    """Sets the first two words of `call`: the function, and `self` or 0."""
    set_word(call, 4, 0)
    if has_type(holder, given.module_type):
        names, at = word(holder, layout.MODULE_GLOBALS), word(name, 4)
        if below(at, word(names, layout.MAP_SIZE)):
            entry = word(names, layout.MAP_TABLE) + 8 * at
            if word(entry, 0) == word(name, 0):
                set_word(call, 0, word(entry, 4))
                return
    seek_method(holder, name, call)


@private
def seek_method(holder: int, name: int, call: int) -> None:
    if has_type(holder, given.module_type):
        function = find_in_dict(word(holder, layout.MODULE_GLOBALS), name)
        if function:
            set_word(call, 0, function)
            return
    elif has_type(holder, given.list_type) or (
        is_of_a_class(holder) and not search(holder, word(name, 0))
    ):
        kind = word(holder, 0)
        function = find_in_dict(word(slot_of(kind, layout.TYPE_DICT_SLOT), 0), name)
        if function and function & 3 == 0:
            flags = half(word(function, 0), layout.TYPE_FLAGS)
            binds = flags & (layout.BINDS_SELF | layout.IS_BUILT_IN) == layout.BINDS_SELF
            if binds or kind == given.list_type:
                set_word(call, 0, function)
                set_word(call, 4, holder)
                return
    mp.load_method(holder, word(name, 0) >> 3, call)


def load_global(owner: int, name: int) -> int:
    """`owner` is a module's globals, or its name."""
    if owner & 3 == 0:
        value = find_in_dict(owner, name)
        if value == 0:
            value = find_in_dict(word(given.builtins, layout.MODULE_GLOBALS), name)
        if value:
            return value
    return call_given(given.find_global, 2, owner, word(name, 0), 0)


def store_global(owner: int, name: int, value: int) -> None:
    entry = find(owner, name)
    if entry and word(entry, 0) & 1 == 0:
        set_word(entry, 4, value)
    else:
        mp.dict_store(owner, word(name, 0), value)


def load_fixed(owner: int, name: int, slot: int) -> int:
    value = load_global(owner, name)
    set_word(slot, 0, value)
    return value


def load_fixed_instance(owner: int, name: int, slot: int, kind: int) -> int:
    value = load_global(owner, name)
    if not has_type(value, kind):
        refuse(value, UNUSED, kind, word(name, 0))
    set_word(slot, 0, value)
    return value


def check_array(value: int, typecode: int, name: int) -> None:
    if not is_array(value, typecode):
        refuse_array(value, typecode, name)


@private
def refuse_array(value: int, typecode: int, name: int) -> None:
    refuse(value, 0.0, character(typecode), word(name, 0))


def load_fixed_array(owner: int, name: int, slot: int, typecode: int) -> int:
    value = load_global(owner, name)
    check_array(value, typecode, name)
    set_word(slot, 0, value)
    return value
