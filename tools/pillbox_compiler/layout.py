"""How MicroPython lays out its objects on the boards, and how compiled code lays out its own.

This is the only statement of either. `runtime/linking.py` tests the first against the running
MicroPython. ROMs hold code that depends on both: see `VERSION`.
"""

from typing import Literal

Floats = Literal["single", "double"]

# Of all that a ROM's machine code expects of the firmware: this file, and the runtime's helpers.
# A console runs another version's ROM as bytecode. `pillbox/_machine.py` has it too.
VERSION = 1

# An object is a word. An odd one is a small int, and a multiple of 4 is an address.
UNBOXED = 0  # in a pair of a word and a float, says that the float is the value
SENTINEL = 4
NONE = 6
FALSE = 14
TRUE = 30
NAME_TAG = 2  # in the low three bits of an interned string
SMALL = 1 << 30  # small ints lie from -SMALL to SMALL - 1

# Offsets in bytes. Every object starts with its type.
LENGTH = 8  # of a list, str, bytes, bytearray or array
ITEMS = 12
TYPECODE = 4
TUPLE_LENGTH = 4
TUPLE_ITEMS = 8
MODULE_GLOBALS = 4
CONTEXT_NAMES = 8
MAP_FLAGS = 4  # of a dict or an instance. An entry is a key and a value.
MAP_SIZE = 8
MAP_TABLE = 12
MAP_OF_ORDERED_NAMES = 5
MAP_USED_SHIFT = 3
TYPE_FLAGS = 4
TYPE_ATTRIBUTE_SLOT = 13
TYPE_DICT_SLOT = 19
TYPE_NEW_SLOT, TYPE_PRINT_SLOT, TYPE_CALL_SLOT, TYPE_UNARY_SLOT, TYPE_BINARY_SLOT = range(8, 13)
TYPE_ITEM_SLOT, TYPE_ITERATOR_SLOT, TYPE_BUFFER_SLOT, TYPE_PARENT_SLOT = 14, 15, 16, 18
TYPE_SLOTS = 16  # they are numbered from 1
HAS_ACCESSORS = 0x2
BINDS_SELF = 0x20
IS_BUILT_IN = 0x40
IS_CLASS = 0x200
FUNCTION_CONTEXT = 4
FUNCTION_CHILDREN = 8
FUNCTION_CODE = 12
FUNCTION_DEFAULTS = 16
TRACEBACK_ROOM = 4
TRACEBACK_LENGTH = 6
TRACEBACK = 8
NATIVE_BASE = 16  # of an instance of a subclass of a built-in type
JUMP_VALUE = 4
JUMP_WORDS = 18
CALL_STATE_SIZE = 12
CALL_STATE = 20

# Only `extensions.py` builds on these, and each of its modules tests those that it uses.
MAP_IS_FIXED, MAP_IS_ORDERED = 2, 4
EQUALS_OTHER_TYPES = 0x8  # among a type's flags
ITERATOR_KIND, ITERATOR_DICT, ITERATOR_PLACE = 4, 8, 12  # of a dict's
OF_ITEMS, OF_KEYS, OF_VALUES = range(3)
NAMED_TUPLE_FIELD_COUNT = 52  # in its type. Their names follow, in up to a word each.
HASH = 6
CONTAINS = 36
REVERSED = 15  # added to an operator from OR on

# MicroPython's numbers for conversions and operators.
AS_INT, AS_UNSIGNED = 2, 3
POSITIVE, NEGATIVE, INVERT, ABSOLUTE = 0, 1, 2, 7
LESS, MORE, EQUAL, LESS_EQUAL, MORE_EQUAL, NOT_EQUAL, IN = range(7)
OR, XOR, AND, SHIFT_LEFT, SHIFT_RIGHT, ADD, SUBTRACT, MULTIPLY = range(22, 30)
MATRIX_MULTIPLY, FLOOR_DIVIDE, DIVIDE, MODULO, POWER = range(30, 35)
IN_PLACE = -13  # added to one of those from OR on

# A comparison is passed as its operator, plus the outcomes in which it holds.
IF_LESS, IF_EQUAL, IF_MORE, IF_UNORDERED = 8, 16, 32, 64

# A block of machine code starts with a branch, and then these words.
CODE_IMPORTS = 4  # the offset of pairs of halves: a word's number, and what to add to it
IMPORTS_CODE = 0x8000  # that is an export's number, or this plus that of a module's constant
CODE_IMPORT_COUNT = 8
CODE_UNIT = 12
CODE_HEADER = 16
ONCE_SECTION = ".once"  # the linker puts it last, so that it can be freed when it has run

# A unit is what one module's compiled functions share.
UNIT_GLOBALS = 0  # or 0 until the module has given its constants
# Each is an interned string, and where in a map it was last found. Until the module has given its
# constants, the string's place in the module's table stands for it.
UNIT_NAMES = 4
UNIT_NAME_COUNT = 8
UNIT_OBJECTS = 12
UNIT_SITES = 16
UNIT_ENTRIES = 20
UNIT_NEXT_ENTRY = 24

# An entry is what a compiled function has in place of its table of children.
ENTRY_CODE = 0
ENTRY_SIGNATURE = 4
ENTRY_UNIT = 8
ENTRY_FUNCTION = 12
ENTRY_LEAST = 16  # how many positional arguments need no binding: this many or more,
ENTRY_SPAN = 17  # and fewer than this many more
ENTRY_PARAMETERS = 18
ENTRY_IS_BARE = 19  # as a library's is: it keeps no frames, and needs no jump buffer
ENTRY_SIZE = 20

# A site is a line for a traceback, in four halves. A frame holds a site's number times two,
# plus one during a direct call, whose own frame is the next half.
SITE_LINE, SITE_FILE, SITE_FUNCTION, SITE_CALLER = 0, 2, 4, 6
MOST_FRAMES = 6

# What follows a jump buffer: the frames of the function that was entered; and then the entry and
# the frames of a *guest*, which is one that it is calling through the runtime. Or 0 for the entry.
JUMP_FRAMES = 4 * JUMP_WORDS
GUEST_ENTRY = JUMP_FRAMES + 2 * MOST_FRAMES
GUEST_FRAMES = GUEST_ENTRY + 4
CATCHER_WORDS = (GUEST_FRAMES + 2 * MOST_FRAMES) // 4

# The functions in `mp_fun_table` that are used, under the names in `runtime/primitives.pyi`.
FUNCTION_TABLE = {
    "from_object": 3,
    "to_object": 4,
    "load_attribute": 9,
    "load_method": 10,
    "load_super_method": 11,
    "store_attribute": 14,
    "subscript": 15,
    "is_true": 16,
    "unary": 17,
    "binary": 18,
    "new_tuple": 19,
    "new_list": 20,
    "new_dict": 21,
    "new_set": 22,
    "set_add": 23,
    "list_append": 24,
    "dict_store": 25,
    "call_function": 27,
    "call_method": 28,
    "call_with_stars": 29,
    "get_iterator": 30,
    "next_item": 31,
    "push_jump": 32,
    "pop_jump": 33,
    "throw": 34,
    "new_slice": 38,
    "unpack": 39,
    "unpack_starred": 40,
    "check_count": 44,
    "bind_arguments": 45,
    "move": 51,
    "reallocate": 52,
    "type_of": 56,
    "new_str": 57,
    "find_method": 64,
    "get_buffer": 65,
}


def function_table(floats: Floats) -> dict[str, int]:
    return FUNCTION_TABLE | {"new_float": 60 if floats == "single" else 61}


def constants(floats: Floats) -> dict[str, int]:
    """All the numbers above, and the two that differ between the boards."""
    size = 4 if floats == "single" else 8
    numbers = {name: n for name, n in globals().items() if name.isupper() and isinstance(n, int)}
    return numbers | {"FLOAT_SIZE": size, "FLOAT_VALUE": size}
