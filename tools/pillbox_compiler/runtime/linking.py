"""Starts the runtime, and joins each module's machine code to it. `pillbox/_machine.py` calls."""

from pillbox_compiler import layout
from pillbox_compiler.runtime.attributes import adopt, is_of_a_class, search, slot_of
from pillbox_compiler.runtime.calls import entering_code
from pillbox_compiler.runtime.objects import allocate, fail_unbound, free_from, has_type, small
from pillbox_compiler.runtime.primitives import (
    FLOAT_VALUE,
    address,
    byte,
    given,
    half,
    inline,
    merged,
    mp,
    once,
    private,
    real,
    set_word,
    static,
    word,
)


@private
def fill_imports(code: int, constants: int) -> None:
    """From the table that `dialect.py` makes, or from other modules. Then it frees their list."""
    imports = code + word(code, layout.CODE_IMPORTS)
    end = imports + 4 * word(code, layout.CODE_IMPORT_COUNT)
    while imports != end:
        place, number = 4 * half(imports, 0), half(imports, 2)
        if number & layout.IMPORTS_CODE:
            found = code_of_module(word(constants, 4 * (number - layout.IMPORTS_CODE)))
        else:
            found = word(static("exports", 0), 4 * number)
        set_word(code, place, word(code, place) + found)
        imports += 4
    mp.reallocate(code, word(code, layout.CODE_IMPORTS), 0)


@merged
def code_of_module(decorator: int) -> int:
    if word(word(decorator, layout.FUNCTION_CHILDREN), layout.UNIT_GLOBALS) == 0:
        fail_unbound()  # two modules import each other
    return word(word(decorator, 16), layout.FUNCTION_CODE)


@private
def sibling(function: int, code: int, state: int) -> int:
    """Another viper function, which keeps the first alive."""
    made = allocate(32)
    mp.move(made, function, 16)
    set_word(made, layout.FUNCTION_CHILDREN, state)
    set_word(made, layout.FUNCTION_CODE, code)
    set_word(made, 16, function)
    return made


@private
def give_code(entry: int) -> None:
    function = word(entry, layout.ENTRY_FUNCTION)
    set_word(entry, layout.ENTRY_SIGNATURE, word(function, layout.FUNCTION_CODE))
    set_word(function, 0, given.native_type)
    set_word(function, layout.FUNCTION_CHILDREN, entry)
    set_word(function, layout.FUNCTION_CODE, entering_code())


@merged
def bind(holder: int, unit: int, constants: int) -> None:
    code, context = word(holder, layout.FUNCTION_CODE), word(holder, layout.FUNCTION_CONTEXT)
    size = 4 * word(constants, layout.TUPLE_LENGTH)
    mp.move(word(unit, layout.UNIT_OBJECTS), constants + layout.TUPLE_ITEMS, size)
    fill_imports(code, word(unit, layout.UNIT_OBJECTS))
    set_word(unit, layout.UNIT_GLOBALS, word(context, layout.MODULE_GLOBALS))
    interned, names = word(context, layout.CONTEXT_NAMES), word(unit, layout.UNIT_NAMES)
    at = 0
    while at < word(unit, layout.UNIT_NAME_COUNT):
        name = half(interned, 2 * word(names, 8 * at)) << 3 | layout.NAME_TAG
        set_word(names, 8 * at, name)
        at += 1
    entry = word(unit, layout.UNIT_ENTRIES)
    while entry != word(unit, layout.UNIT_NEXT_ENTRY):
        give_code(entry)
        entry += layout.ENTRY_SIZE


@private
def install(decorator: int, count: int, keywords: int, arguments: int) -> int:
    """Takes a module's constants once, and decorates its classes and empty functions, in order."""
    target, unit = word(arguments, 0), word(decorator, layout.FUNCTION_CHILDREN)
    if has_type(target, given.tuple_type):
        bind(word(decorator, 16), unit, target)
    elif half(word(target, 0), layout.TYPE_FLAGS) & layout.BINDS_SELF == 0:
        adopt(target)
    else:
        entry = word(unit, layout.UNIT_NEXT_ENTRY)
        set_word(unit, layout.UNIT_NEXT_ENTRY, entry + layout.ENTRY_SIZE)
        set_word(entry, layout.ENTRY_FUNCTION, target)
        if word(unit, layout.UNIT_GLOBALS):
            give_code(entry)
    return target


@private
def link(linker: int, count: int, keywords: int, arguments: int) -> int:
    """Takes the function that holds a module's code. Gives the module's `install`."""
    holder = word(arguments, 0)
    unit = word(word(holder, layout.FUNCTION_CODE), layout.CODE_UNIT)
    return sibling(holder, address(install), unit)


@inline
def starts_with(sequence: int, kind: int, first: int) -> bool:
    return (
        has_type(sequence, kind)
        and word(sequence, layout.LENGTH) == 2
        and byte(word(sequence, layout.ITEMS), 0) == first
    )


@once
def layouts_hold(samples: int) -> bool:
    """Whether the samples in `pillbox/_machine.py` are laid out as `layout.py` says.

    It is apart from `start`, so that nothing in it is read before it has been filled in.
    """
    items = samples + layout.TUPLE_ITEMS
    number, instance, name = word(items, 12), word(items, 32), word(items, 36)
    error, function = word(items, 40), word(items, 44)
    return (
        word(samples, layout.TUPLE_LENGTH) == 12
        and word(items, 0) == layout.NONE
        and word(items, 4) == layout.FALSE
        and word(items, 8) == layout.TRUE
        and has_type(number, given.float_type)
        and real(number, FLOAT_VALUE) == 3.0
        and starts_with(word(items, 16), given.list_type, small(7))
        and starts_with(word(items, 20), given.bytes_type, 7)
        and starts_with(word(items, 24), given.bytearray_type, 7)
        and starts_with(word(items, 28), given.array_type, 7)
        and byte(word(items, 28), layout.TYPECODE) == ord("h")
        and is_of_a_class(instance)
        and word(instance, layout.MAP_FLAGS) == 1 | 1 << layout.MAP_USED_SHIFT
        and search(instance, name) != 0
        and search(word(slot_of(word(instance, 0), layout.TYPE_DICT_SLOT), 0), name) != 0
        and half(error, layout.TRACEBACK_LENGTH) == 3
        and half(word(function, 0), layout.TYPE_FLAGS) & layout.BINDS_SELF != 0
        and word(function, layout.FUNCTION_DEFAULTS) == small(7)
        and mp.binary(layout.MODULO, small(7), small(4)) == small(3)
        and mp.unary(layout.ABSOLUTE, small(-7)) == small(7)
    )


@private
def start(function: int, count: int, keywords: int, arguments: int) -> int:
    """Takes the given objects and the samples. Gives `link`, or None for another MicroPython."""
    objects = word(arguments, 0)
    size = 4 * word(objects, layout.TUPLE_LENGTH)
    mp.move(static("exports", 0), objects + layout.TUPLE_ITEMS, size)
    fill_imports(word(function, layout.FUNCTION_CODE), 0)
    if not layouts_hold(word(arguments, 4)):
        return layout.NONE
    free_from(address(layouts_hold), function)
    return sibling(function, address(link), 0)
