"""The hash table behind a dict or a set, which keeps the order of its keys.

A table is laid out as MicroPython's dict, whose own code can thus count, print and loop over it.
Its entries stand in the order in which they came, and one that is deleted leaves a gap until the
table is next rebuilt. It is marked as fixed, so that MicroPython never changes it.

The index follows the entries, in the same block. It has two halves, which tell where the entries in
use start and end. For each entry it then has a *link*: 16 bits of its hash, and the next entry in
its chain. Last come the *heads* of as many chains. These count entries from 1, and 0 ends a chain.

A key's `__hash__` or `__eq__` may change the table, and any allocation may start a collection. So
no address within the block is kept across either, and a block is never freed.
"""

from pillbox_compiler import layout
from pillbox_compiler.runtime.hashing import GOLDEN, as_key, hash_of
from pillbox_compiler.runtime.natives import known
from pillbox_compiler.runtime.primitives import (
    half,
    inline,
    mp,
    private,
    set_half,
    set_word,
    word,
)

# The rest of what sdk/stdlib/_dicts.py hands over.
BUILT_IN_DICT, OUR_DICT, KEY_ERROR, TYPE_ERROR, MEMORY_ERROR, PAIRS_OF = range(3, 9)
OPERATOR_NAMES, NOT_IMPLEMENTED, REPR_NAME, MAPPING_NAME, VIEW_TYPES = range(9, 14)

START, END = 0, 2  # in the index
LINK_CODE, LINK_NEXT = 0, 2
MOST_ENTRIES = 0xFFFF
MOST_SCANNED = 8  # entries, among which the very same key is found sooner than it is hashed


@inline
def room(table: int) -> int:
    return word(table, layout.MAP_SIZE)


@inline
def size(table: int) -> int:
    return word(table, layout.MAP_FLAGS) >> layout.MAP_USED_SHIFT


@inline
def entry_at(table: int, at: int) -> int:
    return word(table, layout.MAP_TABLE) + 8 * at


@inline
def is_filled(entry: int) -> bool:
    """In MicroPython's own tables too."""
    return word(entry, 0) & ~layout.SENTINEL != 0


@inline
def index_of(table: int) -> int:
    return entry_at(table, room(table))


@inline
def link_at(table: int, at: int) -> int:
    return index_of(table) + 4 + 4 * at


@inline
def head_for(table: int, code: int) -> int:
    return link_at(table, room(table)) + 2 * (code * room(table) >> 16 & 0xFFFF)


@inline
def has_index(table: int) -> bool:
    return word(table, layout.MAP_FLAGS) & layout.MAP_IS_FIXED != 0


@inline
def code_of_key(key: int) -> int:
    return hash_of(key, 0) * GOLDEN >> 16 & 0xFFFF


@private
def new_table(kind: int) -> int:
    table = mp.new_dict(0)
    set_word(table, 0, kind)
    return table


@private
def empty(table: int) -> None:
    set_word(table, layout.MAP_FLAGS, 0)
    set_word(table, layout.MAP_SIZE, 0)
    set_word(table, layout.MAP_TABLE, 0)


@private
def append(table: int, key: int, value: int, code: int) -> None:
    """There must be room at the end."""
    at, head = half(index_of(table), END), head_for(table, code)
    set_word(entry_at(table, at), 0, key)
    set_word(entry_at(table, at), 4, value)
    set_half(link_at(table, at), LINK_CODE, code)
    set_half(link_at(table, at), LINK_NEXT, half(head, 0))
    set_half(head, 0, at + 1)
    set_half(index_of(table), END, at + 1)
    set_word(table, layout.MAP_FLAGS, word(table, layout.MAP_FLAGS) + (1 << layout.MAP_USED_SHIFT))


@private
def rebuild(table: int, source: int, entries: int) -> None:
    """Gives a table room for so many entries, and those of `source`, which has an index or none."""
    if entries > MOST_ENTRIES:
        mp.throw(known(MEMORY_ERROR))
    fresh = mp.new_dict(14 * entries + 11 >> 3)  # for its block of zeros
    set_word(fresh, layout.MAP_FLAGS, layout.MAP_IS_FIXED | layout.MAP_IS_ORDERED)
    set_word(fresh, layout.MAP_SIZE, entries)
    at = 0
    while at < room(source):
        entry = entry_at(source, at)
        if is_filled(entry):
            append(fresh, word(entry, 0), word(entry, 4), half(link_at(source, at), LINK_CODE))
        at += 1
    mp.move(table + 4, fresh + 4, 12)


@private
def ensure_index(table: int) -> None:
    """MicroPython itself fills a dict that is made by calling its type, as in `type(d)(pairs)`."""
    if room(table) and not has_index(table):
        old = new_table(known(BUILT_IN_DICT))
        mp.move(old + 4, table + 4, 12)
        empty(table)
        put_all(table, old)


@private
def find_by_code(table: int, key: int, code: int) -> int:
    """The address of the key's entry, or 0."""
    number = half(head_for(table, code), 0) if has_index(table) else 0
    while number:
        at = number - 1
        if half(link_at(table, at), LINK_CODE) == code:
            block, other = word(table, layout.MAP_TABLE), word(entry_at(table, at), 0)
            if other == key:
                return entry_at(table, at)
            is_equal = mp.is_true(mp.binary(layout.EQUAL, as_key(other), as_key(key)))
            if word(table, layout.MAP_TABLE) != block or word(entry_at(table, at), 0) != other:
                return find_by_code(table, key, code)
            if is_equal:
                return entry_at(table, at)
        number = half(link_at(table, at), LINK_NEXT)
    return 0


@inline
def find_the_same(table: int, key: int) -> int:
    if has_index(table) and room(table) <= MOST_SCANNED:
        entry = entry_at(table, 0)
        while entry != index_of(table):
            if word(entry, 0) == key:
                return entry
            entry += 8
    return 0


@private
def find_key(table: int, key: int) -> int:
    entry = find_the_same(table, key)
    if entry:
        return entry
    ensure_index(table)
    return find_by_code(table, key, code_of_key(key))


@private
def find_or_add(table: int, key: int, value: int) -> int:
    """The address of the key's entry. One that is new gets `value`."""
    entry = find_the_same(table, key)
    if entry:
        return entry
    ensure_index(table)
    code = code_of_key(key)
    entry = find_by_code(table, key, code)
    if entry:
        return entry
    if not has_index(table) or half(index_of(table), END) == room(table):
        rebuild(table, table, size(table) + (size(table) >> 1) + 3)
    append(table, key, value, code)
    return entry_at(table, half(index_of(table), END) - 1)


@private
def put(table: int, key: int, value: int) -> None:
    set_word(find_or_add(table, key, value), 4, value)


@private
def put_all(table: int, source: int) -> None:
    """`source` is a table, or a dict of MicroPython's."""
    at = 0
    while at < room(source):
        entry = entry_at(source, at)
        if is_filled(entry):
            put(table, word(entry, 0), word(entry, 4))
        at += 1


@private
def take_out(table: int, entry: int) -> int:
    """Gives the entry's value."""
    at, value = entry - entry_at(table, 0) >> 3, word(entry, 4)
    pointer = head_for(table, half(link_at(table, at), LINK_CODE))
    while half(pointer, 0) != at + 1:
        pointer = link_at(table, half(pointer, 0) - 1) + LINK_NEXT
    set_half(pointer, 0, half(link_at(table, at), LINK_NEXT))
    set_word(entry, 0, 0)
    set_word(entry, 4, 0)
    # MicroPython's search of an ordered table cannot pass a gap.
    flags = size(table) - 1 << layout.MAP_USED_SHIFT | layout.MAP_IS_FIXED
    set_word(table, layout.MAP_FLAGS, flags)
    start, end = half(index_of(table), START), half(index_of(table), END)
    while start < end and not is_filled(entry_at(table, end - 1)):
        end -= 1
    while start < end and not is_filled(entry_at(table, start)):
        start += 1
    set_half(index_of(table), START, start if start < end else 0)
    set_half(index_of(table), END, end if start < end else 0)
    return value


@private
def copy_of(table: int) -> int:
    copy = new_table(word(table, 0))
    ensure_index(table)
    if size(table):
        rebuild(copy, table, size(table))
    return copy
