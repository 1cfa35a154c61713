"""Items and iteration, where the container's type is not known until the program runs."""

from typing import NoReturn

from pillbox_compiler import layout
from pillbox_compiler.runtime.numbers import as_real
from pillbox_compiler.runtime.objects import (
    box,
    box_int,
    box_unsigned,
    call_given,
    has_type,
    is_exactly,
    is_number,
    low_word,
    small,
)
from pillbox_compiler.runtime.primitives import (
    UNUSED,
    Pair,
    below,
    byte,
    given,
    half,
    inline,
    likely,
    mp,
    set_byte,
    set_half,
    set_single,
    set_word,
    single,
    stack,
    unreachable,
    word,
)
from pillbox_compiler.runtime.strings import (
    ascii_prefix,
    character,
    character_at,
    is_str,
    spelled_out,
)


@inline
def from_start(index: int, length: int) -> int:
    return index + length if index < 0 else index


@inline
def has_items(kind: int) -> bool:
    """Whether its length and items are where a list's are."""
    return (
        kind == given.list_type
        or kind == given.bytearray_type
        or kind == given.array_type
        or kind == given.bytes_type
    )


def get_item(container: int, index: int, number: float) -> Pair:
    """The index is a pair. The container may be UNBOXED, and then any float raises the same."""
    container, index = box(container, 0.0), box(index, number)
    if index & 1 and is_str(container):
        return character_at(container, index >> 1), UNUSED
    if index & 1 and container & 3 == 0:
        kind = word(container, 0)
        if kind == given.tuple_type:
            at = from_start(index >> 1, word(container, layout.TUPLE_LENGTH))
            if below(at, word(container, layout.TUPLE_LENGTH)):
                return word(container, layout.TUPLE_ITEMS + 4 * at), UNUSED
        elif has_items(kind):
            at = from_start(index >> 1, word(container, layout.LENGTH))
            items = word(container, layout.ITEMS)
            if below(at, word(container, layout.LENGTH)):
                if kind == given.list_type:
                    return word(items, 4 * at), UNUSED
                code = byte(container, layout.TYPECODE) if kind == given.array_type else ord("B")
                if code == ord("B"):
                    return small(byte(items, at)), UNUSED
                if code == ord("h"):
                    return small(half(items, 2 * at) << 16 >> 16), UNUSED
                if code == ord("H"):
                    return small(half(items, 2 * at)), UNUSED
                if code == ord("i"):
                    return box_int(word(items, 4 * at)), UNUSED
                if code == ord("I"):
                    return box_unsigned(word(items, 4 * at)), UNUSED
                if code == ord("f"):
                    return layout.UNBOXED, single(items, 4 * at)
    return mp.subscript(container, index, layout.SENTINEL), UNUSED


def get_character(text: int, index: int) -> int:
    """Of a str, or of an instance of a subclass."""
    if index & 1 and is_str(text):
        return character_at(text, index >> 1)
    return mp.subscript(text, index, layout.SENTINEL)


@inline
def is_in_list(container: int, index: int) -> bool:
    return (
        index & 1 != 0
        and is_exactly(container, given.list_type)
        and below(index >> 1, word(container, layout.LENGTH))
    )


@inline
def quick_get_item(container: int, index: int, number: float) -> Pair:
    if likely(is_in_list(container, index)):
        return word(word(container, layout.ITEMS), 4 * (index >> 1)), UNUSED
    return get_item(container, index, number)


@inline
def quick_set_item(container: int, index: int, value: int, number: float) -> None:
    if likely(value != layout.UNBOXED and is_in_list(container, index)):
        set_word(word(container, layout.ITEMS), 4 * (index >> 1), value)
    else:
        set_item(container, index, value, number)


def set_item(container: int, index: int, value: int, number: float) -> None:
    if is_in_list(container, index):
        value = box(value, number)
        set_word(word(container, layout.ITEMS), 4 * (index >> 1), value)
        return
    container = box(container, 0.0)
    is_array = has_type(container, given.array_type)
    is_buffer = is_array or has_type(container, given.bytearray_type)
    if is_buffer and index & 1 and below(index >> 1, word(container, layout.LENGTH)):
        items, at, whole = word(container, layout.ITEMS), index >> 1, value >> 1
        code = byte(container, layout.TYPECODE) if is_array else ord("B")
        if code == ord("f") and is_number(value):
            set_single(items, 4 * at, as_real(value, number))
            return
        if value & 1:
            if code == ord("B") and below(whole, 256):
                set_byte(items, at, whole)
                return
            if (code == ord("H") and below(whole, 65536)) or (
                code == ord("h") and below(whole + 32768, 65536)
            ):
                set_half(items, 2 * at, whole)
                return
            if code == ord("i") or (code == ord("I") and whole >= 0):
                set_word(items, 4 * at, whole)
                return
    mp.subscript(container, index, box(value, number))


def fail_index(container: int) -> NoReturn:
    mp.subscript(container, small(layout.SMALL - 1), layout.SENTINEL)
    unreachable()


@inline
def as_index(container: int, integer: int) -> int:
    """As a small int."""
    return integer if integer & 1 else big_index(container, integer)


def big_index(container: int, integer: int) -> int:
    """`pow`, for one, gives a big int even for a small value."""
    index = small(low_word(integer))
    if mp.binary(layout.EQUAL, integer, index) != layout.TRUE:
        fail_index(container)
    return index


def length(container: int) -> int:
    """As an object, since `__len__` may give any."""
    if container & 3 == 0:
        if has_items(word(container, 0)):
            return small(word(container, layout.LENGTH))
        if word(container, 0) == given.tuple_type:
            return small(word(container, layout.TUPLE_LENGTH))
    return call_given(given.len, 1, container, 0, 0)


def start_iterating(state: int, iterable: int) -> None:
    """The state is 7 words: the iterable, its type if it is known here, an index, and a buffer."""
    set_word(state, 0, iterable)
    set_word(state, 8, 0)
    if has_type(iterable, given.list_type) or has_type(iterable, given.tuple_type):
        set_word(state, 4, word(iterable, 0))
        return
    if is_str(iterable):
        mp.get_buffer(iterable, state + 12, 1)
        if ascii_prefix(word(state, 12), 0, word(state, 16)) == word(state, 16):
            set_word(state, 4, given.str_type)
            return
    set_word(state, 4, 0)
    mp.get_iterator(iterable, state + 12)


def next_item(state: int) -> int:
    """Or 0 at the end."""
    iterable, kind, at = word(state, 0), word(state, 4), word(state, 8)
    set_word(state, 8, at + 1)
    if kind == given.list_type:
        is_left = at < word(iterable, layout.LENGTH)
        return word(word(iterable, layout.ITEMS), 4 * at) if is_left else 0
    if kind == given.tuple_type:
        is_left = at < word(iterable, layout.TUPLE_LENGTH)
        return word(iterable, layout.TUPLE_ITEMS + 4 * at) if is_left else 0
    if kind == given.str_type:
        return character(byte(word(state, 12), at)) if at < word(state, 16) else 0
    return mp.next_item(state + 12)


@inline
def quick_next_item(state: int) -> int:
    iterable, at = word(state, 0), word(state, 8)
    if likely(word(state, 4) == given.list_type and at < word(iterable, layout.LENGTH)):
        set_word(state, 8, at + 1)
        return word(word(iterable, layout.ITEMS), 4 * at)
    return next_item(state)


def extend(items: int, iterable: int) -> None:
    state = stack(7)
    start_iterating(state, iterable)
    item = next_item(state)
    while item:
        mp.list_append(items, item)
        item = next_item(state)


def call_on_iterables(function: int, arguments: int) -> int:
    """Calls a function that only iterates over each of a list of arguments."""
    count, at = word(arguments, layout.LENGTH), 0
    while at < count:
        spelled = spelled_out(word(word(arguments, layout.ITEMS), 4 * at))
        set_word(word(arguments, layout.ITEMS), 4 * at, spelled)
        at += 1
    call = stack(3)
    set_word(call, 0, function)
    set_word(call, 4, arguments)
    set_word(call, 8, small(1))
    return mp.call_with_stars(0, 1, call)


def unpack(sequence: int, count: int, row: int) -> None:
    """The last item comes first."""
    if has_type(sequence, given.tuple_type) and word(sequence, layout.TUPLE_LENGTH) == count:
        while count:
            count -= 1
            set_word(row, 0, word(sequence, layout.TUPLE_ITEMS + 4 * count))
            row += 4
    else:
        mp.unpack(sequence, count, row)
